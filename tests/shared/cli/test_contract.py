"""The command line as scripts outside the project rely on it."""

import gzip
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from shared.cli.main import main
from shared.commands import Command, Direction
from shared.replay import read_replay
from shared.replay.model import spell

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


RUN_MAIN = "import sys; from shared.cli.main import main; sys.exit(main())"
ENDLESS_TRACE = ["sim", "tanks", "--trace"]


@pytest.fixture
def bumpcade(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert len(err.splitlines()) <= 2
        return status, out, err

    return run


@pytest.fixture
def sim(bumpcade):
    def run(*arguments):
        status, out, err = bumpcade("sim", *arguments)
        assert (status, err) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return run


def started(*arguments, program=RUN_MAIN, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen([sys.executable, "-c", program, *map(str, arguments)], **options)


def test_version_and_help(bumpcade):
    assert bumpcade("--version")[1].startswith("bumpcade 3.")
    status, out, _err = bumpcade("--help")
    assert status == 0
    assert all(command in out for command in ("play", "sim", "replay", "stage", "doctor"))


@pytest.mark.parametrize(
    ("mode", "fields"),
    [
        ("down100", {"floor", "heroes", "platforms"}),
        ("tanks", {"base", "enemies_left", "tanks", "bullets"}),
        ("demos", {"scene", "mover"}),
    ],
)
def test_a_trace_has_a_state_a_tick_and_ends_with_the_final_one(sim, mode, fields):
    trace = sim(mode, "--ticks", 20, "--trace")
    assert [state["tick"] for state in trace] == list(range(1, 21))
    assert sim(mode, "--ticks", 20, "--seed", 0) == trace[-1:]
    assert fields | {"hash", "status", "events"} <= trace[-1].keys()
    assert [state["tick"] for state in sim(mode, "--ticks", 0, "--trace")] == [0]


def test_it_runs_to_the_end_and_a_lost_game_is_a_success(sim):
    assert sim("down100", "--layout", "classic", "--difficulty", "hard")[0]["status"] == "lost"
    (scene,) = sim("demos")
    assert (scene["scene"], scene["status"], scene["tick"]) == ("circles", "done", 38)


def test_an_input_file_drives_each_seat_and_then_lets_go(sim, tmp_path):
    (tmp_path / "keys").write_text("3 left right\n")
    start = sim("down100", "--players", 2, "--ticks", 0)[0]["heroes"]
    trace = sim("down100", "--players", 2, "--input", "keys", "--ticks", 6, "--trace")
    moved = [hero["x"] - at["x"] for hero, at in zip(trace[-1]["heroes"], start, strict=True)]
    assert moved == pytest.approx([-10, 10])


def test_a_second_seat_in_a_solo_game_is_ignored_with_a_warning(bumpcade, tmp_path):
    (tmp_path / "keys").write_text("1 -\n1 - left\n")
    status, _out, err = bumpcade("sim", "down100", "--input", "keys", "--ticks", 2)
    assert status == 0
    assert "line 2: P2 is ignored" in err


@pytest.mark.parametrize("mode", ["down100", "tanks", "demos"])
def test_verify_prints_what_sim_printed(bumpcade, mode):
    played = bumpcade("sim", mode, "--bot", "--players", 2, "--ticks", 250, "--record", "我的 run")
    assert bumpcade("replay", "我的 run", "--verify") == played
    assert played[0] == 0


def test_a_mismatch_names_the_file_and_the_very_tick(bumpcade, tmp_path):
    bumpcade("sim", "down100", "--ticks", 100, "--record", "run")
    text = gzip.decompress((tmp_path / "run").read_bytes()).decode()
    # A step there and back, which no keyframe could show.
    there_and_back = spell([[Command(Direction.RIGHT)], [Command(Direction.LEFT)]], 1)[0]
    (tmp_path / "edited").write_text(text.replace("a" * 100, "a" * 40 + there_and_back + "a" * 58))
    status, out, err = bumpcade("replay", "edited", "--verify")
    assert (status, out) == (1, "")
    assert "edited: The replay does not match its recording, first seen at tick 41." in err


def test_a_replay_carries_its_custom_stage(bumpcade, tmp_path):
    from tanks.stages import campaign_stage, stage_text

    stage = tmp_path / "mine.txt"
    stage.write_text(stage_text(campaign_stage(2)), encoding="utf-8")
    played = bumpcade("sim", "tanks", "--stage", stage, "--ticks", 130, "--record", "run")
    stage.unlink()
    assert bumpcade("replay", "run", "--verify")[:2] == (0, played[1])


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("dance", 2, "dance"),
        ("sim", 2, "down100"),
        ("sim --seed 3 tanks", 2, "demos before --seed"),
        ("play pong", 2, "pong"),
        ("sim tanks --players 5", 2, "--players"),
        ("sim tanks --seed many", 2, "whole number"),
        ("sim tanks --ticks -1", 2, "--ticks"),
        ("sim tanks --layout fair", 2, "--layout fair\nSee 'bumpcade sim tanks --help'"),
        ("--fast", 2, "--fast"),
        ("--", 2, "--help"),
        ("sim tanks --stage 99", 2, "99"),
        ("sim demos --scene nowhere", 2, "nowhere"),
        ("sim tanks --bot --input keys", 2, "not allowed"),
        ("sim tanks --screenshot x.jpg", 2, "with .png"),
        ("sim tanks --input same --record same", 2, "different file"),
        ("sim tanks --input missing", 1, "missing"),
        ("play tanks --stage missing.txt", 1, "missing.txt"),
        ("sim tanks --record no/such", 1, "folder does not exist"),
        ("sim tanks --screenshot .", 1, "is a folder"),
        ("replay missing", 1, "missing"),
        ("replay . --verify", 1, "not a file"),
        ("replay \x1b[2J", 1, "\\x1b[2J"),
    ],
)
def test_an_error_is_a_status_and_its_cause(bumpcade, tmp_path, arguments, status, cause):
    found, out, err = bumpcade(*arguments.split())
    assert (found, out) == (status, "")
    assert cause in err
    assert list(tmp_path.iterdir()) == []


def test_an_unexpected_error_is_no_traceback_and_is_recorded(bumpcade, monkeypatch):
    from down100.rules.world import Down100World

    monkeypatch.setattr(Down100World, "step", lambda world, commands: 1 / 0)
    for arguments in (("sim", "down100", "--record", "crash"), ("replay", "crash", "--verify")):
        status, _out, err = bumpcade(*arguments)
        assert status == 1
        assert "ZeroDivisionError" in err


def test_a_closed_pipe_ends_it_quietly():
    with started(*ENDLESS_TRACE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can be sent only to a whole console")
def test_ctrl_c_is_one_line():
    listening = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    with started(*ENDLESS_TRACE, program=listening + RUN_MAIN) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.wait()) == ("bumpcade: Interrupted.\n", 1)


def test_sim_needs_no_display_and_writes_nothing_unasked(tmp_path):
    program = RUN_MAIN.replace("main())", "main() or 'pyglet' in sys.modules)")
    bare = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    bare |= {"HOME": str(tmp_path), "BUMPCADE_HOME": str(tmp_path)}
    with started("sim", "tanks", "--ticks", 5, program=program, env=bare, cwd=tmp_path) as process:
        assert (process.communicate()[1], process.wait()) == ("", 0)
    assert list(tmp_path.iterdir()) == []


def test_a_recording_never_replaces_the_stage_that_it_plays(bumpcade, tmp_path):
    from tanks.stages import campaign_stage, stage_text

    (stage := tmp_path / "mine.txt").write_text(text := stage_text(campaign_stage(1)))
    status, _out, err = bumpcade("sim", "tanks", "--stage", "mine.txt", "--record", stage)
    assert (status, stage.read_text()) == (2, text)
    assert "would be lost" in err


def test_a_game_takes_the_legend_that_its_refusal_asks_for(tmp_path, capsys):
    (grid := tmp_path / "grid.txt").write_text(("-1 " * 13 + "\n") * 13, "utf-8")
    sim = ["sim", "tanks", "--stage", str(grid), "--ticks", "1", "--seed", "-3"]
    assert main(sim) == 1
    assert "--legend" in capsys.readouterr().err
    assert main([*sim, "--legend", "-1=empty"]) == 0


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("mine.py", ["sim", "down100", "--seat", "1=mine.py", "--record", "mine.py"]),
        ("essay.bumpreplay", ["sim", "tanks", "--record", "essay.bumpreplay"]),
        ("essay.png", ["sim", "tanks", "--screenshot", "essay.png"]),
    ],
)
def test_no_output_replaces_an_input_or_another_kind_of_file(bumpcade, tmp_path, name, arguments):
    (tmp_path / name).write_text("# a week's work")
    status, _out, err = bumpcade(*arguments, "--ticks", 5)
    assert (status, (tmp_path / name).read_text()) == (2, "# a week's work")
    assert "would be lost" in err


def test_a_replay_may_be_recorded_over_a_replay(sim):
    for seed in (1, 2):
        sim("down100", "--seed", seed, "--ticks", 5, "--record", "run")
    assert read_replay(Path("run")).header.options.seed == 2


@pytest.mark.parametrize(
    ("claim", "other_rules_at", "status"),
    [
        ({}, None, 0),
        ({}, 1, 3),
        ({}, 2, 3),
        ({"score": 99}, 2, 1),
        ({"score": 99}, -1, 3),
        ({"results": ["won"]}, None, 1),
        ({"reached": 9}, None, 1),
    ],
)
def test_verify_succeeds_only_if_it_reproduced_it_all(bumpcade, claim, other_rules_at, status):
    bumpcade("sim", "down100", "--bot", "--ticks", 250, "--record", "run")
    lines = [json.loads(line) for line in gzip.decompress(Path("run").read_bytes()).splitlines()]
    lines[0] |= claim
    if other_rules_at:
        lines[other_rules_at]["rules"] = "x"
    Path("run").write_text("\n".join(map(json.dumps, lines)))
    found, out, _err = bumpcade("replay", "run", "--verify")
    assert (found, '"tick": 250' in out) == (status, status != 1)
