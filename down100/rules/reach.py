"""Where a hero can get to, and when. Pure, and derived from `tuning.py` alone.

Everything here is seen from the platforms, where the shaft stands still and the ceiling comes
down. A fall then takes a known number of ticks to each row, and the places that a hero can be at
are a few spans across the shaft: they widen as he steers, and each platform cuts its own out.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

from down100.rules import tuning
from down100.rules.heroes import HALF_FEET, MAX_X, MIN_X
from down100.rules.platforms import DRIFT, STEADY, THROW, Kind
from shared.physics.oneway import FORGIVENESS, REST_DEPTH
from shared.world import TICK

STRIDE = tuning.WALK_SPEED * TICK  # px a tick
GRIP = tuning.PLATFORM_WIDTH / 2 + HALF_FEET  # px from a platform's centre at which feet leave it
DEADLY_TOP = tuning.FIELD_HEIGHT - tuning.CEILING_REACH - tuning.HERO_SIZE  # to whoever is on it
HOLD = {Kind.SPRING: tuning.SPRING_HOLD, Kind.FLIP: tuning.FLIP_HOLD}  # ticks

_PULL = tuning.GRAVITY * TICK  # px/s gained each tick

Span = tuple[float, float]
Waypoint = tuple[float, float]
"""A row's top, and where to be when the feet pass it."""


class Slack(NamedTuple):
    """What a route must leave to spare."""

    margin: float  # px beside each platform passed, and on the one landed on
    pace: float  # the share of walking speed that steering may need


class Ledge(NamedTuple):
    top: float
    x: float
    kind: Kind


class Fall(NamedTuple):
    """The moment from which a hero is in the air and free to steer."""

    x: float
    feet: float
    rise: float  # px/s


class Departure(NamedTuple):
    side: int
    """The edge that he walks off, -1 or 1; or 0 if the platform itself lets him go."""
    ticks: int
    fall: Fall


@dataclass(slots=True)
class Landing:
    ledge: Ledge
    ticks: int
    spans: list[Span]
    passed: tuple[tuple[float, list[Span]], ...]
    """Each row on the way: its top, and the gaps in it that he can reach."""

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


def fall_ticks(drop: float, rise: float) -> int:
    """The tick on which feet that start at `rise` px/s come down to `drop` px below their start."""
    # A step moves before it pulls, so after n ticks they are n*rise - n(n-1)/2*pull ticks higher.
    b = rise / _PULL + 0.5
    return max(1, ceil(b + sqrt(max(0, b * b + 2 * drop / (_PULL * TICK)))))


# Just off an edge, feet are not yet far enough under the top to steer back beneath it.
_CLEARING = fall_ticks(FORGIVENESS - REST_DEPTH, -_PULL)
_CLEARED_DEPTH = REST_DEPTH + _PULL * TICK * _CLEARING * (_CLEARING + 1) / 2


def step_off(ledge: Ledge, x: float, side: int) -> Departure | None:
    """Walking from `x` off one edge; None if a wall is in the way."""
    off = ledge.x + side * (GRIP + STRIDE * 0.75)
    if not MIN_X <= off <= MAX_X:
        return None
    stride = STRIDE + side * DRIFT.get(ledge.kind, 0) * TICK
    ticks = int(max(0, GRIP + side * (ledge.x - x)) / stride) + 1
    return Departure(side, ticks + _CLEARING, _cleared(ledge, off))


def quickest_exit(ledge: Ledge, x: float) -> Departure:
    walks = (step_off(ledge, x, side) for side in (-1, 1))
    return min((walk for walk in walks if walk), key=lambda walk: walk.ticks)


def departures(ledge: Ledge, x: float, stood: int = 0) -> list[Departure]:
    """The ways to leave `ledge`, for a hero who has stood `stood` ticks and is now at `x`."""
    walks = [walk for side in (-1, 1) if (walk := step_off(ledge, x, side))]
    if ledge.kind in STEADY or ledge.kind is Kind.SPIKES:
        return walks
    held = max(0, HOLD[ledge.kind] - stood)
    if ledge.kind is Kind.SPRING:
        let_go = Departure(0, held, Fall(x, ledge.top - REST_DEPTH, THROW))
    else:
        let_go = Departure(0, held + 1 + _CLEARING, _cleared(ledge, x))
    return [*(walk for walk in walks if walk.ticks - _CLEARING <= held), let_go]


def landings(fall: Fall, ledges: Iterable[Ledge], slack: Slack) -> Iterator[Landing]:
    """Each of `ledges`, which run from the top down, that a fall can be steered onto."""
    x, feet, rise = fall
    peak = feet + (rise + _PULL / 2) ** 2 / (2 * tuning.GRAVITY) if rise > 0 else feet
    spans = [(x, x)]
    passed: tuple[tuple[float, list[Span]], ...] = ()
    stride, before = STRIDE * slack.pace, 0
    inner, outer = GRIP - slack.margin, GRIP + slack.margin
    for ledge in ledges:
        if ledge.top > peak + FORGIVENESS:
            continue
        ticks = fall_ticks(feet - ledge.top, rise)
        spans = _widened(spans, stride * (ticks - before))
        before = ticks
        if onto := _within(spans, ledge.x - inner, ledge.x + inner):
            yield Landing(ledge, ticks, onto, passed)
        spans = _outside(spans, ledge.x - outer, ledge.x + outer)
        if not spans:
            return
        passed += ((ledge.top, spans),)


def steer(x: float, goal: float, drift: float = 0) -> int:
    """The way to walk for one tick, to end it nearest `goal` on a floor moving at `drift` px/s."""
    short = goal - x - drift * TICK
    return (short > STRIDE / 2) - (short < -STRIDE / 2)


def next_waypoint(way: list[Waypoint], feet: float) -> float:
    """Where to steer for, with the feet at that height."""
    return next((x for top, x in way if feet >= top - FORGIVENESS), way[-1][1])


def _cleared(ledge: Ledge, x: float) -> Fall:
    return Fall(x, ledge.top - _CLEARED_DEPTH, -_PULL * (_CLEARING + 1))


def _widened(spans: list[Span], by: float) -> list[Span]:
    wide: list[Span] = []
    for low, high in spans:
        start = wide.pop()[0] if wide and low - by <= wide[-1][1] else max(MIN_X, low - by)
        wide.append((start, min(MAX_X, high + by)))
    return wide


def _within(spans: list[Span], start: float, end: float) -> list[Span]:
    if start > end:
        return []
    return [(max(lo, start), min(hi, end)) for lo, hi in spans if lo <= end and start <= hi]


def _outside(spans: list[Span], start: float, end: float) -> list[Span]:
    return _within(spans, MIN_X, start) + _within(spans, end, MAX_X)


def _nearest(spans: list[Span], x: float) -> float:
    return min((min(max(x, low), high) for low, high in spans), key=lambda near: abs(near - x))
