"""What lies in the shaft besides platforms: gems, pick-ups, icicles, crates and the chest."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from down100.rules import tuning
from down100.rules.platforms import Row
from shared.world import TICK

IDS_PER_ROW = 16


class ThingKind(StrEnum):
    GEM = "gem"
    HEART = "heart"
    HELMET = "helmet"
    PARACHUTE = "parachute"
    ICICLE = "icicle"
    CHEST = "chest"
    CRATE = "crate"


SIZES = {  # px across and up
    ThingKind.GEM: (16, 16),
    ThingKind.HEART: (20, 20),
    ThingKind.HELMET: (20, 20),
    ThingKind.PARACHUTE: (20, 20),
    ThingKind.ICICLE: (12, 24),
    ThingKind.CHEST: (48, 32),
    ThingKind.CRATE: (24, 24),
}
_LIFTS = {  # px from its row's top to its centre, for those that do not hover
    ThingKind.ICICLE: -tuning.PLATFORM_HEIGHT - SIZES[ThingKind.ICICLE][1] / 2,
    ThingKind.CHEST: SIZES[ThingKind.CHEST][1] / 2,
}


class Thing(Struct, array_like=True, gc=False):
    id: Annotated[int, Meta(ge=0, le=10**11)]
    """`IDS_PER_ROW` times its row, and its place among that row's."""
    kind: ThingKind
    row: Row
    x: Annotated[float, Meta(ge=0, le=tuning.FIELD_WIDTH)]
    timer: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """0 at rest. An icicle's counts ticks from when it begins to shiver."""

    @property
    def is_falling(self) -> bool:
        return self.timer > tuning.ICICLE_SHIVER

    @property
    def lift(self) -> float:
        """px from its row's top to its centre."""
        lift = _LIFTS.get(self.kind, tuning.HOVER)
        if self.timer <= tuning.ICICLE_SHIVER:
            return lift
        seconds = (self.timer - tuning.ICICLE_SHIVER) * TICK
        return lift - tuning.GRAVITY * seconds * seconds / 2
