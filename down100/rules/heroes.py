"""A hero's state, and the sideways moves that walls and other heroes allow."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import combinations
from types import MappingProxyType
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from down100.rules import tuning
from shared.physics.oneway import FORGIVENESS
from shared.world import MAX_SEATS, TICK

HALF = tuning.HERO_SIZE / 2
HALF_FEET = tuning.FEET_WIDTH / 2
MIN_X = HALF
MAX_X = tuning.FIELD_WIDTH - HALF

Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Ticks = Annotated[int, Meta(ge=0, le=10**12)]
Speed = Annotated[float, Meta(ge=-1e5, le=1e5)]
_Count = Annotated[int, Meta(ge=0, le=10**9)]

_LEVEL = tuning.HERO_SIZE - FORGIVENESS  # px of height within which two heroes are side by side
_PASSES = 16  # each at least halves what overlap is left in a row of four


class Cause(StrEnum):
    """What hurts in any shaft. A variant names its own causes."""

    SPIKES = "spikes"
    CEILING = "ceiling"
    FALL = "fall"
    ICICLE = "icicle"
    HEAT = "heat"


class Vigour(NamedTuple):
    """What a hero can stand. A variant may give each hero its own."""

    most_life: int = tuning.MAX_LIFE
    landing_heal: int = tuning.LANDING_HEAL
    armour: Mapping[str, int] = MappingProxyType({})
    """What is taken off the damage of each cause."""
    has_net: bool = False
    """A fall puts this hero back, even in a shaft with no net."""


USUAL_VIGOUR = Vigour()


class Hero(Struct, omit_defaults=True, gc=False):
    """A field with a default is stored only while in use, so it changes no older game's hash.

    None of those may be a float, since msgspec knows a default by its identity.
    """

    seat: Seat
    """Also the id of the hero's body."""
    x: Annotated[float, Meta(ge=0, le=tuning.FIELD_WIDTH)]
    y: Annotated[float, Meta(ge=-1e4, le=1e4)]
    vy: Speed
    """px/s up the field, so a hero at rest has the speed of the scroll."""
    on: int | None
    """The id of the platform underfoot, or the seat of the hero underfoot."""
    stood: Ticks
    """Ticks since the landing."""
    life: Annotated[int, Meta(ge=0, le=1000)]
    walk: Literal[-1, 0, 1]
    facing: Literal[-1, 1]
    blink: Ticks
    """Ticks left of the blink that follows a hit."""
    killed_by: Annotated[str, Meta(pattern=r"\A[a-z_]{1,20}\Z")] | None
    lives: Annotated[int, Meta(ge=0, le=99)] = 0
    """Extra lives left."""
    slide: Annotated[int, Meta(ge=-2000, le=2000)] = 0
    """px/s sideways from ice, a mushroom or a shove."""
    stun: Ticks = 0
    """Ticks left in which the keys do nothing."""
    gliding: bool = False
    helmet: bool = False
    parachute: bool = False
    chute_open: bool = False
    gems: _Count = 0
    score: _Count = 0
    chain: _Count = 0
    """What the last gem's points were multiplied by."""
    chain_left: Ticks = 0
    shove: Ticks = 0
    """Ticks since the hero began a shove; 0 when ready for another."""
    place: Seat = 0
    """Where the hero started, from the left, if places were drawn. It settles a dead heat."""

    @classmethod
    def new(cls, seat: int, x: float, y: float, vy: float, on: int | None) -> "Hero":
        return cls(seat, x, y, vy, on, 0, tuning.MAX_LIFE, 0, 1, 0, None)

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


def toward(speed: int, goal: int, by: int) -> int:
    return min(goal, speed + by) if speed < goal else max(goal, speed - by)


def jostle(heroes: Sequence[Hero], goals: dict[int, float]) -> tuple[Hero, Hero] | None:
    """Corrects where heroes mean to be after this tick, by seat. Returns a pair that push.

    The engine moves bodies before it solves contacts, so left to it they would walk through each
    other. Equally strong, they share the difference; against a wall, all stop.
    """
    if len(heroes) == 2:  # One pass settles them.
        a, b = heroes
        return (a, b) if _part(a, b, goals) else None
    first = None
    for _ in range(_PASSES):
        pushing = None
        for pair in combinations(heroes, 2):
            if _part(pair[0], pair[1], goals):
                pushing = pushing or pair
        if not pushing:
            break
        first = first or pushing
    return first


def _part(a: Hero, b: Hero, goals: dict[int, float]) -> bool:
    if not -_LEVEL < a.y - b.y < _LEVEL:
        return False
    left, right = (a, b) if (a.x, a.place, a.seat) < (b.x, b.place, b.seat) else (b, a)
    if goals[right.seat] - goals[left.seat] >= tuning.HERO_SIZE:
        return False
    # Slipping off a shoulder, or knocked down by the ceiling, one can be inside the other.
    gap = min(tuning.HERO_SIZE, right.x - left.x + tuning.SLIP_SPEED * TICK)
    if goals[right.seat] - goals[left.seat] >= gap - 1e-9:
        return False
    middle = (goals[left.seat] + goals[right.seat]) / 2
    middle = min(max(middle, MIN_X + gap / 2), MAX_X - gap / 2)
    goals[left.seat], goals[right.seat] = middle - gap / 2, middle + gap / 2
    return True
