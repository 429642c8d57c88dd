"""Takes the pictures in docs/playground.md from the scenes themselves."""

from PIL import Image

from demos.catalogue import open_scene
from demos.view.scene_screen import DIAGRAM, READOUTS, SceneScreen
from devtools.driver import Driver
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
}


def make(driver: Driver) -> None:
    for name, ticks in MOMENTS.items():
        screen = SceneScreen(driver.app.shell, open_scene(name))
        driver.app.screens.push(screen)
        for _tick in range(ticks):
            screen.runner.tick()
        # Without the pile's numbers, whose times say more about this run than about the scene.
        bottom = DIAGRAM.bottom - 2 if name == "pile" else READOUTS.bottom
        crop = (READOUTS.left, SCREEN.top - DIAGRAM.top - 2, READOUTS.right, SCREEN.top - bottom)
        picture = driver.app.compositor.capture(screen.draw).crop(crop)
        small = picture.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        small.save(IMAGES / f"scene-{name}.png", optimize=True)
        driver.app.screens.pop()
