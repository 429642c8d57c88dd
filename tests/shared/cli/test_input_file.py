import pytest

from shared.cli import input_file
from shared.cli.input_file import read_input_file
from shared.cli.main import main
from shared.commands import IDLE, Command, Direction
from shared.errors import BumpcadeError

CLEAN = "2 -\n1 up+fire left\n"
TURNS = [[IDLE, IDLE]] * 2 + [[Command(Direction.UP, fire=True), Command(Direction.LEFT)]]


@pytest.fixture
def turns(tmp_path):
    def read(data, players=2):
        (tmp_path / "keys.txt").write_bytes(data)
        return list(read_input_file(tmp_path / "keys.txt").turns(players))

    return read


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        b"\n  2\t-  \n\n0 down\n1 UP + Fire   Left",
        "# 先等一下\n2 - # wait\n1 up+fire left#go\n".encode("gbk"),
        "２　－\n1 up＋fire left".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(turns, data):
    assert turns(data) == TURNS


def test_of_two_directions_the_one_pressed_later_wins(turns):
    data = b"1 left+right\n1 -\n1 right\n1 left+right\n1 right"
    assert [command.x for (command,) in turns(data, players=1)] == [1, 0, 1, -1, 1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("left", "number of ticks, not 'left'"),
        ("-5 left", "number of ticks"),
        ("1.5 left", "number of ticks"),
        ("9" * 5000 + " left", "number of ticks"),
        ("5", "1 to 4 seats"),
        ("5 up up up up up", "1 to 4 seats"),
        ("5 jump", "unknown key 'jump'"),
        ("5 up+", "unknown key ''"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named(turns, line, cause):
    with pytest.raises(BumpcadeError, match=f"keys.txt, line 3: .*{cause}"):
        turns(f"# start\r\n1 -\r\n{line}\r\n".encode())


def test_only_the_lines_that_play_reaches_are_parsed(tmp_path, monkeypatch):
    parsed, parse = [], input_file._parse
    monkeypatch.setattr(input_file, "_parse", lambda *line: parsed.append(1) or parse(*line))
    (tmp_path / "keys").write_text("1 -\n" * 500_000)
    assert main(["sim", "down100", "--input", str(tmp_path / "keys"), "--ticks", "5"]) == 0
    assert len(parsed) == input_file._CHECKED_AHEAD + 5
