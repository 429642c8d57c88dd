"""My stages and the editor."""

from __future__ import annotations

import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

from devtools.driver import Driver
from devtools.tour.steps import Stop, setup, then, ui_of
from shared.text.i18n import _


def _my_stages(driver: Driver) -> None:
    from tanks.editor.my_stages import MyStages
    from tanks.editor.stage_folder import StageFolder
    from tanks.stages import campaign_stage

    stages = StageFolder(driver.app.profile.folders, driver.app.shell.notify)
    shutil.rmtree(stages.home, ignore_errors=True)  # an earlier visit may have changed them
    single, *weekend = (replace(s, name=_(s.name)) for s in map(campaign_stage, (20, 3, 8, 12)))
    stages.add_campaign("Weekend", weekend)
    stages.add(single, stages.home)
    driver.app.screens.push(MyStages(ui_of(driver, "tanks")))


def _drop(driver: Driver, symbols: str) -> None:
    """A built-in stage, written with these symbols for its terrain."""
    from tanks.editor.dropped import open_dropped
    from tanks.stages import campaign_stage
    from tanks.stages.stage import TERRAIN

    path = Path(driver.home, "from a friend.txt")
    path.parent.mkdir(parents=True, exist_ok=True)
    grid = "\n".join(campaign_stage(14).rows)
    path.write_text(grid.translate(str.maketrans("".join(TERRAIN), symbols)), "ascii")
    open_dropped(ui_of(driver, "tanks"), path)


def _new_stage(driver: Driver) -> None:
    ui_of(driver, "tanks").edit()


def _test_play(driver: Driver) -> None:
    from tanks.stages import campaign_stage

    ui_of(driver, "tanks").test_play(campaign_stage(5))


STOPS: dict[str, Stop] = {
    "tanks-my-stages": partial(setup, game="tanks", row="My stages"),
    "my-campaign": then(_my_stages, "down", "enter", "down"),
    "my-stages-manage": then(_my_stages, "up", "m"),
    "my-stages-add": then(_my_stages, "up", "m", ">Add to a campaign"),
    "my-stages-built-in": then(_my_stages, "n", ">Start from a built-in stage"),
    "dropped-stage": partial(_drop, symbols=".#@~%-"),
    "dropped-legend": then(
        partial(_drop, symbols="0BSWTI"), "right", "down", "right", "right", "down"
    ),
    "editor": partial(setup, game="tanks", row="Stage editor"),
    "editor-goal": then(_new_stage, "g", "left", "left"),
    "editor-enemies": then(_new_stage, "l"),
    "editor-trial": _test_play,
}
