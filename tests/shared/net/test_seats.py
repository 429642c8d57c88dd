"""A seat belongs to a computer, and comes back by every way in."""

import pytest

from shared.net.codes import claim_in, stored_secret
from shared.net.guest import Standing
from shared.net.peer import DROP_AFTER, HOLD_FOR
from shared.storage.folders import Folders


def listed(party):
    return party.players[0].network.rooms()[0]


def seats_of(player):
    return player.room.match and player.room.match.seats


@pytest.mark.parametrize("way_in", [listed, lambda party: party.host.code])
@pytest.mark.parametrize("after", [0, DROP_AFTER + 1, DROP_AFTER + HOLD_FOR + 5, "leaving"])
def test_a_computer_gets_its_seats_back_unasked_under_any_name(party, way_in, after):
    party = party(round_trip=0.05).gather(0)
    pair = party.join(["Bo", "Cy"], listed(party))
    party.until(lambda: party.host.door.knocking)
    party.host.door.answer(party.host.door.knocking[0], let_in=True)
    party.wait(0.2)
    party.join(["Di"])
    party.play(10**5).wait(2)
    if after == "leaving":
        after = 1
        pair.room.leave()
    party.kill(pair)
    for player in party.players:
        player.frame = 0.1
    party.wait(after)
    pair.machine.names = ["Another"]
    again = party.restart(pair, way_in(party))
    party.until(lambda: seats_of(again) == (1, 2), 3)
    assert [seat.name for seat in party.host.seats] == ["Ada", "Bo", "Cy", "Di"]
    party.host.stop_match()
    party.expect_one_game()


@pytest.mark.parametrize("name", ["", "Bo"])
def test_another_computer_with_the_same_name_does_not_get_a_held_seat(party, name):
    party = party().gather(0)
    first = party.join([name])
    party.play(10**5).kill(first)
    party.wait(DROP_AFTER + 1)
    newcomer = party.join([name])
    party.wait(2)
    assert newcomer.room.seats and not newcomer.room.in_match
    assert party.host.seats[1].away and party.players[0].notices[-1].endswith("has joined.")
    again = party.restart(first)
    party.until(lambda: seats_of(again) == (1,), 3)


def test_two_copies_on_one_computer_have_a_seat_each(party):
    party = party(round_trip=0.05).gather(1)
    second = party.restart(party.players[1])
    party.play(600).wait(2)
    party.kill(second)
    again = party.restart(second)
    party.expect_one_game([party.players[0], party.players[1]])
    assert [seats_of(party.players[1]), seats_of(again)] == [(1,), (2,)]


def test_a_computer_that_was_sent_away_must_knock_and_has_no_seat(party):
    party = party().gather(2).play(10**5)
    bo = party.players[1]
    party.host.send_away(bo.room.member)
    again = party.restart(bo)
    party.wait(2)
    assert again.room.standing is Standing.KNOCKING
    assert party.players[2].notices[-1] == "Bo was sent away."
    party.host.door.answer(party.host.door.knocking[0], let_in=True)
    party.wait(2)
    assert again.room.seats and not again.room.in_match


def test_one_who_drops_out_between_matches_is_not_said_to_have_left(party):
    party = party().gather(2)
    party.wait(1)
    party.kill(party.players[1])
    party.wait(DROP_AFTER + 1)
    assert {player.notices[-1] for player in party.players} == {"Bo has lost the connection."}


def test_nobody_is_said_to_be_waiting_for_a_latecomer(party):
    party = party().gather(1).play()
    late = party.join(["Cy"])
    party.wait(1)
    party.kill(late)
    party.wait(2)
    assert party.host.names_where(lambda seat: seat.silent) == ""


def test_the_secret_is_stored_once_and_each_room_sees_another_claim(tmp_path):
    folders = Folders.under(tmp_path / "home")
    secret = stored_secret(folders)
    assert secret == stored_secret(folders) != stored_secret(Folders.under(tmp_path / "other"))
    assert len({secret, claim_in(b"one", secret), claim_in(b"two", secret)}) == 3
    (folders.data / "seat.key").write_bytes(b"")
    assert len(stored_secret(folders)) == len(secret)
    assert len(stored_secret(Folders.under(folders.data / "seat.key"))) == len(secret)
