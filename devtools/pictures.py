"""Takes the pictures in the README and the docs from the real window."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from devtools.driver import Driver
from devtools.tour import STOPS, steps
from devtools.tour.demos import scene
from resources import ROOT
from shared.world import Difficulty, Options

IMAGES = ROOT.parent / "docs" / "images"
_GIF_SIZE = (640, 360)
_TICKS_A_GIF_FRAME = 3  # 50 ms
_MINE = Options(7, 2, Difficulty.EASY, {"variant": "adventure", "zone": 1})
_SHOVING = Options(7, 4, extras={"variant": "versus"})
_BOSS = Options(3, 2, extras={"variant": "frontier", "stage": 5})
_ARENA = Options(3, 4, extras={"variant": "versus", "stage": 3})


def _save(driver: Driver, name: str) -> None:
    driver.shot().quantize(256, dither=Image.Dither.NONE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def _film(driver: Driver, seconds: float) -> Iterator[Image.Image]:
    for _frame in range(round(seconds * 60 / _TICKS_A_GIF_FRAME)):
        driver.ticks(_TICKS_A_GIF_FRAME)
        yield driver.shot().resize(_GIF_SIZE, Image.Resampling.NEAREST)


def _play(driver: Driver, game: str, options: Options, until: Callable[[Any], object]) -> None:
    driver.app.screens.home()
    steps.show(driver, steps.bots_run(driver, game, options, lambda world: bool(until(world))))
    driver.wait(0.5)


def readme_pictures(driver: Driver) -> list[Image.Image]:
    """Returns the frames of the GIF."""
    frames: list[Image.Image] = []
    _play(driver, "down100", _MINE, lambda world: world.floor >= 27)
    _save(driver, "down100")
    frames += _film(driver, 2)
    _play(driver, "tanks", _BOSS, lambda world: world.tick > 600 and world.warnings())
    _save(driver, "tanks")
    _play(driver, "down100", _SHOVING, lambda world: world.tick >= 900)
    frames += _film(driver, 1.5)
    _play(driver, "tanks", _ARENA, lambda world: world.tick >= 600)
    frames += _film(driver, 2)
    for stop, seconds in (("down100-warden", 2), ("tanks-arc", 1.5), ("cup-podium", 2.5)):
        driver.app.screens.home()
        STOPS[stop](driver)
        frames += _film(driver, seconds)
    _save(driver, "cup")
    driver.app.screens.home()
    scene(driver, "sat")
    driver.wait(3.5)
    _save(driver, "playground")
    driver.app.screens.home()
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
