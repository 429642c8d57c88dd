"""The playground's screens."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from demos.catalogue import NAMES
from devtools.driver import Driver
from devtools.tour.steps import Stop, setup, then, ui_of
from shared.commands import IDLE
from shared.run import Run
from shared.world import Options

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_scene.py"


def scene(driver: Driver, name: str) -> None:
    ui_of(driver, "demos").play(Options(extras={"scene": name}))


def _scene_replay(driver: Driver) -> None:
    from shared.replay import Playback

    run = Run(driver.app.routes.modes["demos"], Options(extras={"scene": "sandbox"}))
    for _tick in range(600):
        run.step([IDLE])
    driver.app.routes.watch(Playback(run.replay()))


def exercise(driver: Driver, name: str, file: Path) -> None:
    from demos.view.exercise_screen import ExerciseScreen

    driver.app.screens.push(ExerciseScreen(driver.app.shell, name, file))


def _own_scene(driver: Driver) -> None:
    from demos.own_scene import load_scene

    scene(driver, load_scene(EXAMPLE).name)


STOPS: dict[str, Stop] = {
    "scenes": partial(setup, game="demos"),
    **{f"scene-{name}": partial(scene, name=name) for name in NAMES},
    "scenes-replay": _scene_replay,
    "scenes-own": _own_scene,
    "exercise": partial(exercise, name="circle-rect", file=EXAMPLE),
    "source": then(partial(scene, name="circles"), "c"),
}
