"""The figures that a Down 100 bot needs, in px and seconds, with y up."""

from down100.rules.reach import GRIP
from down100.rules.tuning import (
    BELT_SPEED,
    CEILING_DAMAGE,
    CEILING_DEPTH,
    FEET_WIDTH,
    FIELD_HEIGHT,
    FIELD_WIDTH,
    GRAVITY,
    HERO_SIZE,
    MAX_LIFE,
    PLATFORM_HEIGHT,
    PLATFORM_WIDTH,
    ROW_GAP,
    SPIKE_DAMAGE,
    SPRING_HEIGHT,
    WALK_SPEED,
)

__all__ = [
    "BELT_SPEED",
    "CEILING_DAMAGE",
    "CEILING_DEPTH",
    "FEET_WIDTH",
    "FIELD_HEIGHT",
    "FIELD_WIDTH",
    "GRAVITY",
    "GRIP",
    "HERO_SIZE",
    "MAX_LIFE",
    "PLATFORM_HEIGHT",
    "PLATFORM_WIDTH",
    "ROW_GAP",
    "SPIKE_DAMAGE",
    "SPRING_HEIGHT",
    "WALK_SPEED",
]
