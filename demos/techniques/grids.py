"""Tile maps: where a thing is says which few tiles to look at."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, floor, inf
from typing import NamedTuple

from shared.rules.blocking import Mover, try_move
from shared.rules.geometry import Point, Rect

Cell = tuple[int, int]


def cells_under(rect: Rect, size: int) -> list[Cell]:
    """A rect that ends exactly on a grid line is not in the cell beyond it."""
    columns = range(floor(rect.left / size), ceil(rect.right / size))
    rows = range(floor(rect.bottom / size), ceil(rect.top / size))
    return [(column, row) for row in rows for column in columns]


def cell_rect(cell: Cell, size: int) -> Rect:
    return Rect(cell[0] * size, cell[1] * size, size, size)


@dataclass(frozen=True)
class TileMap:
    """Surroundings, as `shared.rules.blocking` wants them."""

    solid: frozenset[Cell]
    size: int

    @classmethod
    def drawn(cls, picture: str, size: int) -> "TileMap":
        """From rows of text, the top one first, in which # is solid."""
        rows = enumerate(reversed(picture.split()))
        solid = ((x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#")
        return cls(frozenset(solid), size)

    def walled(self, rect: Rect) -> bool:
        return any(cell in self.solid for cell in cells_under(rect, self.size))

    def neighbours(self, mover: Mover, rect: Rect) -> Iterable[Mover]:
        return ()


def move_by_axes(mover: Mover, dx: int, dy: int, tiles: TileMap) -> None:
    """All of x, then all of y. A blocked axis stops and the other goes on, which is a slide."""
    for _pixel in range(abs(dx)):
        try_move(mover, 1 if dx > 0 else -1, 0, tiles)
    for _pixel in range(abs(dy)):
        try_move(mover, 0, 1 if dy > 0 else -1, tiles)


class Visit(NamedTuple):
    cell: Cell
    entered: float
    next_x: float
    next_y: float
    """`entered`, `next_x` and `next_y` are values of t: 0 at the start, and 1 at the end."""


def next_line(index: int, start: float, step: float, size: int) -> float:
    """On one axis: the t at which the ray leaves the column or row with this index."""
    return ((index + (step > 0)) * size - start) / step if step else inf


def walk_grid(start: Point, end: Point, size: int) -> Iterator[Visit]:
    """Every cell on the way, in order (DDA): always cross whichever grid line comes first."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    column, row, t = floor(start[0] / size), floor(start[1] / size), 0.0
    while t < 1:
        next_x = next_line(column, start[0], dx, size)
        next_y = next_line(row, start[1], dy, size)
        yield Visit((column, row), t, next_x, next_y)
        if next_x < next_y:
            column, t = column + (1 if dx > 0 else -1), next_x
        else:
            row, t = row + (1 if dy > 0 else -1), next_y
