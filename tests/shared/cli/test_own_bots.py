"""`--seat` and `contest`, with a student's files."""

import json
import sys
from statistics import fmean, stdev

import pytest

from shared.cli.main import main
from shared.party.user_code import Watchdog
from shared.replay import Playback, read_replay

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


IMPORTS = "from bumpcade import IDLE, Command\n"
LEFT = IMPORTS + "def think(seen):\n    print('thinking')\n    return Command('left')\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "restores the path")


def write(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")


def output(capsys, command):
    assert main(command.split()) == 0
    return json.loads(capsys.readouterr().out)


def test_a_file_named_after_one_of_our_packages_plays_under_its_name(tmp_path, capsys):
    write(tmp_path, "tanks.py", LEFT)
    write(tmp_path, "keys", "200 - left")
    own = output(capsys, "sim tanks --seat 2=tanks.py --ticks 200 --record run")
    assert own == output(capsys, "sim tanks --players 2 --input keys --ticks 200")
    assert read_replay(tmp_path / "run").header.names == ("", "tanks")


def test_a_class_is_told_its_options_and_seat_and_may_import_its_neighbours(tmp_path, capsys):
    write(tmp_path, "ways_to_go.py", "WAYS = {(5, 0): 'right', (5, 1): 'left'}")
    write(tmp_path, "keys", "20 right left")
    source = (
        "from ways_to_go import WAYS\n"
        "class Bot:\n"
        "    def __init__(self, options, seat): self.way = WAYS[options.seed, seat]\n"
        "    def think(self, seen): return Command(self.way)\n"
    )
    write(tmp_path, "bot.py", IMPORTS + source)
    game = "sim down100 --seed 5 --players 2 --ticks 20"
    own = output(capsys, f"{game} --seat 1=bot.py --seat 2=bot.py")
    assert own == output(capsys, f"{game} --input keys")


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def think(seen):\n    x = 0\n    return 1 / x\n", "line 4: ZeroDivisionError"),
        ("def think(seen):\n    if seen:\n        return 'up'\n    return IDLE\n", "line 4: think"),
        ("def think(seen):\n    pass\n", "line 3: think returned None"),
        ("def think(seen):\n    return Command('west')\n", "line 3: BadValueError"),
        ("def think():\n    return IDLE\n", "line 2: TypeError"),
        ("def think(seen)\n", "line 2: SyntaxError"),
        ("def think(seen):\n    raise SystemExit\n", "line 3: SystemExit"),
        ("class Bot:\n    pass\n", "Bot(options, seat)"),
        ("x = 1\n", "has no bot"),
    ],
)
def test_a_fault_names_the_file_and_its_line(tmp_path, capsys, source, told):
    write(tmp_path, "mine.py", IMPORTS + source)
    assert main(["sim", "down100", "--seat", "1=mine.py"]) == 1
    error = capsys.readouterr().err
    assert "mine.py" in error and told in error and "Traceback" not in error


@pytest.mark.parametrize(
    "flags",
    ["--seat 0=casual", "--seat casual", "--seat 1=genius", "--seat 2=casual --players 1"],
)
def test_a_wrong_seat_is_a_usage_error(flags):
    assert main(["sim", "tanks", *flags.split()]) == 2


def test_a_second_ctrl_c_ends_an_endless_loop_and_names_its_line(tmp_path, capsys):
    loop = "def think(seen):\n    while True:\n        signal.raise_signal(signal.SIGTERM)\n"
    write(tmp_path, "loop.py", "import signal\n" + loop)
    assert main(["sim", "down100", "--seat", "1=loop.py"]) == 1
    assert capsys.readouterr().err == "loop.py, line 4: this was running.\nbumpcade: Interrupted.\n"


def test_one_seed_gives_no_interval_and_the_worst_loss_is_named(tmp_path, capsys):
    write(tmp_path, "left.py", LEFT)
    assert main(["contest", "down100", "left.py", "--seeds", "1"]) == 0
    table, advice = capsys.readouterr()
    assert " to " not in table and read_replay(tmp_path / advice.split()[-1]).header.ticks


def test_a_contest_gives_each_bot_the_seeds_that_sim_would(tmp_path, capsys):
    write(tmp_path, "left.py", LEFT)
    result = output(capsys, "contest down100 left.py expert --seeds 5 --seed 3 --ticks 900 --json")
    left, expert = result["bots"]
    sim = "sim down100 --seat 1=left.py --ticks 900 --seed"
    floors = [output(capsys, f"{sim} {seed}")["floor"] for seed in range(3, 8)]
    reach = 2.776 * stdev(floors) / 5**0.5
    assert (left["name"], left["mean"], left["wins"]) == ("left", fmean(floors), 0)
    assert left["high"] - left["mean"] == left["mean"] - left["low"] == pytest.approx(reach)
    assert expert["mean"] > left["mean"] and expert["unfinished"] == 5
    worst = read_replay(next((tmp_path / "contest-replays").glob("left-worst-1-*")))
    assert worst.header.score == min(floors)
    Playback(worst).verify()


@pytest.mark.needs("down100/versus")
def test_a_contest_in_versus_is_head_to_head(tmp_path, capsys):
    write(tmp_path, "statue.py", IMPORTS + "def think(seen):\n    return IDLE\n")
    contest = "contest down100 statue.py expert --variant versus --rounds 1 --seeds 2"
    assert main(contest.split()) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[-2:] == [["statue", ".", "0-4"], ["expert", "4-0", "."]]


def test_a_fault_in_a_contest_names_its_seed(tmp_path, capsys):
    write(tmp_path, "bad.py", "def think(seen):\n    return seen.nothing\n")
    assert main(["contest", "tanks", "bad.py", "--seeds", "1", "--seed", "9"]) == 1
    error = capsys.readouterr().err
    assert "bad.py, line 2: AttributeError" in error and "seed 9" in error


def test_a_call_that_runs_on_and_on_is_named_by_its_line_and_not_stopped(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr("shared.party.user_code.PATIENCE", 0.01)
    monkeypatch.setattr("shared.party.file_bot._WATCHDOG", watchdog := Watchdog())
    monkeypatch.setattr(sys, "spoken", lambda: not watchdog._thread.is_alive(), raising=False)
    loop = "def think(seen):\n    while not sys.spoken(): pass\n    return IDLE\n"
    write(tmp_path, "slow.py", IMPORTS + "import sys\n" + loop)
    assert main(["sim", "down100", "--seat", "1=slow.py", "--ticks", "1"]) == 0
    assert capsys.readouterr().err.startswith("slow.py, line 4: still running. Is it an endless")
