"""`bumpcade exercise`: one file, a whole class, and a teacher's own exercise."""

import csv
import multiprocessing
import re
from pathlib import Path

import pytest

from demos.catalogue import NAMES, SCENE_OF
from demos.exercises import marking
from shared.cli.main import main
from tests.demos.bank import RIGHT, spoilt

PROJECT = Path(__file__).parents[2]
MANUAL = (PROJECT / "docs" / "playground-code.md").read_text("utf-8")
OWN_EXERCISE = (PROJECT / "examples" / "own_exercise.py").read_text("utf-8")
CLAMP = RIGHT["circle-rect"]["clamp"]
AS_BOX = spoilt("circle-rect", "square corners (gamelab/kiwi.js#163)")


@pytest.fixture
def exercise(tmp_path, capfd, monkeypatch):
    """The real command, in a folder with these files."""
    monkeypatch.chdir(tmp_path)

    def exercise(arguments, files=None):
        for name, source in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(source.encode() if isinstance(source, str) else source)
        status = main(["exercise", *arguments.split()])
        assert multiprocessing.active_children() == []
        return status, "".join(capfd.readouterr())

    return exercise


def test_a_starter_is_written_once_and_a_right_answer_passes(exercise, tmp_path):
    assert "--start" in exercise("circle-rect mine.py")[1]
    assert exercise("circle-rect mine.py --start")[0] == 0
    assert "def solve(circle, rect):" in (tmp_path / "mine.py").read_text("utf-8")
    status, said = exercise("circle-rect mine.py --start", {"mine.py": CLAMP})
    assert status == 1 and "already exists" in said
    status, said = exercise("circle-rect mine.py")
    assert status == 0 and said.startswith("Right on all")


def test_a_wrong_answer_is_drawn_with_its_hint(exercise):
    status, said = exercise("circle-rect mine.py", {"mine.py": AS_BOX})
    assert status == 1 and "solve(circle=(0, 0, 4), rect=(3, 3, 2, 2))" in said
    assert "     ooo       ooo#####\n" in said and "It is just off a corner" in said


def test_one_students_trouble_costs_only_that_row(exercise, tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "SILENT_SECONDS", 3)
    files = {
        "class/张三.py": ("# 第一题：圆与矩形\n" + CLAMP).encode("gbk"),
        "class/=1+1.py": AS_BOX,
        "class/crash.py": "import os\nos.write(1, b'FLOOD' * 99999)\nos._exit(0)\n",
        "class/sleeps.py": "import time\ntime.sleep(999)\n",
        "class/late/asks.PY": "def solve(circle, rect):\n    return input()\n",
        "class/essay.docx": "",
        "class/._张三.py": "\0",
    }
    status, said = exercise("circle-rect class --csv class/marks.csv", files)
    assert status == 1 and "[5/5] right  张三.py" in said and "1 right, 1 wrong, 3 error" in said
    assert "essay.docx" in said and "FLOOD" not in said
    data = (tmp_path / "class" / "marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbffile,result,")
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert [(row["file"], row["result"], row["detail"][:24]) for row in rows] == [
        ("'=1+1.py", "wrong", "solve(circle=(0, 0, 4), "),
        ("crash.py", "error", "It ended Python itself b"),
        ("late/asks.PY", "error", "line 2: EOFError: nobody"),
        ("sleeps.py", "error", "It timed out, in one hug"),
        ("张三.py", "right", ""),
    ]
    assert exercise("circle-rect class/张三.py --csv class/marks.csv")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("a.py --csv a.py", "end its name with .csv"),
        ("a.py --csv grades.csv", "would be lost"),
        ("grades.csv --csv grades.csv", "would be lost"),
        ("a.py --csv nowhere/marks.csv", "folder does not exist"),
        ("a.py b.py --csv marks.csv", "no file or folder b.py"),
        (". --watch", "take one file"),
    ],
)
def test_a_slip_on_the_command_line_replaces_nothing(exercise, tmp_path, arguments, expected):
    files = {"a.py": CLAMP, "grades.csv": "file,result,failed,cases,detail,mark\na.py,right,,,,A\n"}
    status, said = exercise(f"circle-rect {arguments}", files)
    assert status and expected in said
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == files


def test_a_teacher_follows_the_recipe(exercise, tmp_path):
    assert OWN_EXERCISE in MANUAL
    assert exercise("ring.py mine.py --start", {"ring.py": OWN_EXERCISE})[0] == 0
    begun = (tmp_path / "mine.py").read_text("utf-8")
    assert "A point on the rim counts" in begun and "dist(" not in begun
    test = "(point_x - circle_x) ** 2 + (point_y - circle_y) ** 2 {} circle_radius**2"
    answers = {f"{n}.py": begun.replace("None", test.format(s)) for n, s in enumerate(("<", "<="))}
    assert "It is exactly on the rim." in exercise("ring.py 0.py", answers)[1]
    (tmp_path / "mine.py").unlink()
    assert "1 right, 1 wrong, 0 error" in exercise("ring.py .")[1]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("EXERCISE = Exercise(", "EXERCISE = dict(", "It needs a variable"),
        ("Shape.POINT", "'point'", "must map each name to a Shape"),
        ("((3, 3), (0, 0, 4))", "((3, 3), (0, 4))", "Case 2 must be Case((point, circle), hint)"),
        ("<= circle[2]", "/ point[1] < 1", "line 9: ZeroDivisionError"),
        ("task=", "tsak=", "line 12: TypeError"),
    ],
)
def test_a_slip_in_a_teachers_file_is_blamed_on_it(exercise, old, new, expected):
    status, said = exercise("ring.py a.py", {"ring.py": OWN_EXERCISE.replace(old, new), "a.py": ""})
    assert status == 1 and "ring.py" in said and expected in said


def test_the_lessons_link_every_scene_and_exercise():
    lessons = (PROJECT / "docs" / "lessons.md").read_text("utf-8")
    assert sorted(re.findall(r"#scene=([a-z-]+)", lessons)) == sorted(NAMES)
    assert sorted(re.findall(r"#exercise=([a-z-]+)", lessons)) == sorted(SCENE_OF)
