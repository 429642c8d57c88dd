"""A stage as plain values. Cells are (column, row), counted from 0 at the top left."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

Cell = tuple[int, int]

SIZE = 26
EMPTY, BRICK, STEEL, WATER, TREES, ICE = TERRAIN = tuple(".#@~%-")
WHOLE = 0b1111
"""A brick cell with all its chips: 1 top left, 2 top right, 4 bottom left, 8 bottom right."""

ENEMY_KINDS = ("basic", "fast", "power", "armour")
MAX_ENEMIES = 200
MAX_ENEMY_POINTS = 16
MAX_NAME_LENGTH = 100

BASE: Cell = (12, 24)
BASE_WALL: tuple[Cell, ...] = (
    *((11, 25), (11, 24), (11, 23), (12, 23)),
    *((13, 23), (14, 23), (14, 24), (14, 25)),
)
STANDARD_ENEMIES = ("basic",) * 20
STANDARD_CARRIERS = (3, 10, 17)
STANDARD_ENEMY_POINTS: tuple[Cell, ...] = ((12, 0), (24, 0), (0, 0))
STANDARD_PLAYER_POINTS: tuple[Cell, ...] = ((8, 24), (16, 24))


def footprint(point: Cell) -> tuple[Cell, ...]:
    """The four cells under a tank, or the base, whose top-left cell is `point`."""
    column, row = point
    return (column, row), (column + 1, row), (column, row + 1), (column + 1, row + 1)


BASE_CELLS = frozenset(footprint(BASE))


def is_spawn_point(point: Cell) -> bool:
    """Whether a tank there is inside the field and off the base."""
    return all(0 <= n < SIZE - 1 for n in point) and BASE_CELLS.isdisjoint(footprint(point))


def paint(rows: Iterable[str], cells: Mapping[Cell, str]) -> tuple[str, ...]:
    grid = [list(row) for row in rows]
    for (column, row), terrain in cells.items():
        grid[row][column] = terrain
    return tuple("".join(row) for row in grid)


def one_line(name: str) -> str:
    """`name` with nothing in it that could start another line of a file or steer a terminal."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in name)
    return "".join(kept).strip()[:MAX_NAME_LENGTH].rstrip()


BLANK_ROWS = (EMPTY * SIZE,) * SIZE
WALLED_ROWS = paint(BLANK_ROWS, dict.fromkeys(BASE_WALL, BRICK))


@dataclass(frozen=True)
class Stage:
    """Kept in one normal form, so two stages that would be written alike are equal."""

    name: str = ""
    rows: tuple[str, ...] = WALLED_ROWS
    """Top first. The base's own cells are always empty."""
    chips: tuple[tuple[Cell, int], ...] = ()
    """The brick cells that are not whole, each with the mask of chips that it has left."""
    enemies: tuple[str, ...] = STANDARD_ENEMIES
    carriers: tuple[int, ...] = STANDARD_CARRIERS
    """Indices into `enemies` of those that drop a power-up."""
    enemy_points: tuple[Cell, ...] = STANDARD_ENEMY_POINTS
    """The top-left cell of each, in the order that they are used."""
    player_points: tuple[Cell, ...] = STANDARD_PLAYER_POINTS
    """Always two."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What reading its file had to adjust or leave out."""

    def __post_init__(self) -> None:
        rows = paint(self.rows, dict.fromkeys(BASE_CELLS, EMPTY))
        chips = {(x, y): mask for (x, y), mask in self.chips if rows[y][x] == BRICK}
        normal = {
            "name": one_line(self.name),
            "rows": paint(rows, {cell: EMPTY for cell, mask in chips.items() if not mask}),
            "chips": tuple(sorted(item for item in chips.items() if 0 < item[1] < WHOLE)),
            "carriers": tuple(sorted({n for n in self.carriers if n < len(self.enemies)})),
        }
        for name, value in normal.items():
            object.__setattr__(self, name, value)

    def at(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    @property
    def spawn_points(self) -> tuple[Cell, ...]:
        return self.enemy_points + self.player_points

    def painted(self, cells: Mapping[Cell, str]) -> Self:
        """A copy with those cells replaced. Brick that is painted is whole."""
        chips = tuple(item for item in self.chips if item[0] not in cells)
        return replace(self, rows=paint(self.rows, cells), chips=chips)

    def cleared(self) -> Self:
        """A copy with nothing under any spawn point."""
        return self.painted({cell: EMPTY for at in self.spawn_points for cell in footprint(at)})
