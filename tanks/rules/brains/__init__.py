"""The brains of all that no player drives. Each answers with a `Command`, as a player would."""

from collections.abc import Callable
from typing import NamedTuple

from shared.commands import DIRECTIONS, IDLE, Command
from shared.world import Difficulty
from tanks.rules.battle import Battle
from tanks.rules.brains import boss, hunter, specialists, wanderers
from tanks.rules.driving import way_is_open
from tanks.rules.hazards import mortar_mark
from tanks.rules.state import Spot, Tank


class Brain(NamedTuple):
    think: Callable[[Battle, Tank], Command]
    goal: Callable[[Battle, Tank], Spot | None] = lambda battle, tank: tank.mind.goal
    """What it is making for or aiming at, for the X-ray. Asking changes nothing."""


BRAINS = {
    "none": Brain(lambda battle, tank: IDLE),
    "patrol": Brain(wanderers.patrol),
    "classic": Brain(wanderers.classic, wanderers.classic_goal),
    "hunter": Brain(hunter.think),
    "besieger": Brain(hunter.besiege),
    "gunner": Brain(specialists.gunner, mortar_mark),
    "thief": Brain(specialists.thief),
    "boss": Brain(boss.think),
    "convoy": Brain(specialists.convoy),
    "sentry": Brain(specialists.sentry),
}
_BY_DIFFICULTY = {
    Difficulty.EASY: "patrol",
    Difficulty.NORMAL: "classic",
    Difficulty.HARD: "hunter",
}


def add_brain(name: str, think: Callable[[Battle, Tank], Command]) -> None:
    if name in BRAINS:
        raise ValueError(f"there is already a brain called {name!r}")
    BRAINS[name] = Brain(think)


def for_difficulty(difficulty: Difficulty) -> Brain:
    return BRAINS[_BY_DIFFICULTY[difficulty]]


def goal(battle: Battle, tank: Tank) -> Spot | None:
    return BRAINS[tank.mind.brain or _BY_DIFFICULTY[battle.difficulty]].goal(battle, tank)


def way_out(battle: Battle, tank: Tank, wish: Command) -> Command:
    """Overrules a brain that has got nowhere for too long: chance alone can keep a tank wedged."""
    for heading in (tank.facing, *DIRECTIONS):
        if way_is_open(battle.arena, tank, heading):
            return Command(heading, wish.fire)
    return wish
