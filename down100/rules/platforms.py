"""A platform's state, and where in the shaft it is."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from down100.rules import tuning
from down100.rules.kinds import KINDS, Kind
from shared.world import TICK_RATE

FIRST_ID = 10  # the ids before it are the heroes' and the ceiling's
Row = Annotated[int, Meta(ge=0, le=10**9)]
Column = Annotated[int, Meta(ge=0, lt=tuning.COLUMNS)]

_CART_STEP = tuning.CART_SPEED / TICK_RATE  # px a tick
_CART_STAGGER = 71  # ticks from one row's cart to the next, so that no two move as one


class Heat(StrEnum):
    COLD = "cold"
    WARM = "warm"
    HOT = "hot"


class Platform(Struct, array_like=True, gc=False):
    row: Row
    column: Column
    kind: Kind
    timer: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """0 at rest. A landing on a kind that holds makes it 1, and it counts ticks on."""

    @property
    def id(self) -> int:
        return FIRST_ID + self.row

    @property
    def x(self) -> float:
        """Its centre; for one that travels, the middle of its rail."""
        return column_x(self.column)

    @property
    def is_open(self) -> bool:
        traits = KINDS[self.kind]
        return self.timer > traits.hold and bool(traits.opens)

    @property
    def wear(self) -> float:
        """How much of its hold is used up, from 0 to 1."""
        hold = KINDS[self.kind].hold
        return min(1.0, self.timer / hold) if hold else 0.0

    @property
    def turn(self) -> float:
        """How far an open one has turned or fallen, from 0 to 1."""
        traits = KINDS[self.kind]
        return (self.timer - traits.hold) / traits.recovery if self.is_open else 0.0

    def phase(self, clock: int) -> int:
        """Ticks that it has travelled."""
        return clock + self.row * _CART_STAGGER


def column_x(column: int) -> float:
    return column * tuning.COLUMN_GAP + tuning.PLATFORM_WIDTH / 2


def row_top(row: int, scroll: float) -> float:
    """The height on the field of a row's top, once the shaft has risen by `scroll`."""
    return tuning.START_TOP + (tuning.START_ROW - row) * tuning.ROW_GAP + scroll


def swing(travel: int, phase: int) -> float:
    """px from home of a platform that runs to and fro at one speed."""
    return abs(phase * _CART_STEP % (4 * travel) - 2 * travel) - travel


def heat_at(beat: int) -> Heat:
    beat %= tuning.BEAT
    if beat < tuning.WARM_FROM:
        return Heat.COLD
    return Heat.WARM if beat < tuning.HOT_FROM else Heat.HOT
