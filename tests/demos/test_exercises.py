"""`bumpcade exercise`: one file, a whole class, and a teacher's own exercise."""

import multiprocessing
from pathlib import Path

import pytest

from shared.cli.main import main
from tests.demos.bank import RIGHT, spoilt

PROJECT = Path(__file__).parents[2]
MANUAL = (PROJECT / "docs" / "playground-code.md").read_text("utf-8")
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


def test_a_wrong_answer_is_reported_as_the_manual_shows(exercise):
    status, said = exercise("circle-rect mine.py", {"mine.py": AS_BOX})
    assert status == 1 and "solve(circle=(0, 0, 4), rect=(3, 3, 2, 2))" in said
    assert said in MANUAL
