"""The brains that have one job each: the mortar, the thief, the truck and the turret."""

from shared.commands import DIRECTIONS, IDLE, Command
from tanks.kinds import KINDS
from tanks.rules import arsenal, routes, tuning
from tanks.rules.arsenal import ESCORT_RANGE
from tanks.rules.battle import Battle
from tanks.rules.brains import hunter, wanderers
from tanks.rules.damage import weak_sides
from tanks.rules.driving import ORDERS
from tanks.rules.gunnery import muzzle
from tanks.rules.hazards import mortar_mark
from tanks.rules.state import SOLID, Tank
from tanks.rules.terrain import HALF, relative


def gunner(battle: Battle, tank: Tank) -> Command:
    """Patrols while it reloads, and stands still while its shell is in the air."""
    waited = battle.state.tick - tank.last_shot
    if any(shell.origin == (tank.x, tank.y) for shell in battle.state.shells):
        return ORDERS[None][False]
    if waited >= arsenal.MORTAR_RELOAD_TICKS and mortar_mark(battle, tank):
        return ORDERS[None][True]
    return ORDERS[wanderers.patrol(battle, tank).heading][False]


def thief(battle: Battle, tank: Tank) -> Command:
    """Makes for the power-up, if there is one and its hands are free. Otherwise it patrols."""
    mind, prize, terrain = tank.mind, battle.state.powerup, battle.arena.terrain
    if not prize or tank.loot:
        mind.goal, mind.path = None, []
        return wanderers.patrol(battle, tank)
    if mind.goal != (prize.x, prize.y) or hunter.plan_is_stale(battle, tank):
        mind.goal = (prize.x, prize.y)
        hunter.plan_route(battle, tank, routes.board_of(terrain, [mind.goal]))
    return hunter.drive_on(battle, tank)


def convoy(battle: Battle, tank: Tank) -> Command:
    """Drives from waypoint to waypoint while a player is near, and round what holds it up."""
    mind, route, tick = tank.mind, battle.state.route, battle.state.tick
    if route and route[0] == (tank.x, tank.y):
        del route[0]
        mind.path = []
    escorted = any(
        max(abs(player.x - tank.x), abs(player.y - tank.y)) <= ESCORT_RANGE
        for player in battle.solid_players()
    )
    if not route or not escorted:
        return IDLE
    if tick > mind.plan_until and (not mind.path or tank.still > tuning.HUNTER_REPLAN_TICKS):
        terrain, mind.goal = battle.arena.terrain, route[0]
        roads, goals = routes.ploughed_roads(terrain), routes.board_of(terrain, route[:1])
        for avoid in (hunter.tanks_in_the_way(battle, tank), 0):
            path = roads.path((tank.x, tank.y), goals, 1, avoid=avoid, prefer=tank.facing)
            mind.path = path or []
            if mind.path:
                break
        mind.plan_until = tick + tuning.HUNTER_REACTION_TICKS
    return ORDERS[routes.follow(mind.path, tank.x, tank.y, tank.facing)][False]


def sentry(battle: Battle, tank: Tank) -> Command:
    """Turns and fires at the first enemy that it has a clear shot at."""
    if battle.state.tick - tank.last_shot < arsenal.SENTRY_RELOAD_TICKS:
        return IDLE
    terrain, tank.mind.goal = battle.arena.terrain, None
    for foe in battle.arena.tanks.values():
        half = KINDS[foe.kind].size // 2
        lane = half + HALF // 2
        in_line = -lane <= foe.x - tank.x <= lane or -lane <= foe.y - tank.y <= lane
        if not in_line or foe.team == tank.team or foe.phase is not SOLID:
            continue
        for heading in DIRECTIONS:
            ahead, aside = relative(foe.x - tank.x, foe.y - tank.y, heading)
            if ahead > abs(aside) and heading.turned(2) in weak_sides(foe):
                _, reach = terrain.line_of_fire(*muzzle(tank, heading), heading)
                if reach >= ahead - half - HALF:
                    tank.mind.goal = (foe.x, foe.y)
                    return ORDERS[heading][True]
    return IDLE
