"""Bots with a person's limits: they see late, decide now and then, and mistime their keys.

These limits are the yardstick for difficulty. Tune a game against them, never them against a game.
"""

from collections import deque
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from shared.commands import IDLE, Command, Direction
from shared.rules.rng import Rng
from shared.text.i18n import N_

T = TypeVar("T")


class Skill(StrEnum):
    NOVICE = "novice"
    CASUAL = "casual"
    EXPERT = "expert"


SKILL_NAMES = {
    Skill.NOVICE: N_("Novice"),
    Skill.CASUAL: N_("Casual"),
    Skill.EXPERT: N_("Expert"),
}


class Limits(NamedTuple):
    lag: int  # ticks by which it sees the world late
    period: int  # ticks from one decision to the next
    error: int  # ticks: the standard deviation of each key's timing


LIMITS = {
    Skill.NOVICE: Limits(lag=18, period=15, error=4),
    Skill.CASUAL: Limits(lag=15, period=12, error=3),
}
"""The expert has none."""


class Planner(Protocol):
    def plan(self, seen: Any, since: Sequence[Command], ticks: int) -> Sequence[Command]:
        """What it means to press on each of the next `ticks` ticks.

        `seen` is an old observation, and `since` what it meant to press on each tick from then on.
        """


class LimitedBot:
    """Plays a planner's wishes as a person's hands would."""

    def __init__(self, planner: Planner, limits: Limits, seed: int, seat: int) -> None:
        self._planner, self._limits = planner, limits
        self._seen: deque[Any] = deque(maxlen=limits.lag + 1)
        self._meant: deque[Command] = deque(maxlen=limits.lag)
        self._wishes: Sequence[Command] = ()
        rng = Rng.seeded(seed, stream=0xB07 + seat)
        self._steering = _Finger[tuple[Direction | None, Direction | None]](
            (None, None), limits, rng.next()
        )
        self._trigger = _Finger(False, limits, rng.next())
        self._tick = 0

    def think(self, observation: Any) -> Command:
        now, limits = self._tick, self._limits
        self._tick += 1
        self._seen.append(observation)
        place = now % limits.period
        if not place:
            # It plans past its next decision, since a key that is meant for then may come early.
            ticks = limits.period + 2 * limits.error
            self._wishes = self._planner.plan(self._seen[0], tuple(self._meant), ticks)
            self._steering.intend(now, [(wish.heading, wish.across) for wish in self._wishes])
            self._trigger.intend(now, [wish.fire for wish in self._wishes])
        self._meant.append(self._wishes[place] if place < len(self._wishes) else IDLE)
        heading, across = self._steering.held(now)
        return Command(heading, self._trigger.held(now), across)


class _Finger(Generic[T]):
    """Makes each change early or late, but in order, and never before it was decided."""

    def __init__(self, at_rest: T, limits: Limits, seed: int) -> None:
        self._limits, self._seed = limits, seed
        self._held = self._meant = at_rest
        self._changes: deque[tuple[int, T]] = deque()
        self._last_meant = self._last_made = -1  # ticks

    def intend(self, now: int, wishes: Sequence[T]) -> None:
        for tick, wish in enumerate(wishes, now):
            if wish == self._meant or tick <= self._last_meant:
                continue
            made = tick + self._error(tick)
            if min(tick, made) >= now + self._limits.period:
                return  # the next decision may think better of it
            self._meant, self._last_meant = wish, tick
            self._last_made = max(made, now, self._last_made + 1)
            self._changes.append((self._last_made, wish))

    def held(self, now: int) -> T:
        if self._changes and self._changes[0][0] <= now:
            self._held = self._changes.popleft()[1]
        return self._held

    def _error(self, tick: int) -> int:
        """Twelve uniform draws make a bell curve with no `log` or `cos`, which differ by system."""
        rng = Rng.seeded(self._seed, stream=tick)
        twelve = sum(rng.below(1001) for _draw in range(12))
        return round((twelve - 6000) * self._limits.error / 1000)
