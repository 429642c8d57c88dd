import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from shared.cli.doctor import _test_game, run
from shared.desktop import diagnosis
from shared.net import reference_game

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


def doctor(**environment):
    command = "import sys; from shared.cli.main import main; sys.exit(main(['doctor']))"
    variables = {name: value for name, value in (os.environ | environment).items() if value}
    done = subprocess.run(
        [sys.executable, "-c", command], env=variables, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return dict(re.findall(r"(?m)^(\w+(?: \w+)?) +((?:ok|!!) .*)", done.stdout))


def test_it_reports_on_everything_and_writes_nothing(tmp_path):
    report = doctor(BUMPCADE_NO_SOUND="1")
    assert {"OpenGL", "Audio", "Gamepads", "Fonts", "Data folder"} <= report.keys()
    assert re.match(r"ok +[34]\.\d", report["OpenGL"])
    assert report["Test game"].startswith("ok  this machine computes the same as ours")
    assert "BUMPCADE_NO_SOUND" in report["Audio"]
    assert report["Data folder"].startswith(f"ok  {tmp_path / 'home'}")
    assert list(tmp_path.iterdir()) == []


def test_it_works_with_no_display_and_no_usable_folder(tmp_path):
    (tmp_path / "home").touch()
    report = doctor(DISPLAY="")
    assert report["OpenGL"].startswith("!!  no display" if sys.platform == "linux" else "ok")
    assert report["Audio"] == "ok  Null"
    assert "cannot be written" in report["Data folder"]


def test_it_says_which_game_this_machine_computes_otherwise(monkeypatch):
    monkeypatch.setitem(reference_game.EXPECTED, "down100", "another")
    finding = _test_game()
    assert finding.found == "this machine computes down100 differently from ours"
    assert finding.advice


def test_it_asks_for_pads_while_its_window_is_open(monkeypatch):
    """DirectInput opens a pad only for a window."""
    steps = []

    @contextmanager
    def opengl():
        steps.append("opened")
        yield diagnosis.Finding("")
        steps.append("closed")

    monkeypatch.setenv("BUMPCADE_NO_SOUND", "1")
    monkeypatch.setattr(diagnosis, "opengl", opengl)
    monkeypatch.setattr(diagnosis, "gamepads", lambda: diagnosis.Finding(str(steps.append("pads"))))
    run(None)
    assert steps == ["opened", "pads", "closed"]
