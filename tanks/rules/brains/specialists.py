"""The brains of the mortar and the thief."""

from shared.commands import Command
from tanks.rules import routes, tuning
from tanks.rules.battle import Battle
from tanks.rules.brains import hunter, patrol
from tanks.rules.brains.orders import ORDERS
from tanks.rules.state import Tank
from tanks.rules.weapons import mortar_mark as mortar_mark


def gunner(battle: Battle, tank: Tank) -> Command:
    """Patrols while it reloads, and stands still while its shell is in the air."""
    waited = battle.state.tick - tank.last_shot
    if any(shell.origin == (tank.x, tank.y) for shell in battle.state.shells):
        return ORDERS[None][False]
    if waited >= tuning.MORTAR_RELOAD_TICKS and mortar_mark(battle, tank):
        return ORDERS[None][True]
    return ORDERS[patrol.think(battle, tank).heading][False]


def thief(battle: Battle, tank: Tank) -> Command:
    """Makes for the power-up, if there is one and its hands are free. Otherwise it patrols."""
    mind, prize, terrain = tank.mind, battle.state.powerup, battle.arena.terrain
    if not prize or tank.loot:
        mind.goal, mind.path = None, []
        return patrol.think(battle, tank)
    if mind.goal != (prize.x, prize.y) or hunter.plan_is_stale(battle, tank):
        mind.goal = (prize.x, prize.y)
        hunter.plan_route(battle, tank, routes.board_of(terrain, [mind.goal]))
    return hunter.drive_on(battle, tank)
