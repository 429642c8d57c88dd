"""A player who sees only the screen, and has only the two keys.

He stays high for as long as he can afford to, since that is where most of the shaft is in sight,
and sets off once he knows that the next platform is not a dead end.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from down100.bot.planner import (
    ALL_HOPS,
    CAREFUL,
    DESPERATE,
    Plan,
    best_plan,
    ledge_of,
    ticks_until_hot,
)
from down100.rules import tuning
from down100.rules.heroes import within_walls
from down100.rules.kinds import KINDS
from down100.rules.observation import Observation, SeenHero, SeenPlatform
from down100.rules.reach import (
    DEADLY_TOP,
    GRIP,
    Ledge,
    Slack,
    Waypoint,
    fall_ticks,
    next_waypoint,
    quickest_exit,
    slide_distance,
    steer,
)
from down100.rules.things import ThingKind
from shared.commands import IDLE, Command, Direction
from shared.world import TICK

WALK = {-1: Command(Direction.LEFT), 0: IDLE, 1: Command(Direction.RIGHT)}

_DITHER_COST = 3  # of a plan's worth, for each px of walking on the other's head
_HOPELESS = -10_000
_ELBOW_ROOM = tuning.HERO_SIZE + 4  # px between centres
_PRESSED_TOP = 190  # px: above it, he will take a narrower way than he would like
_CRUMBLE_NOTICE = 6  # ticks that he keeps in hand on a floor that will give way
_HEAT_NOTICE = 55  # ticks before a plate is hot at which he must be on his way


class Manner(NamedTuple):
    slacks: Sequence[Slack]
    """He tries them in turn, and the last only when he is already falling."""
    second_thoughts: int
    """Ticks between looks around, while he waits or has company."""
    patience: float
    """px of scroll that he keeps in hand, waiting for a better way than a harmless one."""
    last_moment: float
    """px, likewise, when every way that he can see hurts."""
    ease: float = 0
    """px from his waiting place within which he does not trouble to move."""
    foresight: int = ALL_HOPS
    """Hops that he thinks ahead."""


EXACT = Manner((CAREFUL, DESPERATE), second_thoughts=6, patience=60, last_moment=28)


class ShaftBot:
    def __init__(self, manner: Manner = EXACT) -> None:
        self._manner = manner
        self._situation: tuple[int | None, int, int] | None = None
        self._age = 0
        self._risen = 0.0  # px since the plan was made
        self._plan: Plan | None = None
        self._way: list[Waypoint] = []
        self._side: int | None = None  # None while he waits

    def think(self, observation: Observation) -> Command:
        seen, me = observation, observation.me
        if not me or not seen.platforms:
            return IDLE
        if me.stun:
            self.forget()
            return IDLE
        self._age += 1
        under = next((ledge_of(p) for p in seen.platforms if p.id == me.on), None)
        return self.decide(seen, me, under)

    def decide(self, seen: Observation, me: SeenHero, under: Ledge | None) -> Command:
        """The command for a hero who is free to move. A variant's bot adds its own moves here."""
        return WALK[self._choose_way(seen, me, under)]

    @property
    def is_waiting(self) -> bool:
        """The bot has not yet chosen an edge to leave its platform by."""
        return self._side is None

    @property
    def is_lost(self) -> bool:
        """The bot knows of no platform that it can reach."""
        return self._plan is None

    def forget(self) -> None:
        """Drops its plan, and makes another at the next chance."""
        self._situation = self._plan = None

    def last_drop(self, seen: Observation, me: SeenHero) -> SeenPlatform | None:
        """The platform that it is falling to, once no other row is left to steer past."""
        if not (self._way and self._plan):
            return None
        top, _x = point = next_waypoint(self._way, me.feet - self._risen)
        level = (p for p in seen.platforms if abs(p.top - self._risen - top) < tuning.ROW_GAP / 2)
        return next(level, None) if point is self._way[-1] else None

    def _choose_way(self, seen: Observation, me: SeenHero, under: Ledge | None) -> int:
        if me.on is not None and not under and seen.other:
            if self._situation or not self._side or self._age >= self._manner.second_thoughts:
                carrier = next((other for other in seen.others if other.seat == me.on), seen.other)
                self._side, self._age = _off_his_head(seen, me, carrier, self._manner), 0
            self._situation, self._plan = None, None
            return self._side
        if me.chute_open:
            self.forget()
            return steer(me.x, _under_the_chute(seen, me))
        self._risen += seen.speed * TICK
        self._look_around(seen, me, under)
        if not under:
            return self._steer_down(seen, me)
        if self._side is not None:
            return self._side  # If it is 0, the floor is about to throw or drop him.
        traits = KINDS[under.kind]
        skid = me.slide * abs(me.slide) * TICK / (2 * traits.grip) if traits.grip else 0
        place = _waiting_place(seen, me, under)
        if abs(me.x + skid - place) < self._manner.ease:
            return 0
        return steer(me.x + skid, place, traits.drift)

    def _steer_down(self, seen: Observation, me: SeenHero) -> int:
        if not self._way:
            return 0
        feet = me.feet - self._risen
        top, x = next_waypoint(self._way, feet)
        carried = 0.0
        if me.slide:
            carried = slide_distance(
                me.slide, fall_ticks(feet - top, me.rise, seen.climate.gravity)
            )
        return steer(me.x + carried, x, seen.wind)

    def _look_around(self, seen: Observation, me: SeenHero, under: Ledge | None) -> None:
        before, self._situation = self._situation, (me.on, me.life, seen.platforms[-1].id)
        restless = seen.other or (under and self._side is None)
        due = restless and self._age >= self._manner.second_thoughts
        just_left = before and self._plan and me.on is None and before[1:] == self._situation[1:]
        if (before == self._situation or just_left) and not due:
            return
        slacks, foresight = self._manner.slacks, self._manner.foresight
        plan = best_plan(seen, me, under, slacks[0], foresight)
        if not under or under.top > _PRESSED_TOP or _must_leave(seen, me, under):
            for slack in slacks[1 : -1 if under else None]:
                if _safety(plan) < (me.life, True):
                    plan = max(plan, best_plan(seen, me, under, slack, foresight), key=_safety)
        if not under:
            # A margin can be used up on the way down, so a plan that still holds may not be found.
            on_course = before and before[1] == me.life and not seen.other
            if on_course and _safety(plan) < _safety(self._plan):
                return
        self._adopt(plan, seen, me, under)

    def _adopt(
        self, plan: Plan | None, seen: Observation, me: SeenHero, under: Ledge | None
    ) -> None:
        self._plan, self._age, self._risen = plan, 0, 0.0
        self._way = plan.way if plan else []
        if not under:
            return
        if not plan:
            leap = quickest_exit(under, me.x)
            spare = DEADLY_TOP - under.top - leap.ticks * seen.speed * TICK
            self._side = leap.side if spare < self._manner.last_moment else None
            return
        if plan.first.side:
            self._way.insert(0, (under.top, plan.first.fall.x))
        harmless = plan.life >= me.life and plan.ends_steady
        sure = harmless and plan.hops >= min(2, self._manner.foresight)
        late = plan.spare < (self._manner.patience if harmless else self._manner.last_moment)
        hurried = KINDS[under.kind].hold or (_must_leave(seen, me, under) and plan.life >= me.life)
        if KINDS[under.kind].breaks and not (harmless or _must_leave(seen, me, under)):
            hurried = False
        self._side = plan.first.side if sure or late or hurried or not seen.speed else None


def _must_leave(seen: Observation, me: SeenHero, under: Ledge) -> bool:
    """His footing is about to turn on him."""
    traits = KINDS[under.kind]
    if traits.hold:
        walk = quickest_exit(under, me.x).ticks
        return traits.hold - me.stood < walk + _CRUMBLE_NOTICE
    if traits.burn:
        return ticks_until_hot(seen.beat) < _HEAT_NOTICE
    return _icicle_over(seen, me) is not None


def _icicle_over(seen: Observation, me: SeenHero) -> float | None:
    return next((t.x for t in seen.things if t.over == me.on and t.kind is ThingKind.ICICLE), None)


def _under_the_chute(seen: Observation, me: SeenHero) -> float:
    """The x of the first harmless platform that will come up to meet the hero."""
    below = (p for p in seen.platforms if p.top <= me.feet and not KINDS[p.kind].damage)
    return next((p.x for p in below), tuning.FIELD_WIDTH / 2)


def _safety(plan: Plan | None) -> tuple[int, bool]:
    return (plan.life, plan.ends_steady) if plan else (-tuning.MAX_LIFE, False)


def _off_his_head(seen: Observation, me: SeenHero, other: SeenHero, manner: Manner) -> int:
    """The shoulder to slip off: the one with the better way down, counting the walk to it."""

    def worth(side: int) -> float:
        x = other.x + side * tuning.HERO_SIZE
        if within_walls(x) != x:
            return -inf
        plan = best_plan(seen, replace(me, x=x), None, CAREFUL, manner.foresight)
        return (plan.worth if plan else _HOPELESS) - _DITHER_COST * abs(x - me.x)

    return max((-1, 1), key=worth)


def _waiting_place(seen: Observation, me: SeenHero, ledge: Ledge) -> float:
    """The middle, from which either edge is near; or as near it as is free and safe."""
    if (icicle := _icicle_over(seen, me)) is not None:
        return icicle + (
            _ELBOW_ROOM if icicle < ledge.x or icicle == ledge.x < me.x else -_ELBOW_ROOM
        )
    other = seen.other
    if not other or other.on != me.on:
        return ledge.x
    side = 1 if me.x > other.x else -1
    room = min(GRIP - tuning.FEET_WIDTH / 2, side * (other.x - ledge.x) + _ELBOW_ROOM)
    return ledge.x + side * max(0, room)
