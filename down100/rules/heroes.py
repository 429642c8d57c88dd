"""A hero's state, and the sideways moves that walls and the other hero allow."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from down100.rules import tuning
from shared.physics.oneway import FORGIVENESS
from shared.world import TICK

HALF = tuning.HERO_SIZE / 2
HALF_FEET = tuning.FEET_WIDTH / 2
MIN_X = HALF
MAX_X = tuning.FIELD_WIDTH - HALF

Ticks = Annotated[int, Meta(ge=0, le=10**12)]
Speed = Annotated[float, Meta(ge=-1e5, le=1e5)]


class Cause(StrEnum):
    SPIKES = "spikes"
    CEILING = "ceiling"
    FALL = "fall"


class Hero(Struct):
    seat: Annotated[int, Meta(ge=0, le=1)]
    """Also the id of his body."""
    x: Annotated[float, Meta(ge=0, le=tuning.FIELD_WIDTH)]
    y: Annotated[float, Meta(ge=-1e4, le=1e4)]
    vy: Speed
    """px/s up the field, so a hero at rest has the speed of the scroll."""
    on: int | None
    """The id of the platform he stands on, or the seat of the hero he stands on."""
    stood: Ticks = 0
    """Ticks since he landed there."""
    life: Annotated[int, Meta(ge=0, le=1000)] = tuning.MAX_LIFE
    walk: Literal[-1, 0, 1] = 0
    facing: Literal[-1, 1] = 1
    blink: Ticks = 0
    """Ticks left of the blink that follows a hit."""
    killed_by: Cause | None = None

    @property
    def alive(self) -> bool:
        return self.killed_by is None

    @property
    def feet(self) -> float:
        return self.y - HALF

    @property
    def head(self) -> float:
        return self.y + HALF


def within_walls(x: float) -> float:
    return MIN_X if x < MIN_X else MAX_X if x > MAX_X else x


def jostle(a: Hero, b: Hero, goals: dict[int, float]) -> bool:
    """Corrects where two heroes mean to be after this tick, by seat. True if they push.

    The engine moves bodies before it solves contacts, so left to it they would walk through each
    other. Equally strong, they share the difference; against a wall, both stop.
    """
    if abs(a.y - b.y) >= tuning.HERO_SIZE - FORGIVENESS:
        return False
    left, right = (a, b) if (a.x, a.seat) < (b.x, b.seat) else (b, a)
    # Slipping off a shoulder, or knocked down by the ceiling, one can be inside the other.
    gap = min(tuning.HERO_SIZE, right.x - left.x + tuning.SLIP_SPEED * TICK)
    if goals[right.seat] - goals[left.seat] >= gap - 1e-9:
        return False
    middle = (goals[left.seat] + goals[right.seat]) / 2
    middle = min(max(middle, MIN_X + gap / 2), MAX_X - gap / 2)
    goals[left.seat], goals[right.seat] = middle - gap / 2, middle + gap / 2
    return True
