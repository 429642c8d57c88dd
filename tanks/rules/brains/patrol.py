"""Easy: drives on until it is blocked, and fires by the clock."""

from shared.commands import Command
from tanks.rules.battle import Battle
from tanks.rules.brains.orders import ORDERS
from tanks.rules.state import Tank
from tanks.rules.tuning import PATROL_FIRE_TICKS


def think(battle: Battle, tank: Tank) -> Command:
    heading = tank.facing.turned(1 + battle.state.rng.below(3)) if tank.blocked else tank.facing
    return ORDERS[heading][battle.state.tick - tank.last_shot > PATROL_FIRE_TICKS]
