"""A boss lines itself up with the nearest player, turns on them, and presses fire."""

from shared.commands import DIRECTIONS, IDLE, Command, Direction
from tanks.rules import arsenal, bosses
from tanks.rules.battle import Battle
from tanks.rules.driving import ORDERS
from tanks.rules.state import Act, Attack, Tank
from tanks.rules.tuning import CELL


def think(battle: Battle, tank: Tank) -> Command:
    boss, mind, tick = tank.boss, tank.mind, battle.state.tick
    if boss and boss.act is Act.ATTACK and boss.attack is Attack.CHARGE:
        return ORDERS[tank.facing][False]
    players = battle.solid_players()
    if not boss or boss.act is not Act.MOVE or not players:
        return IDLE
    quarry = min(players, key=lambda p: abs(p.x - tank.x) + abs(p.y - tank.y))
    mind.goal = (quarry.x, quarry.y)
    dx, dy = quarry.x - tank.x, quarry.y - tank.y
    across = Direction.RIGHT if dx > 0 else Direction.LEFT
    along = Direction.UP if dy > 0 else Direction.DOWN
    toward, sideways = (across, along) if abs(dx) > abs(dy) else (along, across)

    lined_up = min(abs(dx), abs(dy)) <= CELL
    aimed = bosses.next_attack(tank, boss) in (Attack.CHARGE, Attack.VOLLEY)
    if tick > boss.until + (arsenal.BOSS_AIM_TICKS if aimed and not lined_up else 0):
        return ORDERS[toward if aimed else None][True]
    if tick > mind.plan_until:
        mind.plan_until = tick + arsenal.BOSS_STEER_TICKS
        if tank.blocked:
            return ORDERS[tank.facing.turned(1 + battle.state.rng.below(3))][False]
        wishes = (toward, sideways) if lined_up else (sideways, toward)
        ways = (way for way in (*wishes, *DIRECTIONS) if _has_margin(battle, tank, way))
        return ORDERS[next(ways, None)][False]
    return ORDERS[tank.facing if _has_margin(battle, tank, tank.facing) else None][False]


def _has_margin(battle: Battle, tank: Tank, way: Direction) -> bool:
    reach = tank.model.size // 2 + arsenal.BOSS_MARGIN
    return battle.arena.terrain.holds(tank.x + way.dx * reach, tank.y + way.dy * reach, 1)
