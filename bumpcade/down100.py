"""What a Down 100 bot or mod needs. Figures are in px and seconds, with y up."""

from down100.rules.course import Course
from down100.rules.kinds import Kind, Traits, add_kind
from down100.rules.reach import GRIP
from down100.rules.state import State
from down100.rules.tuning import (
    ALL_FIGURES,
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
from down100.rules.variant import ShaftVariant
from down100.variants import add_variant

__all__ = [
    "ALL_FIGURES",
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
    "Course",
    "Kind",
    "ShaftVariant",
    "State",
    "Traits",
    "add_kind",
    "add_variant",
]
