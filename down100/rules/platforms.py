"""The kinds of platform, and where in the shaft a platform is."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from down100.rules import tuning
from shared.physics.oneway import REST_DEPTH, launch_speed
from shared.world import TICK

FIRST_ID = 10  # the ids before it are the heroes' and the ceiling's
Row = Annotated[int, Meta(ge=0, le=10**9)]
Column = Annotated[int, Meta(ge=0, lt=tuning.COLUMNS)]


class Kind(StrEnum):
    PLAIN = "plain"
    SPIKES = "spikes"
    SPRING = "spring"
    FLIP = "flip"
    BELT_LEFT = "belt_left"
    BELT_RIGHT = "belt_right"


DRIFT = {Kind.BELT_LEFT: -tuning.BELT_SPEED, Kind.BELT_RIGHT: tuning.BELT_SPEED}  # px/s
THROW = launch_speed(tuning.SPRING_HEIGHT + REST_DEPTH, tuning.GRAVITY, TICK)  # px/s off a spring
# What a hero can land on unhurt and then stay on.
STEADY = frozenset({Kind.PLAIN, Kind.BELT_LEFT, Kind.BELT_RIGHT})


class Platform(Struct, array_like=True):
    row: Row
    column: Column
    kind: Kind
    timer: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """0 at rest. A landing on a spring or flip floor makes it 1, and it counts ticks on."""

    @property
    def id(self) -> int:
        return FIRST_ID + self.row

    @property
    def left(self) -> int:
        return self.column * tuning.COLUMN_GAP

    @property
    def x(self) -> float:
        return column_x(self.column)

    @property
    def is_open(self) -> bool:
        return self.timer > tuning.FLIP_HOLD and self.kind is Kind.FLIP

    @property
    def turn(self) -> float:
        """How far an open flip floor has turned, from 0 to 1."""
        return (self.timer - tuning.FLIP_HOLD) / tuning.FLIP_OPEN if self.is_open else 0.0


def column_x(column: int) -> float:
    return column * tuning.COLUMN_GAP + tuning.PLATFORM_WIDTH / 2


def row_top(row: int, scroll: float) -> float:
    """The height on the field of a row's top, once the shaft has risen by `scroll`."""
    return tuning.START_TOP + (tuning.START_ROW - row) * tuning.ROW_GAP + scroll
