"""Learns Down 100. Each row of features says where the hero would come down after one action."""

from math import sqrt

import numpy as np
from evolve import Array, Problem, main

from bumpcade.down100 import FIELD_HEIGHT, FIELD_WIDTH, GRAVITY, GRIP, HERO_SIZE, WALK_SPEED

FIRST_ROW, ROWS, A_ROW = 12, 6, 9  # the platforms' place in the vector
FAST = 600  # px/s, which the vector calls 1
SIDES = (0, -1, 1)  # of the three actions
NOWHERE = [1.0, *[0.0] * 8]


def features(vector: Array) -> Array:
    """Three rows for each action: on a platform, one for each way to steer once he is off it."""
    seen = vector.tolist()
    x, standing, facing = seen[1] * FIELD_WIDTH, seen[5], seen[6]
    rows = [seen[FIRST_ROW + A_ROW * n : FIRST_ROW + A_ROW * (n + 1)] for n in range(ROWS)]
    rows = [row for row in rows if row[0]]
    if not (standing and rows):
        return np.array(
            [[*landing(seen, rows, 0, side), side == facing, 0, 0] for side in SIDES] * 3
        )
    table = []
    for steer in SIDES:
        table.append([*[0] * 10, 1, seen[2]])  # waiting, and how high he is
        for side in SIDES[1:]:
            edge = rows[0][1] * FIELD_WIDTH + side * (GRIP + 3)
            walled = not HERO_SIZE / 2 <= x + edge <= FIELD_WIDTH - HERO_SIZE / 2
            fall = NOWHERE if walled else landing(seen, rows[1:], edge, steer)
            table.append([*fall, side == facing, 0, 0])
    return np.array(table)


def landing(seen: list[float], rows: list[list[float]], start: float, steer: int) -> list[float]:
    """He walks `start` px to the right, and then falls with one key held."""
    x, feet, rise = seen[1] * FIELD_WIDTH, seen[2] * FIELD_HEIGHT, seen[3] * FAST
    for _there, gap, depth, hurts, _push, throws, opens, *_rest in rows:
        drop = max(0, depth * FIELD_HEIGHT)
        seconds = (rise + sqrt(rise * rise + 2 * GRAVITY * drop)) / GRAVITY
        arrival = x + start + steer * WALK_SPEED * seconds
        arrival = min(max(arrival, HERO_SIZE / 2), FIELD_WIDTH - HERO_SIZE / 2)
        if (aside := abs(x + gap * FIELD_WIDTH - arrival) / GRIP) < 1:
            height = (feet - drop + seen[9] * FAST * (seconds + abs(start) / WALK_SPEED)) / 100
            return [0, hurts, throws, opens, height, height * height / 4, aside, aside**4, drop < 1]
    return NOWHERE


if __name__ == "__main__":
    main(Problem("down100", "bumpcade:Bumpcade/Down100-v0", "floor", features, 30, 4, 3000))
