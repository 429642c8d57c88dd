"""A player who sees only the screen, and has only the two keys.

He stays high for as long as he can afford to, since that is where most of the shaft is in sight,
and sets off once he knows that the next platform is not a dead end.
"""

from math import inf

from msgspec.structs import replace

from down100.bot.planner import CAREFUL, DESPERATE, Plan, best_plan
from down100.rules import tuning
from down100.rules.heroes import within_walls
from down100.rules.observation import Observation, SeenHero
from down100.rules.platforms import DRIFT
from down100.rules.reach import (
    DEADLY_TOP,
    GRIP,
    HOLD,
    Ledge,
    Waypoint,
    next_waypoint,
    quickest_exit,
    steer,
)
from shared.commands import IDLE, Command, Direction
from shared.world import TICK

WALK = {-1: Command(Direction.LEFT), 0: IDLE, 1: Command(Direction.RIGHT)}

_SECOND_THOUGHTS = 6  # ticks between looks around, while he waits or has company
_PATIENCE = 60  # px of scroll that he keeps in hand, waiting for a better way than a harmless one
_LAST_MOMENT = 28  # px, likewise, when every way that he can see hurts
_DITHER_COST = 3  # of a plan's worth, for each px of walking on the other's head
_HOPELESS = -10_000
_ELBOW_ROOM = tuning.HERO_SIZE + 4  # px between centres


class ShaftBot:
    def __init__(self) -> None:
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
        self._age += 1
        under = next((Ledge(p.top, p.x, p.kind) for p in seen.platforms if p.id == me.on), None)
        if me.on is not None and not under and seen.other:
            if self._situation or not self._side or self._age >= _SECOND_THOUGHTS:
                self._side, self._age = _off_his_head(seen, me, seen.other), 0
            self._situation, self._plan = None, None
            return WALK[self._side]
        self._risen += seen.speed * TICK
        self._look_around(seen, me, under)
        if under and self._side:
            return WALK[self._side]
        if under and self._side is None:
            return WALK[
                steer(me.x, _waiting_place(me, under, seen.other), DRIFT.get(under.kind, 0))
            ]
        if under:
            return IDLE  # The spring or the flip floor is about to let him go.
        return WALK[
            steer(me.x, next_waypoint(self._way, me.feet - self._risen) if self._way else me.x)
        ]

    def _look_around(self, seen: Observation, me: SeenHero, under: Ledge | None) -> None:
        before, self._situation = self._situation, (me.on, me.life, seen.platforms[-1].id)
        restless = seen.other or (under and self._side is None)
        due = restless and self._age >= _SECOND_THOUGHTS
        just_left = before and self._plan and me.on is None and before[1:] == self._situation[1:]
        if (before == self._situation or just_left) and not due:
            return
        plan = best_plan(seen, me, under, CAREFUL)
        if not under:
            if _safety(plan) < (me.life, True):
                plan = max(plan, best_plan(seen, me, None, DESPERATE), key=_safety)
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
            self._side = leap.side if spare < _LAST_MOMENT else None
            return
        if plan.first.side:
            self._way.insert(0, (under.top, plan.first.fall.x))
        harmless = plan.life >= me.life and plan.ends_steady
        sure = harmless and plan.hops > 1
        late = plan.spare < (_PATIENCE if harmless else _LAST_MOMENT)
        self._side = plan.first.side if sure or late or under.kind in HOLD else None


def _safety(plan: Plan | None) -> tuple[int, bool]:
    return (plan.life, plan.ends_steady) if plan else (-tuning.MAX_LIFE, False)


def _off_his_head(seen: Observation, me: SeenHero, other: SeenHero) -> int:
    """The shoulder to slip off: the one with the better way down, counting the walk to it."""

    def worth(side: int) -> float:
        x = other.x + side * tuning.HERO_SIZE
        if within_walls(x) != x:
            return -inf
        plan = best_plan(seen, replace(me, x=x), None, CAREFUL)
        return (plan.worth if plan else _HOPELESS) - _DITHER_COST * abs(x - me.x)

    return max((-1, 1), key=worth)


def _waiting_place(me: SeenHero, ledge: Ledge, other: SeenHero | None) -> float:
    """The middle, from which either edge is near; or as near it as the other hero leaves free."""
    if not other or other.on != me.on:
        return ledge.x
    side = 1 if me.x > other.x else -1
    room = min(GRIP - tuning.FEET_WIDTH / 2, side * (other.x - ledge.x) + _ELBOW_ROOM)
    return ledge.x + side * max(0, room)
