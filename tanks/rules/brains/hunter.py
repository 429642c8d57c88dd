"""Hard: finds its way to a player or the base, fires when lined up, and sidesteps bullets."""

from shared.commands import DIRECTIONS, IDLE, Command, Direction
from shared.world import TICK_RATE
from tanks.rules import routes, tuning
from tanks.rules import terrain as ground
from tanks.rules.arena import square
from tanks.rules.battle import Battle
from tanks.rules.driving import ORDERS, way_is_open
from tanks.rules.state import ENEMIES, Bullet, Tank
from tanks.rules.terrain import relative
from tanks.rules.tuning import CELL, HIT_RANGE, MUZZLE, TANK_SIZE

_HELD_UP_TICKS = 2  # longer than any tank rests between steps
_LANE = HIT_RANGE + CELL // 2  # px to either side, within which a bullet matters


def think(battle: Battle, tank: Tank) -> Command:
    mind = tank.mind
    players = [p for p in battle.solid_players() if not battle.arena.terrain.hides(p.x, p.y)]
    target = _lined_up(battle, tank, players)
    mind.aim = mind.aim + 1 if target else 0
    ready = mind.aim > tuning.HUNTER_REACTION_TICKS

    if dodge := _dodge(battle, tank):
        mind.plan_until = 0
        return dodge
    if target and ready:
        mind.plan_until = 0
        return ORDERS[target][True]
    if plan_is_stale(battle, tank):
        _plan(battle, tank, players)
    return drive_on(battle, tank)


def besiege(battle: Battle, tank: Tank) -> Command:
    """Takes a hunter's route to the base, but fires by the clock, and neither dodges nor chases."""
    if plan_is_stale(battle, tank):
        _plan(battle, tank, [])
    heading = _lined_up(battle, tank, []) or _follow(battle, tank)
    return ORDERS[heading][battle.state.tick - tank.last_shot > tuning.PATROL_FIRE_TICKS]


def plan_is_stale(battle: Battle, tank: Tank) -> bool:
    return battle.state.tick > tank.mind.plan_until or tank.still == tuning.HUNTER_DETOUR_TICKS


def plan_route(battle: Battle, tank: Tank, goals: int) -> None:
    """Gives the tank the cheapest path to any of a board of nodes, or none."""
    roads = routes.roads(battle.arena.terrain, 0, tank.afloat)
    avoid, price = tanks_in_the_way(battle, tank), tuning.HUNTER_BRICK_PRICE
    path = roads.path((tank.x, tank.y), goals, price, avoid=avoid, prefer=tank.facing)
    tank.mind.path = path or []
    tank.mind.plan_until = battle.state.tick + tuning.HUNTER_REPLAN_TICKS


def drive_on(battle: Battle, tank: Tank) -> Command:
    """Drives along the tank's path, shooting at the brick in its way."""
    heading = _follow(battle, tank)
    return ORDERS[heading][_digs(battle, tank, heading)]


def _lined_up(battle: Battle, tank: Tank, players: list[Tank]) -> Direction | None:
    """The heading of a clear shot at a player or the base, if there is one."""
    terrain = battle.arena.terrain
    for x, y in (*((player.x, player.y) for player in players), battle.objective(tank)):
        if min(abs(x - tank.x), abs(y - tank.y)) > tuning.HUNTER_AIM_ERROR:
            continue
        for heading in DIRECTIONS:
            ahead, aside = relative(x - tank.x, y - tank.y, heading)
            if 0 < ahead <= tuning.HUNTER_RANGE and abs(aside) <= tuning.HUNTER_AIM_ERROR:
                muzzle = (tank.x + heading.dx * MUZZLE, tank.y + heading.dy * MUZZLE)
                if terrain.line_of_fire(*muzzle, heading)[1] >= ahead - TANK_SIZE:
                    return heading
    return None


def _dodge(battle: Battle, tank: Tank) -> Command | None:
    """Leaves the line of a player's bullet, if there is time, and waits for it to pass."""
    for bullet in battle.arena.bullets.values():
        dx, dy = tank.x - bullet.x, tank.y - bullet.y
        if not -_LANE <= (dy if bullet.heading.dx else dx) <= _LANE:
            continue
        ahead, aside = relative(dx, dy, bullet.heading)
        if ahead <= -HIT_RANGE or not _is_noticed(battle, bullet):
            continue
        _, reach = battle.arena.terrain.line_of_fire(bullet.x, bullet.y, bullet.heading)
        if reach <= ahead - HIT_RANGE:
            continue
        if abs(aside) >= HIT_RANGE:
            return IDLE
        ticks = (ahead - HIT_RANGE) // bullet.speed
        for side in (1, -1) if aside >= 0 else (-1, 1):
            way, distance = bullet.heading.turned(side), HIT_RANGE - side * aside
            in_time = distance * TICK_RATE <= ticks * tank.model.speed
            if in_time and _has_room(battle, tank, way, distance):
                return ORDERS[way][False]
    return None


def _is_noticed(battle: Battle, bullet: Bullet) -> bool:
    if bullet.team == ENEMIES or battle.state.tick - bullet.fired < tuning.HUNTER_DODGE_TICKS:
        return False
    return not battle.arena.terrain.hides(bullet.x, bullet.y, tuning.BULLET_SIZE)


def _has_room(battle: Battle, tank: Tank, way: Direction, distance: int) -> bool:
    arena = battle.arena
    steps = (*range(CELL, distance, CELL), distance)
    return way_is_open(arena, tank, way) and all(
        arena.fits(tank, tank.x + way.dx * step, tank.y + way.dy * step) for step in steps
    )


def _plan(battle: Battle, tank: Tank, players: list[Tank]) -> None:
    """A chaser makes for the nearest player, or where it last saw one; failing that, the base."""
    mind, terrain, objective = tank.mind, battle.arena.terrain, battle.objective(tank)
    if players and not mind.raider:
        nearest = min(players, key=lambda p: abs(p.x - tank.x) + abs(p.y - tank.y))
        mind.goal = (nearest.x, nearest.y)
    elif mind.raider and not terrain.bases:
        mind.goal = None  # what it is after has moved
    elif mind.goal and max(abs(mind.goal[0] - tank.x), abs(mind.goal[1] - tank.y)) <= TANK_SIZE:
        mind.goal = None

    for x, y in dict.fromkeys((mind.goal or objective, objective)):
        mind.goal = (x, y)
        beside = [(x + way.dx * TANK_SIZE, y + way.dy * TANK_SIZE) for way in DIRECTIONS]
        plan_route(battle, tank, routes.board_of(terrain, beside))
        if mind.path:
            break


def tanks_in_the_way(battle: Battle, tank: Tank) -> int:
    """Only tanks that block the way now are worth a detour: the rest will have moved."""
    if tank.still <= _HELD_UP_TICKS:
        return 0
    close = battle.arena.tanks_in(square(tank.x, tank.y, TANK_SIZE + CELL // 2))
    nodes = 0
    for other in close:
        if other is not tank:
            nodes |= routes.nodes_by(battle.arena.terrain, [(other.x, other.y)], other.model.size)
    return nodes


def _follow(battle: Battle, tank: Tank) -> Direction:
    """The heading for the next node; with no path, it wanders as a patrol does."""
    if tank.mind.path:
        if heading := routes.follow(tank.mind.path, tank.x, tank.y, tank.facing):
            return heading
        tank.mind.plan_until = 0
    return tank.facing.turned(1 + battle.state.rng.below(3)) if tank.blocked else tank.facing


def _digs(battle: Battle, tank: Tank, heading: Direction) -> bool:
    muzzle = (tank.x + heading.dx * MUZZLE, tank.y + heading.dy * MUZZLE)
    found, distance = battle.arena.terrain.line_of_fire(*muzzle, heading)
    return (
        found == ground.BRICK
        and distance < CELL
        and battle.state.rng.one_in(tuning.HUNTER_DIG_ODDS)
    )
