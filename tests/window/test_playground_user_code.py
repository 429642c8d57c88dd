"""A student's own files in the real window: an exercise being watched, and a scene."""

import multiprocessing
import re
import time

import pytest

from demos import catalogue
from demos.exercises.marking import Failure, Verdict
from demos.exercises.table import EXERCISES
from demos.exercises.trials import trials
from demos.own_scene import load_scene
from demos.view.source_screen import SourceScreen
from devtools.tour.demos import EXAMPLE, exercise, scene


@pytest.fixture(autouse=True)
def _forget_own_scenes():
    yield
    catalogue.OWN_SCENES.clear()


def judged(driver):
    driver.wait(0.3)
    screen = driver.app.screens.top
    while screen.judge:  # The judge's own time limits end this.
        time.sleep(0.02)
        driver.ticks(1)
    assert driver.overflowing() == []
    return screen


def test_the_map_follows_the_file_as_it_is_saved(driver, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "def solve(a, b):\n    return max(abs(a[0]-b[0]), abs(a[1]-b[1])) < a[2]+b[2]\n"
    )
    exercise(driver, "circles", file)
    screen = judged(driver)
    assert screen.scene.errors.wrong and screen.scene.readouts()[-1].result == "wrong"
    assert "Boxes round them overlap, but the circles do not." in driver.texts()
    driver.tap("p")
    driver.hold("left", 0.6)
    assert screen.scene.readouts()[-1].result == "correct"

    file.write_text("def solve(a, b)\n")
    assert judged(driver).scene.readouts()[-1].result == "not judged"
    assert any(text.startswith("mine.py, line 1: SyntaxError") for text in driver.texts())

    file.write_text(
        "import math\ndef solve(a, b):\n    return math.dist(a[:2], b[:2]) <= a[2]+b[2]\n"
    )
    assert judged(driver).verdict.passed and not screen.scene.errors.wrong
    driver.tap("c", "enter")  # A stray key or two gives nothing away.
    assert "circles_overlap" not in driver.texts()
    driver.tap("c", "down", "enter")
    assert "circles_overlap" in driver.texts()
    driver.tap("escape", "r", "escape")
    assert multiprocessing.active_children() == []


def test_the_example_scene_is_handled_and_shows_its_own_code(driver):
    scene(driver, load_scene(EXAMPLE).name)
    driver.hold("right", 0.7)
    assert "hit" in driver.texts() and driver.overflowing() == []
    driver.tap("pagedown", "c")
    assert {"own_scene.py", "hits_ring"} <= set(driver.texts())


@pytest.mark.parametrize("method", ["overlay", "run_tick", "changed", "readouts"])
def test_an_error_in_a_scene_shows_its_line_until_the_file_is_mended(driver, tmp_path, method):
    file, source = tmp_path / "mine.py", EXAMPLE.read_text("utf-8")
    file.write_text(f"{source}    def {method}(self, *_): 1 / 0\n", "utf-8")
    scene(driver, load_scene(file).name)
    driver.click(1230, 80)
    assert any("mine.py, line 31: ZeroDivisionError" in text for text in driver.texts())
    file.write_text(source, "utf-8")
    driver.tap("r")
    assert "Distance" in driver.texts()


@pytest.mark.parametrize(
    "method",
    [
        "def overlay(self):\n        while True: pass",
        "def changed(self, key):\n        while True: pass",
        "def run_tick(self):\n        while 1:\n            try: 1 / 0\n            except: pass",
    ],
)
def test_an_endless_loop_in_a_scene_is_stopped_and_named(driver, tmp_path, monkeypatch, method):
    monkeypatch.setattr("shared.party.user_code.CALL_SECONDS", 0.3)
    file, source = tmp_path / "mine.py", EXAMPLE.read_text("utf-8")
    file.write_text(f"{source}    {method}\n", "utf-8")
    scene(driver, load_scene(file).name)
    driver.click(1230, 80)
    assert re.search(r"mine.py, line 3[234]: timed out", "".join(driver.texts()))


@pytest.mark.parametrize("name", EXERCISES)
def test_every_exercise_has_room_for_its_longest_hints(driver, tmp_path, name):
    exercise(driver, name, tmp_path / "none.py")
    screen = driver.app.screens.top
    screen.closed()
    hints = max(((t.hint, t.clue) for t in trials(EXERCISES[name])), key=lambda h: len("".join(h)))
    screen.verdict = Verdict("", 2000, 1000, Failure((), None, "", hints))
    screen.shell.redraw()
    assert driver.overflowing() == []


def one_line(x): return x  # fmt: skip


LAMBDAS = (lambda x: x,
           len)  # fmt: skip


@pytest.mark.parametrize("function", [one_line, *LAMBDAS])
def test_the_code_view_takes_any_function(driver, function):
    driver.app.screens.push(SourceScreen(driver.app.shell, [function]))
    assert {" x", "# There is no source to show."} & set(driver.texts())
