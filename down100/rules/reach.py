"""Where a hero can get to, and when. Pure, and derived from `tuning.py` and `kinds.py` alone.

Everything here is seen from the platforms, where the shaft stands still and the ceiling comes
down. A fall then takes a known number of ticks to each row, and the places that a hero can be at
are a few spans across the shaft: they widen as he steers, and each platform cuts its own out.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from math import ceil, inf, sqrt
from typing import NamedTuple

from msgspec import Struct

from down100.rules import tuning
from down100.rules.heroes import HALF_FEET, MAX_X, MIN_X, within_walls
from down100.rules.kinds import KINDS, Kind
from down100.rules.platforms import swing
from shared.physics.oneway import FORGIVENESS, REST_DEPTH
from shared.world import TICK

STRIDE = tuning.WALK_SPEED * TICK  # px a tick
GRIP = tuning.PLATFORM_WIDTH / 2 + HALF_FEET  # px from a platform's centre at which feet leave it
DEADLY_TOP = tuning.FIELD_HEIGHT - tuning.CEILING_REACH - tuning.HERO_SIZE  # to whoever is on it

_GLIDE = tuning.GLIDE_SPEED * TICK  # px a tick

Span = tuple[float, float]
Waypoint = tuple[float, float]
"""A row's top, and where to be when the feet pass it."""


class Slack(NamedTuple):
    """What a route must leave to spare."""

    margin: float  # px beside each platform passed, and on the one landed on
    pace: float  # the share of walking speed that steering may need
    overstep: int = 0  # ticks that he walks on past an edge, to be sure of being off it


class Ledge(Struct, frozen=True, gc=False):
    top: float
    x: float
    kind: Kind
    phase: int | None = None
    """A moving ledge's phase, if known. Otherwise `x` is its home, and it may be anywhere."""

    def later(self, ticks: int) -> "Ledge":
        if self.phase is None:
            return self
        travel, phase = KINDS[self.kind].travel, self.phase + ticks
        x = self.x - swing(travel, self.phase) + swing(travel, phase)
        return Ledge(self.top, x, self.kind, phase)


class Fall(Struct, frozen=True, gc=False):
    """The moment from which a hero is in the air and free to steer."""

    x: float
    feet: float
    rise: float  # px/s
    slide: int = 0  # px/s
    gravity: float = tuning.GRAVITY  # px/s²


class Departure(Struct, frozen=True, gc=False):
    side: int
    """The edge that he walks off, -1 or 1; or 0 if the platform itself lets him go."""
    ticks: int
    fall: Fall


class Landing(Struct, gc=False):
    ledge: Ledge
    """The ledge as it is when the hero lands."""
    ticks: int
    spans: list[Span]
    passed: tuple[tuple[float, list[Span]], ...]
    """Each row on the way: its top, and the gaps in it that the hero can reach."""

    def nearest(self, x: float) -> float:
        return _nearest(self.spans, x)

    def clear_of(self, x: float, berth: float) -> "Landing":
        """The same landing, kept `berth` px from `x` if it can be."""
        spans = _outside(self.spans, x - berth, x + berth)
        return Landing(self.ledge, self.ticks, spans or self.spans, self.passed)

    def waypoints(self, x: float) -> list[Waypoint]:
        """The way to land at `x`, from the top down."""
        points = [(self.ledge.top, x)]
        for top, gaps in reversed(self.passed):
            points.append((top, _nearest(gaps, points[-1][1])))
        return points[::-1]


def fall_ticks(drop: float, rise: float, gravity: float = tuning.GRAVITY) -> int:
    """The tick on which feet that start at `rise` px/s come down to `drop` px below their start."""
    # A step moves before it pulls, so after n ticks they are n*rise - n(n-1)/2*pull ticks higher.
    pull = gravity * TICK
    b = rise / pull + 0.5
    square = b * b + 2 * drop / (pull * TICK)
    ticks = ceil(b + sqrt(square) if square > 0 else b)
    return ticks if ticks > 1 else 1


@cache
def _clearing(gravity: float) -> int:
    """Ticks off an edge until the feet are far enough under the top to steer back beneath it."""
    return fall_ticks(FORGIVENESS - REST_DEPTH, -gravity * TICK, gravity)


def slide_distance(slide: int, ticks: int) -> float:
    """px that a slide carries a hero through the air."""
    ticks = min(ticks, -(-abs(slide) // tuning.AIR_DRAG))
    distance = (abs(slide) - tuning.AIR_DRAG * (ticks - 1) / 2) * ticks * TICK
    return distance if slide > 0 else -distance


def step_off(
    ledge: Ledge, x: float, side: int, overstep: int = 0, gravity: float = tuning.GRAVITY
) -> Departure | None:
    """Walking from `x` off one edge; None if a wall is in the way."""
    traits = KINDS[ledge.kind]
    grip = traits.width / 2 + HALF_FEET
    stride = STRIDE + side * traits.drift * TICK
    ticks = int(max(0, grip + side * (ledge.x - x)) / stride) + 1
    if traits.grip:
        ticks += int(tuning.WALK_SPEED / traits.grip / 2)  # lost in getting up to speed
    off = ledge.later(ticks).x + side * (grip + STRIDE * 0.75)
    if not MIN_X <= off <= MAX_X:
        return None
    airborne = _clearing(gravity) + overstep
    fall = _fallen(ledge, within_walls(off + side * overstep * STRIDE), airborne, gravity)
    return Departure(side, ticks + airborne, fall)


def quickest_exit(ledge: Ledge, x: float) -> Departure:
    """The faster way off a ledge. On a floor with no way off, the hero stays put."""
    left, right = step_off(ledge, x, -1), step_off(ledge, x, 1)
    if left and right:
        return right if right.ticks < left.ticks else left
    return left or right or Departure(0, 0, Fall(x, ledge.top, 0))


def departures(
    ledge: Ledge, x: float, stood: int = 0, overstep: int = 0, gravity: float = tuning.GRAVITY
) -> list[Departure]:
    """The ways to leave `ledge`, for a hero who has stood `stood` ticks and is now at `x`."""
    walks = [walk for side in (-1, 1) if (walk := step_off(ledge, x, side, overstep, gravity))]
    traits = KINDS[ledge.kind]
    if not traits.hold:
        return walks
    held, clearing = max(0, traits.hold - stood), _clearing(gravity)
    if traits.throw:
        thrown = Fall(x, ledge.top - REST_DEPTH, traits.throw, traits.fling, gravity)
        let_go = Departure(0, held, thrown)
    else:
        let_go = Departure(0, held + 1 + clearing, _fallen(ledge, x, clearing, gravity))
    return [*(walk for walk in walks if walk.ticks - clearing - overstep <= held), let_go]


def landings(
    fall: Fall, ledges: Iterable[Ledge], slack: Slack, after: int = 0
) -> Iterator[Landing]:
    """Each of `ledges`, which run from the top down, that a fall can be steered onto.

    The fall begins `after` ticks from the moment at which the ledges were seen.
    """
    x, feet, rise, slide, gravity = fall.x, fall.feet, fall.rise, fall.slide, fall.gravity
    lift = rise + gravity * TICK / 2
    peak = feet + lift * lift / (2 * gravity) if rise > 0 else feet
    spans = [(x, x)]
    passed: tuple[tuple[float, list[Span]], ...] = ()
    stride, before = STRIDE * slack.pace, 0
    for ledge in ledges:
        if ledge.top > peak + FORGIVENESS:
            continue
        traits = KINDS[ledge.kind]
        grip = traits.width / 2 + HALF_FEET
        margin = slack.margin + (traits.travel if ledge.phase is None else 0)
        # Whoever comes into the steam glides down onto the vent, so it is passed at both heights.
        tops = (min(peak, ledge.top + traits.steam), ledge.top) if traits.steam else (ledge.top,)
        for top in tops:
            ticks = fall_ticks(feet - top, rise, gravity)
            if slide:
                carried = slide_distance(slide, ticks) - slide_distance(slide, before)
                spans = [
                    (within_walls(lo + carried), within_walls(hi + carried)) for lo, hi in spans
                ]
            spans = _widened(spans, stride * (ticks - before))
            before = ticks
            if ledge.phase is not None:
                ledge = ledge.later(after + ticks)
            inner, outer = grip - margin, grip + margin
            if top == tops[0] and (onto := _within(spans, ledge.x - inner, ledge.x + inner)):
                glide = int((top - ledge.top) / _GLIDE)
                yield Landing(ledge, ticks + glide, onto, passed)
            spans = _outside(spans, ledge.x - outer, ledge.x + outer)
            if not spans:
                return
            passed += ((top, spans),)


def steer(x: float, goal: float, drift: float = 0) -> int:
    """The way to walk for one tick, to end it nearest `goal` on a floor moving at `drift` px/s."""
    short = goal - x - drift * TICK
    return (short > STRIDE / 2) - (short < -STRIDE / 2)


def next_waypoint(way: list[Waypoint], feet: float) -> Waypoint:
    """What to steer for, with the feet at that height."""
    return next((point for point in way if feet >= point[0] - FORGIVENESS), way[-1])


def _fallen(ledge: Ledge, x: float, ticks: int, gravity: float) -> Fall:
    pull = gravity * TICK
    depth = REST_DEPTH + pull * TICK * ticks * (ticks + 1) / 2
    return Fall(x, ledge.top - depth, -pull * (ticks + 1), 0, gravity)


def _widened(spans: list[Span], by: float) -> list[Span]:
    wide: list[Span] = []
    for low, high in spans:
        low, high = low - by, high + by
        if wide and low <= wide[-1][1]:
            low = wide.pop()[0]
        wide.append((low if low > MIN_X else MIN_X, high if high < MAX_X else MAX_X))
    return wide


def _within(spans: list[Span], start: float, end: float) -> list[Span]:
    parts = []
    for low, high in spans:  # `min`, `max` and a comprehension would double the cost
        if low <= end and start <= high and start <= end:
            parts.append((start if start > low else low, end if end < high else high))
    return parts


def _outside(spans: list[Span], start: float, end: float) -> list[Span]:
    return _within(spans, MIN_X, start) + _within(spans, end, MAX_X)


def _nearest(spans: list[Span], x: float) -> float:
    nearest, least = x, inf
    for low, high in spans:
        near = low if low > x else high if high < x else x
        if abs(near - x) < least:
            nearest, least = near, abs(near - x)
    return nearest
