"""What one press, drag and release of the editor's cursor does to a stage."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from tanks.editor import markers
from tanks.editor.markers import Marker
from tanks.stages.stage import BRICK, EMPTY, SIZE, Cell, Stage

LAST = SIZE - 1


class Mirror(StrEnum):
    OFF = "off"
    SIDES = "sides"
    CORNERS = "corners"


Brush = str | Marker
"""A terrain letter, or something to place."""


@dataclass(frozen=True)
class Tool:
    brush: Brush = BRICK
    blocks: bool = True
    """Works on whole 2 x 2 blocks, rather than on cells."""
    rectangle: bool = False
    mirror: Mirror = Mirror.OFF

    @property
    def step(self) -> int:
        return 2 if self.blocks else 1

    @property
    def span(self) -> int:
        """The cursor's side, in cells."""
        return 2 if isinstance(self.brush, Marker) else self.step

    def snap(self, cell: Cell) -> Cell:
        """The top-left cell of the cursor when it is over `cell`, or as near as it can get."""
        column, row = (max(0, min(n - n % self.step, SIZE - self.span)) for n in cell)
        return column, row

    def area(self, one: Cell, other: Cell) -> set[Cell]:
        """The cells of the rectangle that has the cursor at these two corners."""
        columns, rows = (range(min(n), max(n) + self.span) for n in zip(one, other, strict=True))
        return set(product(columns, rows))

    def mirrored(self, cells: set[Cell]) -> set[Cell]:
        if isinstance(self.brush, Marker) or self.mirror is Mirror.OFF:
            return cells
        cells = cells | {(LAST - column, row) for column, row in cells}
        if self.mirror is Mirror.CORNERS:
            cells |= {(column, LAST - row) for column, row in cells}
        return cells


class Stroke:
    """`result` is the stage as it would be if the stroke ended now."""

    def __init__(self, stage: Stage, tool: Tool, at: Cell, *, erasing: bool = False) -> None:
        self._before, self._tool, self._erasing = stage, tool, erasing
        self._trail: set[Cell] = set()
        self.start = self.end = tool.snap(at)
        self.result = stage
        self.move_to(at)

    @property
    def is_rectangle(self) -> bool:
        return self._tool.rectangle and not isinstance(self._tool.brush, Marker)

    def move_to(self, cell: Cell) -> None:
        tool, previous = self._tool, self.end
        self.end = tool.snap(cell)
        if isinstance(tool.brush, Marker) and self._erasing:
            self.result = markers.erased(self._before, tool.brush, self.start)
        elif isinstance(tool.brush, Marker):
            placed = markers.placed(self._before, tool.brush, self.start, self.end)
            self.result = placed or self.result
        else:
            if tool.rectangle:
                self._trail = tool.area(self.start, self.end)
            else:
                # A quick mouse skips cells; the line between its reports is painted too.
                for at in map(tool.snap, _line(previous, self.end)):
                    self._trail |= tool.area(at, at)
            terrain = EMPTY if self._erasing else tool.brush
            self.result = self._before.painted(dict.fromkeys(tool.mirrored(self._trail), terrain))


def _line(start: Cell, end: Cell) -> list[Cell]:
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [(x + round(dx * n / steps), y + round(dy * n / steps)) for n in range(steps + 1)]
