"""The enemies' brains. Each answers with the `Command` that a player could have given."""

from collections.abc import Callable

from shared.commands import DIRECTIONS, Command
from shared.world import Difficulty
from tanks.rules.battle import Battle
from tanks.rules.brains import classic, hunter, patrol
from tanks.rules.driving import way_is_open
from tanks.rules.state import Spot, Tank

Brain = Callable[[Battle, Tank], Command]

_BRAINS: dict[Difficulty, Brain] = {
    Difficulty.EASY: patrol.think,
    Difficulty.NORMAL: classic.think,
    Difficulty.HARD: hunter.think,
}


def for_difficulty(difficulty: Difficulty) -> Brain:
    return _BRAINS[difficulty]


def goal(battle: Battle, tank: Tank) -> Spot | None:
    """What an enemy is making for, if anything."""
    return classic.goal(battle, tank) if battle.difficulty is Difficulty.NORMAL else tank.mind.goal


def way_out(battle: Battle, tank: Tank, wish: Command) -> Command:
    """Overrules a brain that has got nowhere for too long: chance alone can keep a tank wedged."""
    for heading in (tank.facing, *DIRECTIONS):
        if way_is_open(battle.arena, tank, heading):
            return Command(heading, wish.fire)
    return wish
