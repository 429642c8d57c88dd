import pytest

from devtools.net.memory import Wire
from devtools.net.party import Party
from shared.net import codes
from shared.party.cup import Cup
from shared.party.seats import Seat
from shared.skill import Skill


@pytest.fixture
def party(monkeypatch):
    monkeypatch.setattr(codes, "_SCRYPT_COST", 2)
    for module in ("party.cup", "net.host"):
        monkeypatch.setattr(f"shared.{module}.ROUND_LIMIT", 90)
    party = Party(Wire())
    party.open(countdown=0.1)
    for name in ("Bo", "Cy"):
        party.join([name])
        party.until(lambda: party.rooms[-1].seats)
    party.host.choose_cup(Cup.new(party.modes, 2, seed=3, length=3))
    party.wait(1)
    return party


def play_a_round(party):
    party.play_again()
    party.finish()
    party.wait(1)


def names(room):
    return [seat and (seat.name, seat.member is not None) for seat in room.seats]


def test_every_computer_has_the_same_table_and_then_the_same_podium(party):
    assert party.host.cup.players == 3
    while not party.host.ended_cup:
        before = party.host.cup
        play_a_round(party)
        played = party.rooms[1].match.run
        assert played.options == before.fixture(party.modes).options
        expected = before.after(before.fixture(party.modes), played.world)
        assert [room.ended_cup or room.cup for room in party.rooms] == [expected] * 3
    assert party.host.ended_cup.over and party.rooms[2].cup.rounds == ()


def test_a_seat_and_its_points_wait_for_a_computer_that_has_gone(party):
    play_a_round(party)
    gone = party.players.pop(1)
    gone.room.leave()
    party.wait(1)
    assert names(party.host) == [("Ada", True), ("Bo", False), ("Cy", True), None]
    play_a_round(party)
    back = party.restart(gone)
    party.until(lambda: back.room.cup)
    party.wait(1)
    assert names(back.room) == [("Ada", True), ("Bo", True), ("Cy", True), None]
    assert back.room.cup == party.host.cup and len(back.room.cup.rounds) == 2


def test_a_round_that_the_host_ends_early_is_played_again(party):
    before = party.host.cup
    party.play_again()
    party.wait(0.5)
    party.host.stop_match()
    party.finish()
    party.wait(1)
    assert [room.cup for room in party.rooms] == [before] * 3


def test_a_saved_cup_seats_people_by_name_and_a_late_friend_takes_a_bots_seat(party):
    four = Cup.new(party.modes, 4, seed=1)
    fixture = four.fixture(party.modes)
    saved = four.after(fixture, fixture.mode.create(fixture.options))
    party.host.choose_cup(saved, [Seat("Cy"), Seat(bot=Skill.NOVICE), Seat("Ada"), Seat("Bo")])
    party.join(["Di"])
    party.wait(2)
    assert [name for name, _person in names(party.rooms[1])] == ["Cy", "Di", "Ada", "Bo"]
    assert party.rooms[-1].cup == saved
