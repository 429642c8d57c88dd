"""The bot's look-ahead: the best way down through the platforms that are on the screen.

Heights are those at the moment of planning; `ticks` say how much later something happens.
"""

from heapq import heappop, heappush
from itertools import count
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.kinds import KINDS, Traits
from down100.rules.observation import Observation, SeenHero, SeenPlatform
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
from down100.rules.things import ThingKind
from shared.world import TICK

ALL_HOPS = 99
CAREFUL = Slack(margin=4.5, pace=1.0)
DESPERATE = Slack(margin=2.0, pace=1.0)  # steering is only good to half a stride

# What a plan is worth, in px of depth.
_LIFE_WORTH = 120
_FIND_WORTH = 40  # of a gem or a pick-up
_CRATE_FINDS = 6  # how many of those a crate is worth
# What follows the last platform is out of sight, so one that he cannot wait on is a risk.
_THROWN_COST = 200
_DROPPED_COST = 800
_HURRIED_COST = 150
_BRIEF_HOLD = 20  # ticks
_HEAT_MARGIN = 4  # ticks
_SHOVE_TICKS = 30  # lost in pushing past the other hero, who would rather not be pushed
_LEAST_SPARE = 6  # px under the ceiling's reach


class Plan(Struct, frozen=True, gc=False):
    first: Departure
    landing: Landing | None = None
    aim: float = 0
    life: int = 0
    """What is left at the end."""
    hops: int = 0
    ends_steady: bool = False
    spare: float = inf
    """px that the shaft could rise first, with the plan still clear of the ceiling."""
    finds: int = 0
    worth: float = -inf

    @property
    def way(self) -> list[Waypoint]:
        return self.landing.waypoints(self.aim) if self.landing else []


def ledge_of(platform: SeenPlatform) -> Ledge:
    return Ledge(platform.top, platform.x, platform.kind, platform.phase)


def is_restful(traits: Traits) -> bool:
    """Whether a hero can wait on such a platform unharmed."""
    return not (traits.hold or traits.damage or traits.burn)


def ticks_until_hot(beat: int) -> int:
    return (tuning.HOT_FROM - beat) % tuning.BEAT


def best_plan(
    seen: Observation, me: SeenHero, under: Ledge | None, slack: Slack, foresight: int = ALL_HOPS
) -> Plan | None:
    """Picks a plan, looking at most `foresight` hops ahead."""
    search, gravity = _Search(seen, slack, foresight), seen.climate.gravity
    if under:
        worn = next(p.timer - 1 for p in seen.platforms if p.id == me.on)
        stood = max(me.stood, worn) if KINDS[under.kind].breaks else me.stood
        for departure in departures(under, me.x, stood, slack.overstep, gravity):
            turning = _ticks_to_turn(me, under, departure.side) if seen.climate.floors else 0
            search.leave(under, departure, turning, Plan(departure, life=me.life), me.x)
    else:
        falling = Departure(0, 0, Fall(me.x, me.feet, me.rise, me.slide, gravity))
        search.leave(None, falling, 0, Plan(falling, life=me.life), me.x)
    return search.run()


def _ticks_to_turn(me: SeenHero, under: Ledge, side: int) -> int:
    """What a slide on ice adds to the way off one side. It is counted only where all is ice."""
    grip, away = KINDS[under.kind].grip, -side * me.slide
    return (3 * away if away > 0 else away) // (2 * grip) if grip else 0


class _Search:
    """Dijkstra's, over the ways to leave a platform: most life first, then soonest."""

    def __init__(self, seen: Observation, slack: Slack, foresight: int) -> None:
        self._ledges = [ledge_of(p) for p in seen.platforms if not p.is_open]
        tops = {p.id: p.top for p in seen.platforms} if seen.things else {}
        things = [(tops.get(t.over), t) for t in seen.things]
        self._finds = {top: t for top, t in things if t.kind is not ThingKind.ICICLE}
        self._under_icicles = {top for top, t in things if t.kind is ThingKind.ICICLE}
        climate = seen.climate
        self._gravity, self._heal = climate.gravity, climate.landing_heal
        if climate.wind:
            slack = slack._replace(pace=slack.pace * climate.steering)
        self._beat, self._foresight = seen.beat, foresight
        self._other, self._slack, self._climb = seen.other, slack, seen.speed * TICK
        self._queue: list[tuple[int, int, int, Ledge | None, Departure, Plan]] = []
        self._order = count()
        self._best: Plan | None = None

    def leave(
        self, ledge: Ledge | None, departure: Departure, ticks: int, plan: Plan, x: float
    ) -> None:
        landed, ticks = ticks, ticks + departure.ticks
        if ledge:
            if self._other_in_the_way(ledge, x, departure.side):
                ticks += _SHOVE_TICKS
            spare = self._spare(ledge, departure, ticks)
            if spare < _LEAST_SPARE and plan.hops:
                return
            life = plan.life - (tuning.CEILING_DAMAGE if spare < 0 else 0)
            if (burn := KINDS[ledge.kind].burn) and self._heats_up(landed, ticks):
                life -= burn
            plan = replace(plan, spare=min(plan.spare, spare), life=life)
        heappush(self._queue, (-plan.life, ticks, next(self._order), ledge, departure, plan))

    def run(self) -> Plan | None:
        tried = set()
        while self._queue:
            _life, ticks, _order, ledge, departure, plan = heappop(self._queue)
            way = (ledge.top if ledge else None, departure.side)
            if way not in tried:
                tried.add(way)
                for landing in landings(departure.fall, self._ledges, self._slack, ticks):
                    self._land(landing, ticks + landing.ticks, plan)
        return self._best

    def _land(self, landing: Landing, ticks: int, plan: Plan) -> None:
        ledge, other = landing.ledge, self._other
        if other and not plan.hops and 0 <= other.feet + 1 - ledge.top < tuning.ROW_GAP:
            landing = landing.clear_of(other.x, tuning.HERO_SIZE)
        traits = KINDS[ledge.kind]
        damage = traits.damage or (traits.burn if traits.burn and self._is_hot(ticks) else 0)
        life = min(tuning.MAX_LIFE, plan.life + (-damage or self._heal))
        restful = is_restful(traits) and ledge.top not in self._under_icicles
        find = self._finds.get(ledge.top)

        def landed_at(x: float) -> Plan:
            first, aim = (plan.landing, plan.aim) if plan.hops else (landing, x)
            finds = plan.finds
            if find and abs(x - find.x) < tuning.FEET_WIDTH:
                finds += _CRATE_FINDS if find.kind is ThingKind.CRATE else 1
            return Plan(plan.first, first, aim, life, plan.hops + 1, restful, plan.spare, finds)

        middle = landing.nearest(ledge.x)
        self._consider_ending(ledge, middle, ticks, landed_at(middle))
        if life <= 0 or plan.hops + 1 >= self._foresight or ledge.top == self._ledges[-1].top:
            return
        # Landing near the edge that he will leave by saves time, but not on ice or beside a find.
        edge = GRIP - 2 * max(CAREFUL.margin, self._slack.margin)
        aside = 0 if traits.grip or find is not None else edge
        for side in (-1, 1):
            x = landing.nearest(ledge.x + side * aside)
            for departure in departures(ledge, x, 0, self._slack.overstep, self._gravity):
                if departure.side != -side:
                    self.leave(ledge, departure, ticks, landed_at(x), x)

    def _consider_ending(self, ledge: Ledge, x: float, ticks: int, plan: Plan) -> None:
        # What lies beyond is unknown, so either way off may turn out to be the one he needs.
        ways = departures(ledge, x, gravity=self._gravity)
        spares = [self._spare(ledge, way, ticks + way.ticks) for way in ways]
        life = plan.life - (tuning.CEILING_DAMAGE if max(spares, default=0) < 0 else 0)
        cost = 0 if plan.ends_steady else _ending_cost(KINDS[ledge.kind])
        worth = life * _LIFE_WORTH + plan.finds * _FIND_WORTH - cost - ledge.top - ticks
        if not self._best or worth > self._best.worth:
            self._best = replace(plan, life=life, spare=min([plan.spare, *spares]), worth=worth)

    def _is_hot(self, ticks: int) -> bool:
        return (self._beat + ticks - _HEAT_MARGIN) % tuning.BEAT >= tuning.HOT_FROM - _HEAT_MARGIN

    def _heats_up(self, landed: int, gone: int) -> bool:
        return ticks_until_hot(self._beat + landed + 1) < gone - landed + _HEAT_MARGIN

    def _spare(self, ledge: Ledge, departure: Departure, ticks: int) -> float:
        """px between his head and the ceiling's reach, at the closest, on leaving at `ticks`."""
        highest = ledge.top + ticks * self._climb
        if departure.fall.rise > 0:
            rising = fall_ticks(0, departure.fall.rise, self._gravity) * 0.7
            highest += (
                tuning.SPRING_HEIGHT * (tuning.GRAVITY / self._gravity) + rising * self._climb
            )
        else:
            # He keeps the platform's speed, so he goes on rising until gravity has taken it away.
            speed = self._climb / TICK
            highest += speed * speed / (2 * self._gravity)
        return DEADLY_TOP - highest

    def _other_in_the_way(self, ledge: Ledge, x: float, side: int) -> bool:
        other = self._other
        return bool(
            other
            and abs(other.feet - ledge.top) < 1
            and 0 < side * (other.x - x) < side * (ledge.x - x) + GRIP + tuning.HERO_SIZE
        )


def _ending_cost(traits: Traits) -> int:
    if traits.throw:
        return _THROWN_COST
    if traits.opens:
        return _DROPPED_COST if traits.hold < _BRIEF_HOLD else _DROPPED_COST // 2
    return 0 if traits.damage else _HURRIED_COST
