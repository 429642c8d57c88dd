"""Lines up with the nearest enemy and fires, but never toward a base of its own.

bumpcade play tanks --seat 1=examples/tank_bot.py
"""

from typing import Any

from bumpcade import IDLE, Command, Direction
from bumpcade.tanks import HIT_RANGE, TANK_SIZE


def think(seen: Any) -> Command:
    me = seen.me  # None while the tank is waiting to return
    if me is None or not seen.enemies:
        return IDLE
    enemy = min(seen.enemies, key=lambda tank: abs(tank.x - me.x) + abs(tank.y - me.y))
    dx, dy = enemy.x - me.x, enemy.y - me.y
    across = Direction.RIGHT if dx > 0 else Direction.LEFT
    along = Direction.UP if dy > 0 else Direction.DOWN
    heading = across if abs(dy) < HIT_RANGE <= abs(dx) else along
    ours = [base for base in seen.bases if base.team == seen.team]
    return Command(heading, fire=not any(is_ahead(me, heading, base) for base in ours))


def is_ahead(me: Any, heading: Direction, thing: Any) -> bool:
    dx, dy = thing.x - me.x, thing.y - me.y
    ahead, aside = dx * heading.dx + dy * heading.dy, dx * heading.dy - dy * heading.dx
    return bool(ahead > 0 and abs(aside) < 2 * TANK_SIZE)
