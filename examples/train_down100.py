"""Learns Down 100. Each action is described by where the hero would come down after it."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from evolve import Array, Problem, main

from bumpcade.down100 import FIELD_HEIGHT, FIELD_WIDTH, GRAVITY, GRIP, HERO_SIZE, WALK_SPEED

FIRST_ROW, ROWS, A_ROW = 12, 6, 9  # the platforms' place in the vector
FEATURES = 10


class Platform(NamedTuple):
    gap: float  # px to the right of the hero
    depth: float  # px under his feet
    hurts: float
    tricky: float


def features(vector: Array) -> Array:
    _alive, x, height, _rise, _life, standing, facing, *_rest = seen = vector.tolist()
    rows = [seen[FIRST_ROW + A_ROW * n : FIRST_ROW + A_ROW * (n + 1)] for n in range(ROWS)]
    near = [
        Platform(r[1] * FIELD_WIDTH, r[2] * FIELD_HEIGHT, r[3], r[5] + r[6]) for r in rows if r[0]
    ]
    below, table = [p for p in near if p.depth > 1], np.zeros((3, FEATURES))
    for action, side in enumerate((0, -1, 1)):
        if not standing:  # a step of steering, and then how far off the nearest landing he is
            just_off_an_edge = len(below) < len(near)  # steering back would only land him again
            landing = None if just_off_an_edge else lands_on(below, 0)
            table[action, 0] = -abs(landing.gap - side * 7) / 7 if landing else 0
        elif not side:
            table[action, 1:4] = 1, height, near[0].tricky
        else:  # walking off that edge, unless a wall is in the way
            edge = near[0].gap + side * (GRIP + 2)
            walled = not HERO_SIZE / 2 <= x * FIELD_WIDTH + edge <= FIELD_WIDTH - HERO_SIZE / 2
            if walled or not (landing := lands_on(below, edge)):
                table[action, 4] = 1
            else:
                walk, onward = abs(edge) / GRIP, side == facing
                table[action, 5:] = landing.hurts, landing.tricky, landing.depth / 96, walk, onward
    return table


def lands_on(below: list[Platform], start: float) -> Platform | None:
    """The first that a fall from `start` px to the right cannot miss, or can be steered to."""
    for platform in below:
        steering = 0 if platform.hurts else WALK_SPEED * sqrt(2 * platform.depth / GRAVITY) / 2
        if abs(platform.gap - start) < GRIP + steering:
            return platform
    return None


if __name__ == "__main__":
    main(Problem("down100", "bumpcade:Bumpcade/Down100-v0", "floor", features, 20, 4, 3000))
