"""`bumpcade host` and `bumpcade join`, headless, on a network in memory."""

import json
from types import SimpleNamespace

import pytest

from devtools.net.memory import MemoryNetwork, Wire
from devtools.net.party import Party
from shared.cli import rooms_headless
from shared.cli.main import main
from shared.net import permission
from shared.net.codes import new_code
from shared.net.match import no_hands
from shared.net.room import games
from shared.world import Options


@pytest.fixture(autouse=True)
def _leave_sockets_forbidden(monkeypatch):
    monkeypatch.setattr(permission, "_allowed", False)


@pytest.fixture
def friends(monkeypatch):
    """The command's sleep is what lets their time pass. `each_frame` is called in it."""
    party = Party(Wire(round_trip=0.1, jitter=0.01, loss=0.05))
    party.each_frame = lambda: None

    def sleep(seconds):
        party.wait(seconds)
        party.each_frame()

    clock = SimpleNamespace(sleep=sleep, perf_counter=lambda: party.wire.time)
    monkeypatch.setattr(rooms_headless, "time", clock)
    monkeypatch.setattr(rooms_headless, "RealNetwork", lambda: MemoryNetwork(party.wire))
    return party


def printed(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_headless_host_plays_the_game_that_sim_plays(friends, capsys, tmp_path):
    def join_and_get_ready():
        for room in () if friends.players else printed(capsys):
            assert room["port"] == 4321
            friends.join(["Bo"], room["code"]).machine.hands = no_hands
        for guest in friends.rooms:
            if guest.choice and not (guest.ready or guest.match):
                guest.set_ready(True)

    friends.each_frame = join_and_get_ready
    script, replay = tmp_path / "keys.txt", tmp_path / "game.bumpreplay"
    script.write_text("70 up+fire\n20 left\n40 fire\n", encoding="utf-8")
    game = ["tanks", "--seed", "4", "--players", "3", "--ticks", "150", "--input", str(script)]
    flags = ["--headless", "--port", "4321", "--record", str(replay)]
    assert main(["host", *game, *flags, "--seat", "3=expert"]) == 0
    (state,) = printed(capsys)
    net = state.pop("net")
    assert net["seconds"] == pytest.approx(2.5, abs=0.05)
    assert (net["resyncs"], net["stalled_ticks"]) == (0, 0) and 80 < net["ping_ms"] < 120
    assert main(["replay", str(replay), "--verify"]) == 0
    assert printed(capsys) == [state]
    assert main(["sim", *game, "--seat", "3=expert"]) == 0
    assert printed(capsys) == [state]


@pytest.mark.parametrize("vanishes", [False, True])
def test_a_headless_guest_prints_and_records_what_was_confirmed(
    friends, capsys, tmp_path, vanishes
):
    player = friends.open(countdown=0.2)
    host = player.room
    host.limit = 200
    host.choose(games()["down100"], Options(1))
    host.set_ready(True)

    def go():
        if vanishes and host.match and host.match.run.ticks > 60:
            player.network.unplugged = True
        elif host.match and not host.playing:
            host.leave()

    friends.each_frame = go
    replay = tmp_path / "game.bumpreplay"
    status = main(["join", host.code.lower(), "--headless", "--bot", "--record", str(replay)])
    out, errors = capsys.readouterr()
    assert (status, "was lost" in errors) == (vanishes, vanishes)
    assert main(["replay", str(replay), "--verify"]) == 0
    assert printed(capsys)[0]["hash"] == json.loads(out)["hash"]
    assert vanishes or json.loads(out)["hash"] == host.match.run.world.hash()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("join 0123-4567-89A --headless", 2, "typing mistake"),
        ("join CODE --headless --address nowhere", 2, "a host and a port"),
        ("join CODE --headless --relay ftp://relay", 2, "named by its URL"),
        ("join CODE --bot", 2, "--bot needs --headless"),
        ("host demos --headless", 2, "not a game to host"),
        ("host tanks --seat 1=expert", 2, "Seat 1 is the host's"),
        ("host tanks --headless --record no/such/folder", 1, "does not exist"),
        ("host tanks --headless", 1, "switched off"),
        ("join CODE", 1, "switched off"),
    ],
)
def test_what_cannot_work_is_refused_before_a_socket_opens(capsys, arguments, status, words):
    assert main(arguments.replace("CODE", new_code()).split()) == status
    assert words in capsys.readouterr().err
