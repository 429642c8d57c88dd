"""My stages and the editor."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from devtools.driver import Driver

if TYPE_CHECKING:
    pass

from devtools.tour.steps import Stop, setup, ui_of


def _enemy_list(driver: Driver) -> None:
    from tanks.editor.enemies import EnemiesScreen

    ui_of(driver, "tanks").edit()
    editor: Any = driver.app.screens.top
    driver.app.screens.push(EnemiesScreen(driver.app.shell, editor.document))


def _test_play(driver: Driver) -> None:
    from tanks.stages import campaign_stage

    ui_of(driver, "tanks").test_play(campaign_stage(5))


STOPS: dict[str, Stop] = {
    "tanks-my-stages": partial(setup, game="tanks", row="My stages"),
    "editor": partial(setup, game="tanks", row="Stage editor"),
    "editor-enemies": _enemy_list,
    "editor-trial": _test_play,
}
