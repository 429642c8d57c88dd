"""An error map as a scene: drag the shape about, and compare the two answers at each place."""

from collections.abc import Collection
from typing import Any

from demos.controls import Handle
from demos.diagram import Artwork, Cells, Readout, arrow, line, outline
from demos.exercises.error_map import COLUMNS, ROWS, ErrorMap, bounds, is_hit
from demos.exercises.exercise import Arguments, Exercise, Shape
from demos.exercises.marking import shown
from demos.scene import Scene
from demos.techniques.vectors import add
from shared.rules.geometry import Mask, Pixel, Rect
from shared.rules.overlay import BoxFigure, CircleFigure, DotFigure, Figure, Role
from shared.text.i18n import N_, _
from shared.world import Options

CORNER = (-0.5, -0.5)  # so that a whole number is a cell's middle


def _mask(cells: Collection[Pixel]) -> Mask:
    rows = [0] * ROWS
    for x, y in cells:
        rows[y] |= 1 << x
    return Mask(COLUMNS, tuple(rows))


class MapScene(Scene):
    name = "exercise"
    legend = (
        (Role.GUIDE, N_("A centre in here is a hit")),
        (Role.WRONG, N_("A miss that yours gets wrong")),
        (Role.GOAL, N_("A hit that yours gets wrong")),
    )
    handles = (Handle((0, 0), Rect(0, 0, COLUMNS - 1, ROWS - 1)),)
    top_pace = 1

    def __init__(self, exercise: Exercise, errors: ErrorMap) -> None:
        super().__init__(Options())
        self.exercise, self.errors, self.layout = exercise, errors, errors.layout
        self.move(self.layout.home)
        self._pictures: list[Artwork] = [
            Cells(_mask(errors.hits), CORNER, Role.GUIDE, opacity=0.35),
            Cells(_mask(errors.wrong - errors.hits), CORNER, Role.WRONG, opacity=0.5),
            Cells(_mask(errors.wrong & errors.hits), CORNER, Role.GOAL, opacity=0.4),
        ]

    @property
    def field(self) -> Rect:
        return Rect(*CORNER, COLUMNS, ROWS)

    @property
    def moving(self) -> bool:
        return False

    @property
    def arguments(self) -> Arguments:
        return self.layout.case_at(self.exercise, self.points[0])

    def handle_bounds(self, index: int) -> Rect:
        box = bounds(next(iter(self.exercise.parameters.values())), self.arguments[0])
        unit = self.layout.unit
        return Rect.around(*self.points[0], box.width / unit, box.height / unit)

    def pictures(self) -> list[Artwork]:
        return self._pictures

    def _figure(self, shape: Shape, value: Any, role: Role) -> Figure:
        on_map, unit, at = self.layout.on_map, self.layout.unit, self.points[0]
        match shape:
            case Shape.CIRCLE:
                return CircleFigure(on_map(value[:2]), value[2] / unit, role)
            case Shape.RECT:
                return BoxFigure(Rect(*on_map(value[:2]), value[2] / unit, value[3] / unit), role)
            case Shape.SEGMENT:
                return line(on_map(value[0]), on_map(value[1]), role)
            case Shape.POLYGON:
                return outline([on_map(corner) for corner in value], role)
            case Shape.MOVE:
                return arrow(at, add(at, value, 1 / unit), role)

    def overlay(self) -> list[Figure]:
        *moving, fixed = zip(self.exercise.parameters.values(), self.arguments, strict=True)
        figures = [self._figure(*fixed, Role.FIXED)]
        figures += [self._figure(*part, Role.MOVER) for part in moving]
        if isinstance(push := self.exercise.solve(*self.arguments), tuple) and is_hit(push):
            figures.append(self._figure(Shape.MOVE, push, Role.CLEAR))
        return [*figures, DotFigure(self.points[0], Role.MEASURE)]

    def readouts(self) -> list[Readout]:
        arguments, cell = self.arguments, self.points[0]
        if cell in self.errors.wrong:
            result = (_("wrong"), Role.WRONG)
        elif cell not in self.errors.answers or self.exercise.is_borderline(arguments):
            result = (_("not judged"), Role.GUIDE)
        else:
            result = (_("correct"), Role.CLEAR)
        return [
            *(
                Readout(name, shown(value))
                for name, value in zip(self.exercise.parameters, arguments, strict=True)
            ),
            Readout(_("Expected"), shown(self.exercise.solve(*arguments))),
            Readout(_("Yours"), self.errors.answers.get(cell, "-"), *result),
        ]
