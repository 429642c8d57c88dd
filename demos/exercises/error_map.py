"""One case, with its first shape moved to every cell of a grid: where is the function wrong?"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from demos.exercises.exercise import Arguments, Exercise
from demos.exercises.shapes import bounds, outline_of
from demos.techniques.vectors import add
from shared.rules.geometry import Pixel, Point

COLUMNS, ROWS = 105, 56
_MARGIN = 12  # cells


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
        shapes = list(exercise.parameters.values())
        mover, fixed = (bounds(outline_of(shapes[end], arguments[end])) for end in (0, -1))
        (x, y), (fixed_x, fixed_y) = mover.centre, fixed.centre
        width = max(fixed.width + mover.width, 2 * abs(x - fixed_x))
        height = max(fixed.height + mover.height, 2 * abs(y - fixed_y))
        unit = 1 / 16 if max(width, height) > 2 else 1 / 32
        while width > unit * (COLUMNS - _MARGIN) or height > unit * (ROWS - _MARGIN):
            unit *= 2
        home = (COLUMNS // 2 + round((x - fixed_x) / unit), ROWS // 2 + round((y - fixed_y) / unit))
        return cls(arguments, unit, home, mover.centre)

    def case_at(self, exercise: Exercise, cell: Pixel) -> Arguments:
        x, y = ((at - home) * self.unit for at, home in zip(cell, self.home, strict=True))
        return exercise.shifted(self.arguments, (x, y))

    def on_map(self, point: Point) -> Point:
        return add(self.home, add(point, self.anchor, -1), 1 / self.unit)


class Answer(NamedTuple):
    """What a function gave for one case."""

    text: str
    value: Any
    """The same as plain data, to be drawn. It is None for an exception or a strange type."""
    right: bool


@dataclass(frozen=True)
class ErrorMap:
    layout: Layout
    expected: dict[Pixel, Answer]
    answers: dict[Pixel, Answer]
    """The student's answer at each cell."""
    wrong: frozenset[Pixel]
    """The cells where the student is wrong, but for those that rounding could decide."""

    @classmethod
    def blank(cls, exercise: Exercise) -> "ErrorMap":
        return cls(Layout.around(exercise, exercise.cases[0].arguments), {}, {}, frozenset())
