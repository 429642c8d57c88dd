"""`--scene FILE.py`."""

import json
from pathlib import Path

import pytest

from demos import api, catalogue
from demos.mode import MODE
from demos.own_scene import load_scene
from shared.cli.main import main
from shared.errors import BumpcadeError
from shared.run import Run
from shared.world import Options

PROJECT = Path(__file__).parents[2]
EXAMPLE = PROJECT / "examples" / "own_scene.py"
MANUAL = (PROJECT / "docs" / "playground-code.md").read_text("utf-8")
HEAD = "from demos.api import *\nclass Mine(Scene):\n"
HANDLE = "    handles = [Handle((0, 0), Rect(0, 0, 9, 9))]\n"


@pytest.fixture(autouse=True)
def _forget_own_scenes():
    yield
    catalogue.OWN_SCENES.clear()


def test_the_example_is_thirty_lines_and_runs(capsys):
    source = EXAMPLE.read_text("utf-8")
    assert len(source.splitlines()) <= 30
    assert main(["sim", "demos", "--scene", str(EXAMPLE), "--ticks", "3"]) == 0
    state = json.loads(capsys.readouterr().out)
    assert (state["scene"], state["tick"]) == ("own_scene.py", 3)
    scene, seen = catalogue.open_scene("own_scene.py"), []
    for x in (60, 140, 210):
        scene.move((x, 112))
        seen.append(scene.readouts()[0].result)
    assert seen == ["no hit", "hit", "no hit"]


def test_the_manual_describes_the_whole_api():
    assert [name for name in api.__all__ if f"`{name}" not in MANUAL] == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (None, "Cannot read"),
        ("x = (\n", "line 1: SyntaxError"),
        ("from demos.api import Scene\n", "needs a class that subclasses"),
        (HEAD + "    pass\n", "needs `handles`"),
        (HEAD + HANDLE + "    controls = Switch('a', 'A')\n", "`controls` must be a list"),
        (HEAD + HANDLE + "    controls = [Dial('a', 'A', 0, 1, 0.1, 0)]\n", "default of 'a'"),
        (HEAD + HANDLE + "    def run_tick(self):\n        1 / 0\n", "line 5: ZeroDivisionError"),
        (HEAD + HANDLE + "    def __init__(self, o):\n        exit()\n", "mine.py, line 5"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, capsys, source, expected):
    if source:
        (tmp_path / "mine.py").write_text(source, "utf-8")
    assert main(["sim", "demos", "--scene", str(tmp_path / "mine.py")]) == 1
    said = capsys.readouterr().err
    assert expected in said and "Unexpected" not in said


def test_only_the_command_line_runs_a_file(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file, ran = tmp_path / "mine.py", tmp_path / "ran"
    file.write_text(HEAD + HANDLE + "open('ran', 'w').close()\n", "utf-8")
    replay = Run(MODE, Options(extras={"scene": load_scene(file).name})).replay()
    (tmp_path / "a.bumpreplay").write_bytes(replay.to_bytes())
    state = catalogue.open_scene("mine.py").snapshot()
    catalogue.OWN_SCENES.clear()
    ran.unlink()

    assert main(["replay", "a.bumpreplay", "--verify"]) == 1
    assert main(["sim", "demos", "--scene", "mine.py", "--record", "b.bumpreplay"]) == 2
    assert "never runs code" in capsys.readouterr().err
    for name in ("mine.py", str(file)):
        state["options"]["extras"]["scene"] = name
        with pytest.raises(BumpcadeError, match="only when --scene names it"):
            MODE.restore(state)
        with pytest.raises(BumpcadeError):
            MODE.create(Options(extras={"scene": name}))
    assert not ran.exists()
