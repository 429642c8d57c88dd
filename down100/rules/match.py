"""What a Versus match remembers."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from down100.rules import tuning
from down100.rules.heroes import Seat, Ticks
from down100.rules.platforms import Row
from shared.world import TICK_RATE

READY_TICKS = 2 * TICK_RATE
SCORE_TICKS = 3 * TICK_RATE


class Phase(StrEnum):
    READY = "ready"
    PLAY = "play"
    SCORE = "score"


class Match(Struct, frozen=True):
    wins: tuple[Annotated[int, Meta(ge=0, le=99)], ...]
    """By seat."""
    round: Annotated[int, Meta(ge=1, le=999)] = 1
    phase: Phase = Phase.READY
    clock: Ticks = 0
    """Ticks in this phase."""
    taker: Seat | None = None
    """Who took the round that has just ended. None if all lost on one tick."""
    start_row: Row = tuning.START_ROW
    """Each round begins below the last one's rows, so that no two platforms share an id."""
