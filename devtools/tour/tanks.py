"""Tank Battle's screens."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from devtools.driver import Driver
from devtools.tour.steps import (
    Stop,
    bots_run,
    game_stops,
    setup,
    show,
    then,
    to_its_end,
    ui_of,
    win,
)
from shared.run import Run
from shared.world import Options, Status
from tanks.variants import VARIANTS


def _way(driver: Driver, variant: str, row: str) -> None:
    choices = driver.app.shell.settings.choices("tanks")
    choices["variant"] = variant
    setup(driver, "tanks", row)
    del choices["variant"]  # or every later stop would begin from this way to play


def _played(driver: Driver, until: Callable[[Any], object], players: int, **extras: Any) -> Run:
    options = Options(3, players, extras=extras)
    return bots_run(driver, "tanks", options, lambda world: bool(until(world)))


def _in_play(driver: Driver, until: Callable[[Any], object], players: int, **extras: Any) -> None:
    show(driver, _played(driver, until, players, **extras))


def _curtain(driver: Driver, players: int, **extras: Any) -> None:
    ui_of(driver, "tanks").play(Options(3, players, extras=extras))


def _scoreboard(driver: Driver) -> None:
    over = _played(driver, lambda w: w.status is not Status.PLAYING, 4, variant="versus", kills=1)
    to_its_end(driver, over)


def _new_chapter(driver: Driver) -> None:
    from tanks.variants.frontier.chapter_map import NewChapter
    from tanks.view.progress import Progress

    app = driver.app
    progress = Progress(app.profile.records, VARIANTS["frontier"])
    app.screens.push(NewChapter(app.shell, progress, 6, app.screens.pop))


_help = partial(_way, row="How to play")

_OF_A_VARIANT: dict[str, dict[str, Stop]] = {
    "frontier": {
        "tanks-help-bosses": then(partial(_help, variant="frontier"), *["right"] * 4),
        "tanks-map": partial(_way, variant="frontier", row="Stage select"),
        "tanks-new-chapter": _new_chapter,
        "tanks-boss": partial(
            _in_play, until=lambda world: world.warnings(), players=1, variant="frontier", stage=5
        ),
    },
    "survival": {
        "tanks-fields": partial(_way, variant="survival", row="Field"),
        "tanks-build": then(
            partial(_in_play, until=lambda world: world.reached > 1, players=2, variant="survival"),
            "escape",
        ),
        "tanks-help-upgrades": then(partial(_help, variant="survival"), "right", "right"),
        "tanks-offers": partial(
            _in_play, until=lambda world: world.state.waves.offers, players=2, variant="survival"
        ),
    },
    "versus": {
        "tanks-arenas": partial(_way, variant="versus", row="Arena"),
        "tanks-teams": partial(_curtain, players=4, variant="versus", teams=True),
        "tanks-scoreboard": _scoreboard,
    },
}
STOPS: dict[str, Stop] = {
    **game_stops("tanks"),
    **{
        f"tanks-help-{page}": then(partial(_help, variant="campaign"), *["right"] * (page - 1))
        for page in (2, 3, 4)
    },
    "tanks-curtain": partial(_curtain, players=1),
    "tanks-tally": then(partial(win, game="tanks", stage=1), 3),
    "tanks-ending": then(partial(win, game="tanks", stage=35), 12, "enter", 6),
    "tanks-stage-select": partial(_way, variant="campaign", row="Stage select"),
    **{name: stop for id in VARIANTS for name, stop in _OF_A_VARIANT.get(id, {}).items()},
}
