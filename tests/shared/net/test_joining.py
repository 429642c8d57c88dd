"""Finding a room and getting in."""

import json
from dataclasses import replace

import pytest

from shared.net import codes
from shared.net.codes import CodeError, new_code, read_code
from shared.net.guest import FIND_WITHIN, Standing
from shared.net.messages import PROTOCOL, Edition, write_message
from shared.net.transport import Reach
from shared.party.seats import Seat
from shared.skill import Skill
from shared.text.crockford import ALPHABET, grouped
from shared.world import Options
from tests.shared.net.toy import Race, Toy

INTERNET = Reach(public=True)


def names(room):
    return [seat and seat.name for seat in room.seats]


def why_closed(party, player):
    party.until(lambda: player.room.closed is not None)
    return player.room.closed


def test_a_code_reads_the_same_however_it_is_typed():
    code = "01AB1CD0EF" + ALPHABET[codes._check_digit([*map(ALPHABET.index, "01AB1CD0EF")])]
    for typed in (grouped(code), code.lower(), f" oIab lcd-Oef{code[-1]}\n", "０1" + code[2:]):
        assert read_code(typed) == code


def test_any_one_slip_in_a_code_is_caught_at_once():
    for code in [new_code() for _try in range(5)]:
        wrong = {code[:at] + letter + code[at + 1 :] for at in range(11) for letter in ALPHABET}
        swapped = {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(10)}
        for typed in (wrong | swapped | {code[1:], code + "0", "U" + code[1:], ""}) - {code}:
            with pytest.raises(CodeError):
                read_code(typed)


def test_a_codes_keys_never_change(monkeypatch):
    """Otherwise two versions could not even find each other to say that they differ."""
    monkeypatch.undo()
    assert codes.keys_of("0123456789M").endpoint.hex()[:16] == "dbb20e02caa5ae3b"


def test_an_expired_code_is_given_up_after_ten_seconds(party):
    party = party().gather(0)
    party.host.leave()
    guest = party.join(["Bo"])
    assert party.until(lambda: guest.room.closed) == pytest.approx(FIND_WITHIN, abs=0.1)
    assert "It may have closed" in guest.room.closed
    assert not party.wire.endpoints


def test_an_unreachable_relay_is_named_and_the_lan_still_works(party):
    party = party(relay=False)
    host = party.open(reach=INTERNET)
    near, far = party.join(["Bo"]), party.join(["Cy"], reach=INTERNET, lan="elsewhere")
    assert "relay cannot be reached" in why_closed(party, far)
    assert "only this network can join" in host.notices[0]
    assert names(near.room) == ["Ada", "Bo", None, None]


@pytest.mark.parametrize("hole_punching", [True, False])
def test_the_room_shows_a_guests_ping_and_whether_it_is_relayed(party, hole_punching):
    party = party(round_trip=0.1, hole_punching=hole_punching)
    party.open(reach=INTERNET)
    party.join(["Bo"], reach=INTERNET, lan="elsewhere")
    party.wait(4)
    for room in party.rooms:
        assert (room.seats[1].relayed, room.seats[1].ping) == (not hole_punching, 100)
    party.play(60).expect_one_game()


def test_without_multicast_a_typed_address_finds_the_room(party):
    party = party(multicast=False).gather(0)
    lost = party.join(["Bo"])
    told = party.join(["Cy"], reach=Reach(addresses=tuple(party.host.transport.addresses)))
    assert not lost.network.rooms()
    assert "type the host's address" in why_closed(party, lost)
    assert told.room.standing is Standing.INSIDE


@pytest.mark.parametrize("let_in", [True, False])
def test_without_the_code_a_guest_knocks_and_the_host_decides(party, let_in):
    party = party(round_trip=0.02).gather(0)
    (listing,) = party.players[0].network.rooms()
    assert party.host.code not in repr(listing)
    guest = party.join(["Bo"], listing)
    party.wait(20)
    assert (guest.room.standing, guest.room.seats) == (Standing.KNOCKING, ())
    (visitor,) = party.host.door.knocking
    party.host.door.answer(visitor, let_in=let_in)
    party.wait(1)
    assert guest.room.closed == (None if let_in else "The host did not let you in.")
    assert names(party.host)[1] == ("Bo" if let_in else None)
    party.join(["Cy"], listing)
    party.wait(1)
    assert len(party.host.door.knocking) == let_in


def test_nobody_can_knock_where_nobody_can_answer(party):
    party = party().gather(0, attended=False)
    guest = party.join(["Bo"], party.players[0].network.rooms()[0])
    assert why_closed(party, guest) == "The host did not let you in."


def test_a_stranger_who_knows_only_the_address_stays_out(party):
    party = party().gather(0)
    guest = party.join(["Bo"], party.players[0].network.rooms()[0])
    guest.room._admission = b"a guess"
    assert why_closed(party, guest) == "That is not this room's code."
    assert (guest.room.seats, guest.room.choice) == ((), None)


def test_one_who_was_sent_away_cannot_walk_back_in_with_the_code(party):
    party = party().gather(2)
    party.host.send_away(party.rooms[1].member)
    assert why_closed(party, party.players[1]) == "The host has sent you away."
    again = party.join(["Bob"])
    party.wait(2)
    assert again.room.standing is Standing.KNOCKING
    assert names(party.rooms[2]) == ["Ada", None, "Cy", None]


def test_a_full_room_says_so_but_a_bot_gives_up_its_seat(party):
    party = party().gather(2)
    party.host.set_bot(3, Seat(bot=Skill.NOVICE))
    party.wait(0.5)
    assert party.rooms[1].seats[3].skill is Skill.NOVICE
    party.join(["Di", "Ed"])
    party.wait(1)
    assert why_closed(party, party.join(["Flo"])) == "The room is full."
    assert names(party.host) == ["Ada", "Bo", "Cy", "Di"]


def test_another_protocol_is_told_so_and_so_are_we_by_the_first(party):
    party = party().gather(0)
    guest = party.join(["Bo"])
    send = guest.room.transport.send_message
    older = b'"protocol":%d' % PROTOCOL, b'"protocol":1'
    guest.room.transport.send_message = lambda link, data: send(link, data.replace(*older))
    assert "another version of Bumpcade" in why_closed(party, guest)
    assert json.loads(write_message(Edition())).keys() == {"protocol", "rules", "arithmetic"}


class Mod(Toy):
    id = "mod"


def other_rules():
    mod = Mod()
    mod.variant_table["stages"].rules = "2"
    return {"mod": mod}


def other_variant():
    mod = Mod()
    mod.variant_table = {"other": mod.variant_table["stages"]}
    return {"mod": mod}


def other_arithmetic():
    mod = Mod()
    mod.create = lambda options: Race(replace(options, seed=options.seed + 1))
    return {"mod": mod}


@pytest.mark.parametrize(
    ("guests_mod", "words"),
    [
        (dict, "does not have"),
        (other_variant, "does not have"),
        (other_rules, "another version of this game"),
        (other_arithmetic, "work out the same game differently"),
    ],
)
def test_only_the_game_being_played_must_match(party, guests_mod, words):
    party = party().gather(0)
    mod = Mod()
    party.host.machine.modes = party.modes | {"mod": mod}
    party.host.choose(mod, Options(extras={"variant": "stages"}))
    guest, program = party.join(["Bo"]), party.join(["Cy"])
    guest.machine.modes = program.machine.modes = party.modes | guests_mod()
    program.machine.attended = False
    party.wait(1)
    assert words in program.room.closed
    party.players.remove(program)
    for room in party.rooms:
        room.set_ready(True)
    party.wait(1)
    assert words in guest.room.obstacle and not (guest.room.closed or party.host.playing)
    assert party.host.obstacle.startswith("Bo cannot play this game")
    party.play(60).expect_one_game()


def test_being_ready_for_the_game_before_starts_no_match(party):
    party = party(round_trip=0.2).gather(1)
    party.host.choose(party.toy, Options(1))
    party.wait(1)
    party.rooms[1].set_ready(True)
    party.host.choose(party.toy, Options(2))
    party.host.set_ready(True)
    party.wait(2)
    assert party.host.match is None


def test_a_knock_waits_out_a_match_and_is_never_refused_in_the_hosts_name(party):
    party = party().gather(1).play(10**5)
    guest = party.join(["Cy"], party.players[0].network.rooms()[0])
    for player in party.players:
        player.frame = 0.1
    party.wait(70)
    assert guest.room.standing is Standing.KNOCKING and guest.room.closed is None
    party.host.stop_match()
    party.wait(62)
    assert guest.room.closed == "The host did not answer your knock."


def test_a_friend_who_comes_to_a_match_full_of_bots_plays_in_the_next(party):
    party = party(round_trip=0.05).gather(0)
    for number in (1, 2, 3):
        party.host.set_bot(number, Seat(bot=Skill.EXPERT))
    party.play(200)
    friend = party.join(["Bo"])
    party.expect_one_game(party.players[:1])
    assert party.host.match.run.world.places[1:] == [200] * 3
    party.wait(0.5)
    party.play_again()
    party.expect_one_game()
    assert (friend.room.match.seats, friend.room.match.run.bots) == ((3,), (1, 2))


def test_a_match_waits_until_everyone_is_ready_for_this_very_game(party):
    party = party(round_trip=0.05).gather(2)
    party.host.choose(party.toy, Options(1))
    party.wait(1)
    for room in party.rooms[:2]:
        room.set_ready(True)
    party.wait(1)
    assert [seat.ready for seat in party.rooms[2].seats[:3]] == [True, True, False]
    party.host.choose(party.toy, Options(2, extras={"stage_text": "the host's own"}))
    party.wait(1)
    assert not any(room.ready or room.playing for room in party.rooms)
    party.play_again()
    assert party.rooms[2].match.run.options == Options(2, 3, extras=party.host.choice[1].extras)


def test_several_people_on_one_machine_and_a_bot_fill_the_seats(party):
    party = party(round_trip=0.1, loss=0.05).gather(1)
    party.rooms[1].set_names(["Bo", "Cy"])
    party.host.set_bot(3, Seat(bot=Skill.EXPERT))
    party.play(200).expect_one_game()
    match = party.rooms[1].match
    assert (party.host.match.seats, match.seats, match.run.bots) == ((0,), (1, 2), (3,))
    assert match.run.world.places[3] == 200


def test_a_latecomer_waits_and_plays_in_the_rematch(party):
    party = party(round_trip=0.05).gather(1).play(200)
    late = party.join(["Cy"])
    party.until(lambda: late.room.playing)
    assert not late.room.in_match
    party.expect_one_game(party.players[:2])
    first = party.host.match.run.options
    party.wait(0.5)
    party.play_again()
    party.expect_one_game()
    assert late.room.match.run.options.players == 3
    assert late.room.match.run.options.seed != first.seed


def test_a_name_stays_short_plain_text(party):
    party = party().gather(0)
    party.join(["\x1b[2J{0}%s../../x\n"])
    party.wait(1)
    assert names(party.host)[1] == "[2J{0}%s../."
    assert party.players[0].notices == ["[2J{0}%s../. has joined."]
