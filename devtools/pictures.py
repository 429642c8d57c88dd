"""Takes the pictures in the README and the docs from the real window."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from devtools.driver import Driver
from devtools.tour import steps
from devtools.tour.demos import scene
from resources import ROOT
from shared.world import Options

IMAGES = ROOT.parent / "docs" / "images"
_GIF_SIZE = (640, 360)
_TICKS_A_GIF_FRAME = 3  # 50 ms
_BATTLE = Options(seed=5, players=2, extras={"stage": 12})


def _save(driver: Driver, name: str) -> None:
    driver.shot().quantize(256, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def _film(driver: Driver, seconds: float) -> Iterator[Image.Image]:
    for _frame in range(round(seconds * 60 / _TICKS_A_GIF_FRAME)):
        driver.ticks(_TICKS_A_GIF_FRAME)
        yield driver.shot().resize(_GIF_SIZE, Image.Resampling.NEAREST)


def _in_the_shaft(driver: Driver, floor: int) -> None:
    steps.show(driver, steps.bots_run(driver, "down100", steps.SHAFT, lambda w: w.floor >= floor))
    driver.wait(1)


def readme_pictures(driver: Driver) -> list[Image.Image]:
    """Returns the frames of the GIF."""
    app = driver.app
    frames: list[Image.Image] = []
    driver.wait(8)
    _save(driver, "launcher")
    _in_the_shaft(driver, 45)
    _save(driver, "down100")
    frames += _film(driver, 2.5)
    app.screens.home()
    battle = steps.show(driver, steps.bots_run(driver, "tanks", _BATTLE, lambda w: w.tick >= 900))
    frames += _film(driver, 3)
    while "explode" not in (event.type for event in battle.run.world.events):
        driver.ticks(1)
    driver.ticks(11)
    _save(driver, "tanks")
    driver.tap("f3")
    frames += _film(driver, 1.5)
    _save(driver, "xray")
    app.screens.home()
    scene(driver, "circles")
    driver.wait(1.5)
    frames += _film(driver, 3)
    _save(driver, "playground")
    app.screens.home()
    return frames


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        driver = Driver.fresh(Path(home))
        # These import arcade, which must come after the driver has set up its display.
        from devtools import playground_pictures, stage_pictures

        first, *rest = (f.quantize(96, dither=Image.Dither.NONE) for f in readme_pictures(driver))
        first.save(IMAGES / "bumpcade.gif", save_all=True, append_images=rest, duration=50, loop=0)
        playground_pictures.make(driver)
        driver.app.unload()
    stage_pictures.main()


if __name__ == "__main__":
    main()
