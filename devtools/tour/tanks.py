"""Tank Battle's screens."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass

from devtools.tour.steps import Stop, game_stops, setup, then, win

STOPS: dict[str, Stop] = {
    **game_stops("tanks"),
    **{
        f"tanks-help-{page}": then(
            partial(setup, game="tanks", row="How to play"), *["right"] * (page - 1)
        )
        for page in (2, 3, 4)
    },
    "tanks-curtain": then(partial(setup, game="tanks", row="Play"), 1),
    "tanks-tally": then(partial(win, game="tanks", stage=1), 3),
    "tanks-ending": then(partial(win, game="tanks", stage=35), 12, "enter", 6),
    "tanks-stage-select": partial(setup, game="tanks", row="Stage select"),
}
