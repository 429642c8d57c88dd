"""The bot's look-ahead: the best way down through the platforms that are on the screen.

Heights are those at the moment of planning; `ticks` say how much later something happens.
"""

from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from down100.rules import tuning
from down100.rules.observation import Observation, SeenHero
from down100.rules.platforms import STEADY, Kind
from down100.rules.reach import (
    DEADLY_TOP,
    GRIP,
    Departure,
    Fall,
    Landing,
    Ledge,
    Slack,
    Waypoint,
    departures,
    fall_ticks,
    landings,
)
from shared.world import TICK

CAREFUL = Slack(margin=4.5, pace=1.0)
DESPERATE = Slack(margin=2.0, pace=1.0)  # steering is only good to half a stride

# What a plan is worth, in px of depth.
_LIFE_WORTH = 120
_ENDING_COST = {Kind.SPRING: 200, Kind.FLIP: 800}  # what follows them is out of sight
_SHOVE_TICKS = 30  # lost in pushing past the other hero, who would rather not be pushed
_LEAST_SPARE = 6  # px under the ceiling's reach


class Plan(NamedTuple):
    first: Departure
    landing: Landing | None = None
    aim: float = 0
    life: int = 0
    """What is left at the end."""
    hops: int = 0
    ends_steady: bool = False
    spare: float = inf
    """px that the shaft could rise first, with the plan still clear of the ceiling."""
    worth: float = -inf

    @property
    def way(self) -> list[Waypoint]:
        return self.landing.waypoints(self.aim) if self.landing else []


def best_plan(seen: Observation, me: SeenHero, under: Ledge | None, slack: Slack) -> Plan | None:
    search = _Search(seen, slack)
    if under:
        for departure in departures(under, me.x, me.stood):
            search.leave(under, departure, 0, Plan(departure, life=me.life), me.x)
    else:
        falling = Departure(0, 0, Fall(me.x, me.feet, me.rise))
        search.leave(None, falling, 0, Plan(falling, life=me.life), me.x)
    return search.run()


class _Search:
    """Dijkstra's, over the ways to leave a platform: most life first, then soonest."""

    def __init__(self, seen: Observation, slack: Slack) -> None:
        self._ledges = [Ledge(p.top, p.x, p.kind) for p in seen.platforms if not p.is_open]
        self._other, self._slack, self._climb = seen.other, slack, seen.speed * TICK
        self._queue: list[tuple[int, int, int, Ledge | None, Departure, Plan]] = []
        self._order = count()
        self._best: Plan | None = None

    def leave(
        self, ledge: Ledge | None, departure: Departure, ticks: int, plan: Plan, x: float
    ) -> None:
        ticks += departure.ticks
        if ledge:
            if self._other_in_the_way(ledge, x, departure.side):
                ticks += _SHOVE_TICKS
            spare = self._spare(ledge, departure, ticks)
            if spare < _LEAST_SPARE and plan.hops:
                return
            life = plan.life - (tuning.CEILING_DAMAGE if spare < 0 else 0)
            plan = plan._replace(spare=min(plan.spare, spare), life=life)
        heappush(self._queue, (-plan.life, ticks, next(self._order), ledge, departure, plan))

    def run(self) -> Plan | None:
        tried = set()
        while self._queue:
            _life, ticks, _order, ledge, departure, plan = heappop(self._queue)
            if (ledge, departure.side) not in tried:
                tried.add((ledge, departure.side))
                for landing in landings(departure.fall, self._ledges, self._slack):
                    self._land(landing, ticks + landing.ticks, plan)
        return self._best

    def _land(self, landing: Landing, ticks: int, plan: Plan) -> None:
        ledge, other = landing.ledge, self._other
        if other and not plan.hops and 0 <= other.feet + 1 - ledge.top < tuning.ROW_GAP:
            landing = landing.clear_of(other.x, tuning.HERO_SIZE)
        change = -tuning.SPIKE_DAMAGE if ledge.kind is Kind.SPIKES else tuning.LANDING_HEAL
        life = min(tuning.MAX_LIFE, plan.life + change)

        def landed_at(x: float) -> Plan:
            first_landing, aim = (plan.landing, plan.aim) if plan.hops else (landing, x)
            steady = ledge.kind in STEADY
            return Plan(plan.first, first_landing, aim, life, plan.hops + 1, steady, plan.spare)

        middle = landing.nearest(ledge.x)
        self._consider_ending(ledge, middle, ticks, landed_at(middle))
        if life <= 0 or ledge is self._ledges[-1]:
            return
        for side in (-1, 1):
            x = landing.nearest(ledge.x + side * (GRIP - 2 * CAREFUL.margin))
            for departure in departures(ledge, x):
                if departure.side != -side:
                    self.leave(ledge, departure, ticks, landed_at(x), x)

    def _consider_ending(self, ledge: Ledge, x: float, ticks: int, plan: Plan) -> None:
        # What lies beyond is unknown, so either way off may turn out to be the one he needs.
        spares = [self._spare(ledge, way, ticks + way.ticks) for way in departures(ledge, x)]
        life = plan.life - (tuning.CEILING_DAMAGE if max(spares) < 0 else 0)
        worth = life * _LIFE_WORTH - _ENDING_COST.get(ledge.kind, 0) - ledge.top - ticks
        if not self._best or worth > self._best.worth:
            self._best = plan._replace(life=life, spare=min(plan.spare, *spares), worth=worth)

    def _spare(self, ledge: Ledge, departure: Departure, ticks: int) -> float:
        """px between his head and the ceiling's reach, at the closest, on leaving at `ticks`."""
        highest = ledge.top + ticks * self._climb
        if departure.fall.rise > 0:
            rising = fall_ticks(0, departure.fall.rise) * 0.7
            highest += tuning.SPRING_HEIGHT + rising * self._climb
        else:
            # He keeps the platform's speed, so he goes on rising until gravity has taken it away.
            highest += (self._climb / TICK) ** 2 / (2 * tuning.GRAVITY)
        return DEADLY_TOP - highest

    def _other_in_the_way(self, ledge: Ledge, x: float, side: int) -> bool:
        other = self._other
        return bool(
            other
            and abs(other.feet - ledge.top) < 1
            and 0 < side * (other.x - x) < side * (ledge.x - x) + GRIP + tuning.HERO_SIZE
        )
