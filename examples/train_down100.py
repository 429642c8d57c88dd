"""Learns Down 100. Each action is described by where the hero would come down if he held it."""

import numpy as np
from evolve import Array, Problem, main

from bumpcade.down100 import FIELD_HEIGHT, FIELD_WIDTH, GRAVITY, GRIP, HERO_SIZE, WALK_SPEED

ROWS, A_ROW, FIRST_ROW = 6, 9, 12  # the platforms' place in the vector


def features(vector: Array) -> Array:
    _alive, x, height, _rise, _life, standing, facing, *_rest = seen = vector.tolist()
    rows = [seen[FIRST_ROW + A_ROW * n : FIRST_ROW + A_ROW * (n + 1)] for n in range(ROWS)]
    rows = [row for row in rows if row[0]]
    under = rows.pop(0) if standing and rows else None
    table = []
    for side in (0, -1, 1):  # wait, left, right
        # px from the hero to where he would leave the platform; and whether a wall is in the way
        leap = under[1] * FIELD_WIDTH + side * (GRIP + 2) if under and side else 0
        walled = not HERO_SIZE / 2 <= x * FIELD_WIDTH + leap <= FIELD_WIDTH - HERO_SIZE / 2
        landing = next((row for row in rows if reaches(row, leap, side, bool(under))), None)
        if under and not side:
            table.append([1, height, under[3], *[0] * 9])
        elif landing and not walled:
            aside = abs(landing[1] * FIELD_WIDTH - leap) / GRIP
            centring = 0 if under else side * landing[1] * FIELD_WIDTH / GRIP
            tricky = landing[5] + landing[6]
            walk, keeps_on = abs(leap) / GRIP, side == facing
            table.append(
                [0, 0, 0, 1, landing[3], tricky, landing[2], aside, walk, keeps_on, centring, 0]
            )
        else:
            table.append([*[0] * 11, 1 + walled])
    return np.array(table)


def reaches(row: list[float], leap: float, side: int, standing: bool) -> bool:
    """Whether a fall from there can end on that platform. In the air he steers only to `side`."""
    steering = WALK_SPEED * (2 * max(0, row[2]) * FIELD_HEIGHT / GRAVITY) ** 0.5 * 0.7
    gap = row[1] * FIELD_WIDTH - leap
    return abs(gap) < GRIP + (steering if standing or side * gap > 0 else 0) - 4


if __name__ == "__main__":
    main(Problem("down100", "bumpcade:Bumpcade/Down100-v0", "floor", features, 30, 4, 5000))
