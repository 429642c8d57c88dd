"""One case, with its first shape moved to every cell of a grid: where is the function wrong?"""

from dataclasses import dataclass
from typing import Any

from demos.exercises.exercise import Arguments, Exercise, Shape
from demos.techniques.vectors import add
from shared.rules.geometry import Pixel, Point, Rect

COLUMNS, ROWS = 105, 56
_MARGIN = 12  # cells


def bounds(shape: Shape, value: Any) -> Rect:
    if shape is Shape.CIRCLE:
        return Rect.around(value[0], value[1], 2 * value[2], 2 * value[2])
    if shape is Shape.RECT:
        return Rect(*value)
    xs, ys = zip(*value, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


@dataclass(frozen=True)
class Layout:
    """The fixed shape is in the middle, and a cell stands for the moving shape's centre."""

    arguments: Arguments
    unit: float
    """A cell's side, in the case's own units. A power of two, so that moves are exact."""
    home: Pixel
    """The cell at which the case is as it was given."""
    anchor: Point
    """The moving shape's centre in that case."""

    @classmethod
    def around(cls, exercise: Exercise, arguments: Arguments) -> "Layout":
        first, *_others, last = exercise.parameters.values()
        mover, fixed = bounds(first, arguments[0]), bounds(last, arguments[-1])
        (x, y), (fixed_x, fixed_y) = mover.centre, fixed.centre
        width = max(fixed.width + mover.width, 2 * abs(x - fixed_x))
        height = max(fixed.height + mover.height, 2 * abs(y - fixed_y))
        unit = 1 / 16
        while width > unit * (COLUMNS - _MARGIN) or height > unit * (ROWS - _MARGIN):
            unit *= 2
        home = (COLUMNS // 2 + round((x - fixed_x) / unit), ROWS // 2 + round((y - fixed_y) / unit))
        return cls(arguments, unit, home, mover.centre)

    def case_at(self, exercise: Exercise, cell: Pixel) -> Arguments:
        x, y = ((at - home) * self.unit for at, home in zip(cell, self.home, strict=True))
        return exercise.shifted(self.arguments, (x if x % 1 else int(x), y if y % 1 else int(y)))

    def on_map(self, point: Point) -> Point:
        return add(self.home, add(point, self.anchor, -1), 1 / self.unit)


@dataclass(frozen=True)
class ErrorMap:
    layout: Layout
    hits: frozenset[Pixel]
    """Where the right answer is a hit."""
    wrong: frozenset[Pixel]
    answers: dict[Pixel, str]
    """The student's, as text."""


def is_hit(expected: object) -> bool:
    return not (expected is None or expected is False or expected == (0, 0))
