"""The ground: a grid of cells that never changes in place. A change makes a new `Terrain`.

Cells are numbered row by row from the bottom left, inside a ring of `EDGE` cells, so no look-up
needs a bounds test. A "board" is an integer with one bit for each cell.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Self

from shared.commands import Direction
from tanks.tuning import CELL, CHIP, TANK_SIZE

# Codes 1 to 15 are brick: the mask of the chips that are left.
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = 1, 2, 4, 8
EMPTY, BRICK, STEEL, BASE, EDGE, WATER, TREES, ICE = 0, *range(15, 22)
BRICKS = range(1, BRICK + 1)
STOPS_TANKS = range(1, WATER + 1)
LETTERS = ".123456789abcde#@B!~%-"
"""By code. Those of whole cells are the letters of a stage file."""

HALF = TANK_SIZE // 2
Chip = tuple[int, int]

_TO_LETTERS = bytes.maketrans(bytes(range(len(LETTERS))), LETTERS.encode())
_TO_CODES = bytes.maketrans(LETTERS.encode(), bytes(range(len(LETTERS))))


@cache
def _digits(codes: Sequence[int]) -> bytes:
    return bytes(ord("01"[code in codes]) for code in range(256))


def _chip_bit(column: int, row: int) -> int:
    return (TOP_LEFT if row & 1 else BOTTOM_LEFT) << (column & 1)


def nose_chips(x: int, y: int, heading: Direction) -> tuple[Chip, Chip]:
    """The two chips, side by side, that a bullet centred there is entering."""
    if heading.dx:
        column, row = (x - (heading.dx < 0)) // CHIP, (y + CHIP // 2) // CHIP
        return (column, row - 1), (column, row)
    column, row = (x + CHIP // 2) // CHIP, (y - (heading.dy < 0)) // CHIP
    return (column - 1, row), (column, row)


class Terrain:
    def __init__(self, cells: bytes, columns: int) -> None:
        self.cells = cells
        self.stride = columns + 2
        self.width = columns * CELL
        self.height = (len(cells) // self.stride - 2) * CELL
        self.base = (self.width // 2, HALF)
        self._solid = self.board(STOPS_TANKS)

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        """`rows` are of `LETTERS`, top first."""
        edge = LETTERS[EDGE]
        rim = edge * len(rows[0])
        text = "".join(edge + row + edge for row in (rim, *reversed(rows), rim))
        return cls(text.encode().translate(_TO_CODES), len(rows[0]))

    def rows(self) -> list[str]:
        text = self.cells.translate(_TO_LETTERS).decode()
        starts = range(self.stride, len(text) - self.stride, self.stride)
        return [text[start + 1 : start + self.stride - 1] for start in reversed(starts)]

    def changed(self, cells: Mapping[int, int]) -> "Terrain":
        codes = bytearray(self.cells)
        for cell, code in cells.items():
            codes[cell] = code
        return Terrain(bytes(codes), self.stride - 2)

    def board(self, codes: Sequence[int]) -> int:
        """The cells that hold any of `codes` (a range or a tuple)."""
        return int(self.cells.translate(_digits(codes))[::-1], 2)

    def cell(self, x: int, y: int) -> int:
        return (y // CELL + 1) * self.stride + x // CELL + 1

    def under(self, x: int, y: int, size: int = TANK_SIZE) -> list[int]:
        """The cells that a square centred there overlaps."""
        first = self.cell(x - size // 2, y - size // 2)
        right = self.cell(x + size // 2 - 1, y - size // 2)
        top = self.cell(x - size // 2, y + size // 2 - 1)
        return [
            start + column
            for start in range(first, top + 1, self.stride)
            for column in range(right - first + 1)
        ]

    def stops_tank(self, left: int, bottom: int) -> bool:
        """Whether a tank with that corner, at most a cell off the field, overlaps a solid cell."""
        stride = self.stride
        row = 0b111 if left % CELL else 0b11
        footprint = row | row << stride
        if bottom % CELL:
            footprint |= footprint << stride
        return self._solid >> (bottom // CELL + 1) * stride + left // CELL + 1 & footprint != 0

    def is_icy(self, x: int, y: int) -> bool:
        """Whether the point is on ice, or on its very edge."""
        cells, cell = self.cells, self.cell
        return ICE in (
            *(cells[cell(x, y)], cells[cell(x - 1, y)]),
            *(cells[cell(x, y - 1)], cells[cell(x - 1, y - 1)]),
        )

    def hides(self, x: int, y: int, size: int = TANK_SIZE) -> bool:
        """Whether trees cover the whole of a square centred there."""
        return self.cells[self.cell(x, y)] == TREES and all(
            self.cells[cell] == TREES for cell in self.under(x, y, size)
        )

    def chip(self, column: int, row: int) -> int:
        """What stops a bullet at that chip: `BRICK`, `STEEL`, `BASE` or `EDGE`; else `EMPTY`."""
        code = self.cells[(row // 2 + 1) * self.stride + column // 2 + 1]
        if EMPTY < code < BRICK:
            return BRICK if code & _chip_bit(column, row) else EMPTY
        return code if code <= EDGE else EMPTY

    def obstacle(self, x: int, y: int, heading: Direction) -> int:
        """What a bullet centred there has run into, as `chip` names it."""
        one, other = nose_chips(x, y, heading)
        found = (self.chip(*one), self.chip(*other))
        return BASE if BASE in found else max(found)

    def first_obstacle(self, x: int, y: int, heading: Direction, reach: int) -> tuple[int, int]:
        """What a bullet from there would run into, and after how far: `EMPTY` if not in reach."""
        along = x * heading.dx + y * heading.dy
        for distance in range(-(along % CHIP), reach, CHIP):
            if found := self.obstacle(
                x + heading.dx * distance, y + heading.dy * distance, heading
            ):
                return found, max(0, distance)
        return EMPTY, reach

    def without(self, chips: Iterable[Chip]) -> "Terrain":
        """With those chips gone. A steel cell goes whole."""
        cells: dict[int, int] = {}
        for column, row in chips:
            cell = self.cell(column * CHIP, row * CHIP)
            code = cells.get(cell, self.cells[cell])
            cells[cell] = EMPTY if code == STEEL else code & ~_chip_bit(column, row)
        return self.changed(cells)

    def base_wall(self) -> Iterator[int]:
        """The eight cells around the base."""
        x, y = self.base
        for side in (x - HALF - CELL, x + HALF):
            yield from (self.cell(side, y + CELL * row) for row in (-1, 0, 1))
        yield from (self.cell(x - CELL, y + HALF), self.cell(x, y + HALF))
