"""Down 100's screens."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass

from devtools.tour.steps import Stop, game_stops, then, win

_shaft_won = partial(win, game="down100")

STOPS: dict[str, Stop] = {
    **game_stops("down100"),
    "down100-won": _shaft_won,
    "down100-endless": then(_shaft_won, "enter", 0.5),
}
