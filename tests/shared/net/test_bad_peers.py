"""A peer that breaks the protocol is dropped, and it alone. All the bad input here is our own."""

import gzip
import json
import random
import tracemalloc

import msgspec
import pytest

from shared.net import messages as said
from shared.net.messages import NonsenseError, Packet, Play, Stretch, write_message, write_packet
from shared.net.peer import DROP_AFTER
from shared.net.room import games
from shared.net.transport import MAX_LINKS, MAX_MESSAGE_BYTES, Reach
from shared.world import Options

NONSENSE = "The connection was closed, because what came over it made no sense."
ODD_VALUES = [None, True, -1, 0, 3, 255, 2**31, 2**64, 0.5, "", "x" * 99, [], {}, [[]], [0] * 9]


def link_of(room):
    return next(iter(room.transport.links))


def play_packet(match, seat, stretch):
    seats = [Stretch(0)] * len(match.inputs.seats)
    seats[seat] = stretch
    return write_packet(Packet(10**6, 0, 0, Play(match.epoch, 0, tuple(seats))))


def hello_named(name):
    edition = {"protocol": 1, "rules": "", "arithmetic": ""}
    return json.dumps({"type": "Hello", "edition": edition, "names": [name]}).encode()


BAD_MESSAGES = {
    "noise": [b"\xff\x00\x80"],
    "empty": [b""],
    "deep": [b'{"type":"Ready","on":true,"x":' + b"[" * 200_000],
    "too long": [b" " * (MAX_MESSAGE_BYTES + 1)],
    "the host's": [write_message(said.Unpause())],
    "a second hello": [hello_named("Bo")],
    "a huge name": [b'{"type":"Sit","names":["%s"]}' % (b"x" * 81)],
    "five seats": [b'{"type":"Sit","names":["","","","",""]}'],
    "a huge state": [write_message(said.Diverged(1, 0, bytes(200_001), 0))],
    "a flood": [write_message(said.Ready(False))] * 400,
}
BAD_PACKETS = {
    "noise": lambda match: [b"\xc1"],
    "too long": lambda match: [bytes(2000)],
    "a flood": lambda match: [write_packet(Packet(1, 0, 0))] * 3000,
    "another's seat": lambda match: [play_packet(match, 2, Stretch(1, b"\x04"))],
    "the far future": lambda match: [play_packet(match, 1, Stretch(10**6, b"\x04"))],
    "no such command": lambda match: [play_packet(match, 1, Stretch(1, b"\xfc"))],
    "before time began": lambda match: [play_packet(match, 1, Stretch(0, b"\x07"))],
    "more than was sent": lambda match: [play_packet(match, 0, Stretch(10**6))],
    "too few seats": lambda match: [write_packet(Packet(10**6, 0, 0, Play(match.epoch, 0, ())))],
}


def expect_only_the_culprit_dropped(party, told=NONSENSE, why="sent data that made no sense"):
    others = [party.players[0], party.players[2]]
    party.expect_one_game(others)
    assert [room.closed for room in party.rooms] == [None, told, None]
    assert {player.notices[-1] for player in others} == {f"Bo was dropped: their computer {why}."}


@pytest.mark.parametrize("case", BAD_MESSAGES)
def test_a_guest_that_sends_a_bad_message_is_dropped(party, case):
    party = party(round_trip=0.02).gather(2).play(90)
    for data in BAD_MESSAGES[case]:
        party.rooms[1].transport.send_message(link_of(party.rooms[1]), data)
    expect_only_the_culprit_dropped(party)


@pytest.mark.parametrize("case", BAD_PACKETS)
def test_a_guest_that_sends_a_bad_packet_is_dropped(party, case):
    party = party(round_trip=0.02).gather(2).play(90)
    party.wait(1)
    for data in BAD_PACKETS[case](party.host.match):
        party.rooms[1].transport.send_packet(link_of(party.rooms[1]), data)
    expect_only_the_culprit_dropped(party)


def test_a_guest_that_answers_but_never_plays_cannot_hang_the_game(party):
    party = party().gather(2).play(600)
    party.wait(1)
    party.rooms[1].match._sample = lambda _ping: None
    party.until(lambda: party.rooms[1].closed, 5 * DROP_AFTER)
    why = "kept holding the game up"
    expect_only_the_culprit_dropped(party, f"You were dropped, because this computer {why}.", why)


def test_strangers_who_say_nothing_do_not_keep_the_door_shut(party):
    party = party().gather(0)
    for _stranger in range(MAX_LINKS):
        silent = party.players[0].network.dialler(Reach())
        silent.dial(party.host.transport.identity)
        silent.poll()
    guest = party.join(["Bo"])
    party.until(lambda: guest.room.seats, 7)


def from_the_host(party, *messages):
    for message in messages:
        party.host.transport.send_message(link_of(party.host), write_message(message))
    party.wait(0.2)
    return party.rooms[1].closed


def test_a_host_cannot_make_a_guest_run_the_playground(party):
    assert "demos" not in games()
    party = party().gather(1)
    options = Options(extras={"scene": "x.py"})
    from_the_host(party, said.Choice(1, "demos", options, said.Fingerprint("", "")))
    assert party.rooms[1].choice is None and "does not have" in party.rooms[1].obstacle
    game = msgspec.structs.replace(party.play().host.match.game, mode="demos", options=options)
    assert from_the_host(party, said.Begin(game, 9, (1,))) == NONSENSE
    assert (
        party.players[0].notices[-1] == "Bo has left: their computer cannot play the host's game."
    )


@pytest.mark.parametrize("size", [500_000, 2 * MAX_MESSAGE_BYTES])
def test_a_huge_stage_closes_the_room_with_a_message(party, size):
    party = party().gather(1).play()
    party.rooms[1].machine.modes = games()
    options = Options(1, 2, extras={"stage_text": "#" * size})
    game = msgspec.structs.replace(party.host.match.game, mode="tanks", options=options)
    assert 0 < len(from_the_host(party, said.Begin(game, 9, (1,)))) < 300


def test_a_keyframe_that_unpacks_without_end_is_refused_in_little_memory(party):
    party = party().gather(1).play()
    bomb = gzip.compress(bytes(20_000_000))
    tracemalloc.start()
    closed = from_the_host(party, said.History(bomb))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert closed == NONSENSE
    assert peak < 2_000_000


def test_a_host_cannot_keep_a_guest_building_worlds(party):
    party = party().gather(1).play()
    assert from_the_host(party, *[said.Begin(party.host.match.game, 9, (1,))] * 11) == NONSENSE


def test_a_fidgeting_guest_does_not_make_the_host_flood_the_others(party):
    party = party().gather(2)
    link = party.host.transport.links[max(party.host.transport.links)]
    for change in range(300):
        party.rooms[1].set_ready(bool(change % 2))
        party.wait(1 / 30)
    assert [room.closed for room in party.rooms] == [None] * 3
    assert link.sent_bytes < 45_000


def overheard(party):
    """One of each kind of message and packet, from a match in which everything happens."""
    party = party(round_trip=0.05).gather(0)
    guest, heard = party.join(["Bo"]), {}
    for transport in (party.host.transport, guest.room.transport):
        for send in ("send_message", "send_packet"):

            def note(link, data, send=getattr(transport, send), sender=transport):  # noqa: B008
                heard[sender is party.host.transport, data[:14] if data[0] == 123 else b""] = data
                send(link, data)

            setattr(transport, send, note)
    party.play(500, length=250, stages=2).wait(1)
    guest.room.set_names(["Bo"])
    guest.room.set_pausing(True)
    party.wait(0.2)
    party.host.resume_everyone()
    guest.room.match.run.world.trail += 1
    party.wait(2)
    guest.room.transport.break_links()
    party.until(lambda: party.host.match.run.ticks > 490)
    return [(from_host, data) for (from_host, _kind), data in sorted(heard.items())]


def mutated(data, dice):
    """Still well formed, with one value changed or missing; or else damaged byte by byte."""
    if dice.random() < 0.3:
        at = dice.randrange(len(data))
        return data[:at] + dice.randbytes(dice.randrange(3)) + data[at + dice.randrange(4) :]
    codec = msgspec.json if data[:1] == b"{" else msgspec.msgpack
    whole = inner = codec.decode(data)
    while True:
        key = dice.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        if not (inner[key] and isinstance(inner[key], dict | list) and dice.random() < 0.8):
            break
        inner = inner[key]
    if type(inner[key]) is int and dice.random() < 0.6:
        inner[key] = max(0, inner[key] + dice.choice([-200, -30, -1, 1, 2, 30, 5000]))
    elif dice.random() < 0.15:
        del inner[key]
    else:
        inner[key] = dice.choice([v for v in ODD_VALUES if codec is msgspec.json or v != 2**64])
    return codec.encode(whole)


def test_the_readers_give_a_message_or_call_it_nonsense(party):
    samples, dice, read = overheard(party), random.Random(1), 0
    assert len(samples) >= 16
    for _case in range(20_000):
        data = mutated(dice.choice(samples)[1], dice)
        for reader in (said.read_message, said.read_packet):
            try:
                read += isinstance(reader(data), said.Message | Packet)
            except NonsenseError:
                continue
    assert 2000 < read < 18_000


@pytest.mark.parametrize("from_host", [False, True])
def test_no_mutated_message_crashes_or_stops_the_others(party, from_host):
    samples = [data for sender, data in overheard(party) if sender == from_host]
    dice = random.Random(2)
    for _case in range(60):
        room = party().gather(2)
        room.host.choose(room.toy, Options())
        room.host.limit = 40
        room.wait(0.05)
        room.play_again()
        room.wait(0.7)
        sender = room.host if from_host else room.rooms[1]
        link = link_of(sender)
        for data in dice.sample(samples, 3):
            send = "send_message" if data[:1] == b"{" else "send_packet"
            getattr(sender.transport, send)(link, mutated(data, dice))
        room.expect_one_game([room.players[0], room.players[2]], within=90)
        assert room.host.closed is room.rooms[2].closed is None
