"""Learns Tank Battle. Each action is described by what lies in the direction that it points."""

from typing import Any

import numpy as np
from evolve import Array, Problem, main

BRICK, STEEL, WATER, ME, ENEMIES, THEIR_BULLETS, UP = 0, 1, 2, 7, 9, 11, 14  # planes of the grid
WAYS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down and left, in rows and columns
FEATURES = 11


def features(seen: dict[str, Any]) -> Array:
    grid, table = seen["grid"], np.zeros((10, FEATURES))
    if not seen["numbers"][0]:  # waiting to return
        return table
    row, column = divmod(int(grid[ME].argmax()), 26)
    enemies = np.argwhere(grid[ENEMIES]) - (row + 0.5, column + 0.5)
    nearest = enemies[abs(enemies).sum(1).argmin()] if len(enemies) else (0, 0)
    rows, columns = grid[:, row : row + 2].max(1), grid[:, :, column : column + 2].max(2)
    lanes = (
        columns[:, :row][:, ::-1],
        rows[:, column + 2 :],
        columns[:, row + 2 :],
        rows[:, :column][:, ::-1],
    )
    for way, ((down, right), lane) in enumerate(zip(WAYS, lanes, strict=True)):
        brick, steel, water, enemy, bullet = (
            first_in(lane[plane]) for plane in (BRICK, STEEL, WATER, ENEMIES, THEIR_BULLETS)
        )
        toward, facing = down * nearest[0] + right * nearest[1], bool(grid[UP + way, row, column])
        table[1 + way, :9] = table[6 + way, :9] = (
            enemy < min(brick, steel),
            brick < enemy < steel,
            bullet < min(brick, steel, 10),
            brick == 0,
            min(steel, water) == 0,
            toward > 1,
            toward / 26,
            facing,
            1,
        )
    table[5:, 9], table[[0, 5], 10] = 1, 1  # firing, and standing still
    return table


def first_in(cells: Any) -> int:
    """How many cells lie before the first that holds something; or before the field's edge."""
    return len(cells) - len(cells.tobytes().lstrip(b"\0"))


if __name__ == "__main__":
    env_id = "bumpcade:Bumpcade/Tanks-v0"
    main(Problem("tanks", env_id, "kills", features, 20, 2, 3600, {"safe_base": True}))
