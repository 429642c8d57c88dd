"""Steps off whichever edge has a safe platform under it.

bumpcade play down100 --seat 1=examples/shaft_bot.py
"""

from typing import Any

from bumpcade import IDLE, Command, Direction
from bumpcade.down100 import FIELD_HEIGHT, FIELD_WIDTH, GRIP, HERO_SIZE

CLEAR = GRIP + 2  # px from a platform's centre at which his feet are well off it
TOO_HIGH = 0.6 * FIELD_HEIGHT  # above this, even spikes are better than the ceiling


def think(seen: Any) -> Command:
    me = seen.me  # None while he is dead
    here = next((p for p in seen.platforms if me and p.id == me.on), None)
    if here is None:
        return IDLE
    below = [p for p in seen.platforms if p.top < here.top]
    for edge in sorted((here.x - CLEAR, here.x + CLEAR), key=lambda x: abs(x - me.x)):
        inside_the_walls = HERO_SIZE / 2 <= edge <= FIELD_WIDTH - HERO_SIZE / 2
        landing = next((p for p in below if abs(p.x - edge) < GRIP - 2), None)
        if inside_the_walls and landing and (landing.kind != "spikes" or me.feet > TOO_HIGH):
            return Command(Direction.LEFT if edge < me.x else Direction.RIGHT)
    return IDLE  # ride up until there is somewhere to go
