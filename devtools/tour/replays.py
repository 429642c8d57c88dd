"""Held games, and the viewer's dialogs."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from devtools.driver import Driver

if TYPE_CHECKING:
    pass

from devtools.tour.steps import BATTLE, Stop, bots_run, then, ui_of, watch


def _held_games(driver: Driver) -> None:
    from shared.app.replays.held_games import continue_game

    for stage in (1, 35):
        options = replace(BATTLE, extras={"stage": stage})
        driver.app.profile.replays.suspend(
            bots_run(driver, "tanks", options, lambda w: w.tick >= 300)
        )
    continue_game(ui_of(driver, "tanks"))


_replay_menu = then(partial(watch, game="down100"), "tab")

STOPS: dict[str, Stop] = {
    "held-games": _held_games,
    "viewer-menu": _replay_menu,
    "viewer-gif": then(_replay_menu, ">Save the last seconds as a GIF"),
}
