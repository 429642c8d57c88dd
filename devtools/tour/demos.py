"""The playground's screens."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from demos.catalogue import NAMES
from devtools.driver import Driver
from shared.commands import IDLE
from shared.run import Run
from shared.world import Options

if TYPE_CHECKING:
    pass

from devtools.tour.steps import Stop, setup, then, ui_of


def scene(driver: Driver, name: str) -> None:
    ui_of(driver, "demos").play(Options(extras={"scene": name}))


def _scene_replay(driver: Driver) -> None:
    from shared.replay import Playback

    run = Run(driver.app.routes.modes["demos"], Options(extras={"scene": "sandbox"}))
    for _tick in range(600):
        run.step([IDLE])
    driver.app.routes.watch(Playback(run.replay()))


STOPS: dict[str, Stop] = {
    "scenes": partial(setup, game="demos"),
    **{f"scene-{name}": partial(scene, name=name) for name in NAMES},
    "scenes-replay": _scene_replay,
    "source": then(partial(scene, name="circles"), "c"),
}
