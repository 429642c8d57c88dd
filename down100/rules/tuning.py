"""The figures that all of Down 100's variants share. Pixels, seconds and ticks; y is up.

They are NS-SHAFT's, converted from its 25 Hz tick, except where a comment says "ours".
"""

from typing import Generic, NamedTuple, TypeVar

from shared.world import TICK_RATE, Difficulty

T = TypeVar("T")
Figures = tuple[tuple[str, object], ...]


class Graded(NamedTuple, Generic[T]):
    """A figure that depends on the difficulty."""

    easy: T
    normal: T
    hard: T

    def on(self, difficulty: Difficulty) -> T:
        value: T = getattr(self, difficulty)
        return value


def _figures_so_far() -> Figures:
    """Gathers the constants above the call, so that none can be left out of a rules version."""
    named = sorted(item for item in globals().items() if item[0].isupper())
    return tuple(item for item in named if isinstance(item[1], int | float | Graded))


FIELD_WIDTH = 384  # px between the walls
FIELD_HEIGHT = 352  # px
CEILING_DEPTH = 16  # px of spikes, as drawn
CEILING_REACH = 4  # px from the top, within which a head is hit

HERO_SIZE = 32  # px, both ways
FEET_WIDTH = 24  # px
START_GAP = 40  # px between the centres of two heroes

PLATFORM_WIDTH = 96  # px
PLATFORM_HEIGHT = 16  # px
ROW_GAP = 48  # px from one top to the next
COLUMNS = 19
COLUMN_GAP = 16  # px
START_ROW = 6  # the rows before it fill the screen above the heroes
START_TOP = 16  # px: the top of that row on the first tick

GOAL_FLOOR = 100
FLOORS_PER_ZONE = 20  # ours

GRAVITY = 1250.0  # px/s², relative to the platforms
WALK_SPEED = 200.0  # px/s
BELT_SPEED = 100.0  # px/s
SLIP_SPEED = 240.0  # px/s; ours: how fast two heroes who overlap slide apart

SPRING_HOLD = round(0.080 * TICK_RATE)  # ticks
SPRING_HEIGHT = 40.0  # px above the moving platform; ours, it was 38
SPRING_SETTLE = round(0.300 * TICK_RATE)  # ticks of wobble after a throw, for the eye alone
FLIP_HOLD = round(0.120 * TICK_RATE)  # ticks
FLIP_OPEN = round(0.600 * TICK_RATE)  # ticks

MAX_LIFE = 12
LANDING_HEAL = 1
SPIKE_DAMAGE = 5
CEILING_DAMAGE = 5
BLINK = round(0.640 * TICK_RATE)  # ticks; it does not protect

# Ours: the slack that the fair layout's route leaves a person.
FAIR_REACTION = Graded(21, 15, 12)  # ticks
FAIR_MARGIN = 8.0  # px to spare beside every platform passed, and on every one landed on
FAIR_PACE = 0.85  # the share of walking speed that steering in the air may need
FAIR_HEADROOM = 12.0  # px between a head and the ceiling's reach
FAIR_LONGEST_HOP = 4  # rows

RESCUE_TOP = 96  # px; ours: a hero is put back on the steady floor nearest this height
RESCUE_STUN = 20  # ticks in which a key that is still held cannot walk the hero off it

BASIC_FIGURES = _figures_so_far()
"""For the tuning of a variant that has the original game's platforms alone."""

# The zones' platforms and hazards: all ours. Sliding speeds are whole, so that they come to rest.
LAMP_RADIUS = 96  # px that a helmet lights in the dark, for the eye alone

CART_TRAVEL = 48  # px to either side of its home
CART_SPEED = 60  # px/s
PLANK_HOLD = round(0.750 * TICK_RATE)  # ticks
PLANK_FALL = round(0.500 * TICK_RATE)  # ticks in which its pieces drop, for the eye alone
MUSHROOM_HEIGHT = 24.0  # px above the moving platform
MUSHROOM_FLING = 300  # px/s sideways
MUSHROOM_ROOM = 3  # columns, at least, between one and the wall that it throws toward
ICE_GRIP = 12  # px/s that a held key adds in a tick
ICE_DRAG = 1  # px/s lost in a tick with no key held
GROUND_DRAG = 20  # px/s that a slide loses in a tick, on any other floor
AIR_DRAG = 7  # px/s, likewise
BEAT = 150  # ticks in which the plates go through cold, warm and hot
WARM_FROM = 78  # ticks into the beat
HOT_FROM = 114
HEAT_DAMAGE = 4
STEAM_HEIGHT = 44  # px over a vent; less than ROW_GAP, so that it stays in its own row
GLIDE_SPEED = 75.0  # px/s, the fastest fall through steam

ICICLE_SHIVER = 40  # ticks
ICICLE_ROWS = 2  # from the platform that it hangs under to the one that it falls on
ICICLE_DAMAGE = 3
HOVER = 18  # px from a row's top to the centre of a gem or pick-up
CHUTE_SINK = 0.5  # of the scroll's speed, so that the shaft brings the hero back into sight
NET_DAMAGE = 4

ALL_FIGURES = _figures_so_far()
"""For the tuning of a variant that deals the zones' platforms too."""
