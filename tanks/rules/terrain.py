"""The ground: a grid of cells that never changes in place. A change makes a new `Terrain`.

Cells are numbered row by row from the bottom left, inside a ring of `EDGE` cells, so no look-up
needs a bounds test. A "board" is an integer with one bit for each cell.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Self

from shared.commands import Direction
from tanks.rules.tuning import BLAST_DEPTH, BLAST_WIDTH, CELL, CHIP, HEAVY_BLAST_DEPTH, TANK_SIZE

# Codes 1 to 15 are brick: the mask of the chips that are left.
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = 1, 2, 4, 8
EMPTY, BRICK, STEEL, BASE, EDGE, WATER, TREES, ICE = 0, *range(15, 22)
BRICKS = range(1, BRICK + 1)
STOPS_TANKS = range(1, WATER + 1)
STOPS_BOATS = range(1, WATER)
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


def _chips_of(code: int, left: int, right: int) -> bytes:
    """What stops bullets in two chips, side by side, of a cell."""
    if code in BRICKS:
        return bytes((BRICK if code & left else EMPTY, BRICK if code & right else EMPTY))
    return bytes([code if code <= EDGE else EMPTY] * 2)


_LOWER_CHIPS = [_chips_of(code, BOTTOM_LEFT, BOTTOM_RIGHT) for code in range(len(LETTERS))]
_UPPER_CHIPS = [_chips_of(code, TOP_LEFT, TOP_RIGHT) for code in range(len(LETTERS))]


def _nose(x: int, y: int, heading: Direction) -> Chip:
    """A bullet enters two chips, side by side. This is the upper one, or the one on the right."""
    if heading.dx:
        return (x - (heading.dx < 0)) // CHIP, (y + CHIP // 2) // CHIP
    return (x + CHIP // 2) // CHIP, (y - (heading.dy < 0)) // CHIP


def _board(cells: bytes, codes: Sequence[int]) -> int:
    return int(cells.translate(_digits(codes))[::-1], 2)


def _solids(cells: bytes) -> tuple[int, int]:
    solid = _board(cells, STOPS_TANKS)
    return solid, _board(cells, STOPS_BOATS) if WATER in cells else solid


@cache
def footprint(columns: int, rows: int, stride: int) -> int:
    """The board of a block of cells, from cell 0."""
    return sum((1 << columns) - 1 << row * stride for row in range(rows))


@dataclass(frozen=True, slots=True, eq=False)
class Terrain:
    width: int  # px
    height: int
    bases: tuple[tuple[int, int], ...]
    stride: int  # cells from one row to the next
    cells: bytes = field(repr=False)
    # The same ground as tanks meet it, as boats do, and as bullets do.
    _solid: int = field(repr=False)
    _solid_afloat: int = field(repr=False)
    _chips: bytes = field(repr=False)

    @classmethod
    def from_rows(cls, rows: Sequence[str], bases: Iterable[tuple[int, int]] | None = None) -> Self:
        """`rows` are of `LETTERS`, top first. The usual base is at the bottom centre."""
        edge, columns = LETTERS[EDGE], len(rows[0])
        lines = [edge + row + edge for row in (edge * columns, *reversed(rows), edge * columns)]
        codes = [line.encode().translate(_TO_CODES) for line in lines]
        cells = b"".join(codes)
        halves = (_LOWER_CHIPS, _UPPER_CHIPS)
        chips = b"".join([half[code] for row in codes for half in halves for code in row])
        width, height = columns * CELL, len(rows) * CELL
        centres = ((width // 2, HALF),) if bases is None else tuple(bases)
        return cls(width, height, centres, columns + 2, cells, *_solids(cells), chips)

    @property
    def base(self) -> tuple[int, int]:
        """The first base; with none, where it would usually be."""
        return self.bases[0] if self.bases else (self.width // 2, HALF)

    def holds(self, x: int, y: int, margin: int) -> bool:
        """Whether a point is on the field, and at least so far from its edge."""
        return margin <= x <= self.width - margin and margin <= y <= self.height - margin

    def letter(self, x: int, y: int) -> str:
        """What is at a point, as one of `LETTERS`."""
        inside = 0 <= x < self.width and 0 <= y < self.height
        return LETTERS[self.cells[self.cell(x, y)] if inside else EDGE]

    def rows(self) -> list[str]:
        """The `LETTERS` of every cell, top row first."""
        text = self.cells.translate(_TO_LETTERS).decode()
        starts = range(self.stride, len(text) - self.stride, self.stride)
        return [text[start + 1 : start + self.stride - 1] for start in reversed(starts)]

    def changed(self, cells: Mapping[int, int]) -> "Terrain":
        codes, chips = bytearray(self.cells), bytearray(self._chips)
        for cell, code in cells.items():
            codes[cell] = code
            lower = 4 * cell - 2 * (cell % self.stride)
            upper = lower + 2 * self.stride
            chips[lower : lower + 2] = _LOWER_CHIPS[code]
            chips[upper : upper + 2] = _UPPER_CHIPS[code]
        new = bytes(codes)
        size = (self.width, self.height)
        return Terrain(*size, self.bases, self.stride, new, *_solids(new), bytes(chips))

    def board(self, codes: Sequence[int]) -> int:
        """The cells that hold any of `codes` (a range or a tuple)."""
        return _board(self.cells, codes)

    def cell(self, x: int, y: int) -> int:
        return (y // CELL + 1) * self.stride + x // CELL + 1

    def centre(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.stride)
        return column * CELL - CELL // 2, row * CELL - CELL // 2

    def under(self, x: int, y: int, size: int = TANK_SIZE) -> list[int]:
        """The cells that a square centred there overlaps."""
        left, bottom = x - size // 2, y - size // 2
        first, right = self.cell(left, bottom), self.cell(x + size // 2 - 1, bottom)
        starts = range(first, self.cell(left, y + size // 2 - 1) + 1, self.stride)
        return [start + column for start in starts for column in range(right - first + 1)]

    def stops_tank(
        self, left: int, bottom: int, size: int = TANK_SIZE, afloat: bool = False
    ) -> bool:
        """Whether a tank with that corner, at most a cell off the field, overlaps a solid cell."""
        stride, cells = self.stride, size // CELL
        block = footprint(cells + (left % CELL > 0), cells + (bottom % CELL > 0), stride)
        solid = self._solid_afloat if afloat else self._solid
        return solid >> (bottom // CELL + 1) * stride + left // CELL + 1 & block != 0

    def is_icy(self, x: int, y: int) -> bool:
        """Whether the point is on ice, or on its very edge."""
        return ICE in self.cells and any(self.cells[cell] == ICE for cell in self.under(x, y, 2))

    def hides(self, x: int, y: int, size: int = TANK_SIZE) -> bool:
        """Whether trees cover the whole of a square centred there."""
        return self.cells[self.cell(x, y)] == TREES and all(
            self.cells[cell] == TREES for cell in self.under(x, y, size)
        )

    def chip(self, column: int, row: int) -> int:
        """What stops a bullet at that chip: `BRICK`, `STEEL`, `BASE` or `EDGE`; else `EMPTY`."""
        return self._chips[(row + 2) * 2 * self.stride + column + 2]

    def obstacle(self, x: int, y: int, heading: Direction) -> int:
        """What a bullet centred there has run into, as `chip` names it: the harder, of two."""
        column, row = _nose(x, y, heading)
        width = 2 * self.stride
        at = (row + 2) * width + column + 2
        one, other = self._chips[at], self._chips[at - (width if heading.dx else 1)]
        return one if one > other else other

    def line_of_fire(self, x: int, y: int, heading: Direction) -> tuple[int, int]:
        """What a bullet from there would run into, and after how many pixels."""
        column, row = _nose(x, y, heading)
        width = 2 * self.stride
        at, step = (row + 2) * width + column + 2, heading.dx + heading.dy * width
        chips, beside, distance = self._chips, width if heading.dx else 1, 0
        while not (chips[at] or chips[at - beside]):
            at += step
            distance += CHIP
        if distance:
            distance -= (x * heading.dx + y * heading.dy) % CHIP  # it starts inside a chip
        return max(chips[at], chips[at - beside]), distance

    def blast(self, x: int, y: int, heading: Direction, *, heavy: bool) -> list[Chip]:
        """The chips that a bullet breaks, if it stops there."""
        dx, dy = heading.dx, heading.dy
        column, row = _nose(x, y, heading)
        half_width = BLAST_WIDTH // CHIP // 2
        area = (
            (column + dx * deep + abs(dy) * wide, row + dy * deep + abs(dx) * wide)
            for deep in range((HEAVY_BLAST_DEPTH if heavy else BLAST_DEPTH) // CHIP)
            for wide in range(-half_width, half_width)
        )
        breakable = (BRICK, STEEL) if heavy else (BRICK,)
        return [chip for chip in area if self.chip(*chip) in breakable]

    def brick_in(self, x: int, y: int, size: int) -> list[Chip]:
        """The chips of brick in every cell that a square centred there overlaps."""
        half = size // 2
        columns = range(max(x - half, 0) // CELL * 2, -(-min(x + half, self.width) // CELL) * 2)
        rows = range(max(y - half, 0) // CELL * 2, -(-min(y + half, self.height) // CELL) * 2)
        return [(c, row) for row in rows for c in columns if self.chip(c, row) == BRICK]

    def without(self, chips: Iterable[Chip]) -> "Terrain":
        """The terrain with those chips gone. A steel cell goes whole."""
        cells: dict[int, int] = {}
        for column, row in chips:
            cell = self.cell(column * CHIP, row * CHIP)
            code = cells.get(cell, self.cells[cell])
            cells[cell] = EMPTY if code == STEEL else code & ~_chip_bit(column, row)
        return self.changed(cells)

    def base_wall(self, bases: Iterable[tuple[int, int]] | None = None) -> list[int]:
        """The ring of cells round each base, or each of these, as far as it is on the field."""
        stride, ring = self.stride, []
        for base in self.bases if bases is None else bases:
            at = self.cell(*base)
            ring += [at + side + row * stride for side in (-2, 1) for row in (-2, -1, 0, 1)]
            ring += [at + side + row * stride for row in (1, -2) for side in (-1, 0)]
        return [cell for cell in ring if self.cells[cell] not in (EDGE, BASE)]


def relative(dx: int, dy: int, heading: Direction) -> tuple[int, int]:
    """An offset as seen along `heading`: how far ahead, and how far to the right."""
    return dx * heading.dx + dy * heading.dy, dx * heading.dy - dy * heading.dx
