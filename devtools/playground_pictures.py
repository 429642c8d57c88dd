"""Takes the pictures in docs/playground.md from the scenes themselves."""

import time

from PIL import Image

from demos.catalogue import NAMES, open_scene
from demos.view.exercise_screen import ExerciseScreen
from demos.view.scene_screen import DIAGRAM, READOUTS, SceneScreen
from devtools.driver import Driver
from devtools.tour import STOPS
from devtools.tour import demos as tour
from resources import ROOT
from shared.draw.canvas import SCREEN

IMAGES = ROOT.parent / "docs" / "images"
_COLOURS = 256

# Each scene, and the tick at which it shows its point best.
MOMENTS = {
    "circles": 30,
    "rect-centres-naive": 22,
    "rect-edges": 12,
    "intersection": 0,
    "margins": 300,
    "compare": 0,
    "blocking": 18,
    "body-types": 16,
    "one-way": 70,
    "callbacks": 22,
    "spring": 64,
    "tunnelling": 18,
    "pile": 480,
    "circle-rect": 10,
    "push-out": 0,
    "bounce": 100,
    "tile-map": 48,
    "segments": 0,
    "raycast": 0,
    "grid-ray": 14,
    "swept": 0,
    "sat": 4,
    "gjk": 2,
    "broad-phase": 30,
}
CIRCLE_AS_BOX = """
def solve(circle, rect):
    (x, y, r), (left, bottom, width, height) = circle, rect
    return left - r < x < left + width + r and bottom - r < y < bottom + height + r
"""


def _save(picture: Image.Image, name: str) -> None:
    small = picture.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(IMAGES / f"scene-{name}.png", optimize=True)


def _course(driver: Driver) -> None:
    for name in NAMES[: NAMES.index("swept") + 1]:
        tour.scene(driver, name)
        driver.app.screens.home()
    STOPS["scenes"](driver)
    _save(driver.shot(), "list")
    driver.app.screens.home()


def _exercise(driver: Driver) -> None:
    file = driver.home / "mine.py"
    file.write_text(CIRCLE_AS_BOX, "utf-8")
    screen = ExerciseScreen(driver.app.shell, "circle-rect", file)
    driver.app.screens.push(screen)
    while screen.judge:
        time.sleep(0.05)
        driver.ticks(1)
    _save(driver.shot(), "exercise")
    driver.app.screens.home()


def make(driver: Driver) -> None:
    for name, ticks in MOMENTS.items():
        screen = SceneScreen(driver.app.shell, open_scene(name))
        driver.app.screens.push(screen)
        for _tick in range(ticks):
            screen.runner.tick()
        # Without the pile's numbers, whose times say more about this run than about the scene.
        bottom = DIAGRAM.bottom - 2 if name == "pile" else READOUTS.bottom
        crop = (READOUTS.left, SCREEN.top - DIAGRAM.top - 2, READOUTS.right, SCREEN.top - bottom)
        _save(driver.app.compositor.capture(screen.draw).crop(crop), name)
        driver.app.screens.pop()
    _course(driver)
    _exercise(driver)
