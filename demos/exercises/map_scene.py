"""An error map as a scene: drag the shape about, and see what the student's function answers."""

from collections.abc import Collection, Iterator
from typing import Any

from demos.controls import Handle
from demos.diagram import Artwork, Cells, Readout, arrow, outline
from demos.exercises.error_map import COLUMNS, ROWS, Answer, ErrorMap
from demos.exercises.exercise import Arguments, Exercise, agree, is_hit
from demos.exercises.marking import shown
from demos.exercises.shapes import Shape, bounds, outline_of
from demos.scene import Scene
from demos.techniques.vectors import add, scale
from shared.rules.geometry import Mask, Pixel, Point, Rect
from shared.rules.overlay import CircleFigure, DotFigure, Figure, Role
from shared.text.i18n import N_, _
from shared.world import Options

CORNER = (-0.5, -0.5)  # so that a whole number is a cell's middle
_NO_ANSWER = Answer("-", None, right=False)


def _mask(cells: Collection[Pixel]) -> Mask:
    rows = [0] * ROWS
    for x, y in cells:
        rows[y] |= 1 << x
    return Mask(COLUMNS, tuple(rows))


class MapScene(Scene):
    """It only looks answers up in the map, so no user's code runs in the window."""

    name = "exercise"
    legend = (
        (Role.GUIDE, N_("A centre in here is a hit")),
        (Role.WRONG, N_("A miss that yours gets wrong")),
        (Role.GOAL, N_("A hit that yours gets wrong")),
    )
    field = Rect(*CORNER, COLUMNS, ROWS)
    handles = (Handle((0, 0), Rect(0, 0, COLUMNS - 1, ROWS - 1)),)
    top_pace = 1

    def __init__(self, exercise: Exercise, errors: ErrorMap | None) -> None:
        super().__init__(Options())
        self.exercise = exercise
        self.errors = errors = errors or ErrorMap.blank(exercise)
        self.layout = errors.layout
        self.move(self.layout.home)
        hits = {cell for cell, answer in errors.expected.items() if is_hit(answer.value)}
        self._pictures: list[Artwork] = [
            Cells(_mask(hits), CORNER, Role.GUIDE, opacity=0.35),
            Cells(_mask(errors.wrong - hits), CORNER, Role.WRONG, opacity=0.5),
            Cells(_mask(errors.wrong & hits), CORNER, Role.GOAL, opacity=0.4),
        ]

    @property
    def moving(self) -> bool:
        return False

    @property
    def arguments(self) -> Arguments:
        return self.layout.case_at(self.exercise, self.points[0])

    @property
    def answer(self) -> Answer:
        """The student's, for where the shape is now."""
        return self.errors.answers.get(self.points[0], _NO_ANSWER)

    def handle_bounds(self, index: int) -> Rect:
        box = bounds(self._outline(*self._shapes()[0]))
        return Rect.around(*self.points[0], box.width, box.height)

    def pictures(self) -> list[Artwork]:
        return self._pictures

    def _shapes(self) -> list[tuple[Shape, Any]]:
        return list(zip(self.exercise.parameters.values(), self.arguments, strict=True))

    def _outline(self, shape: Shape, value: Any) -> list[Point]:
        return [self.layout.on_map(point) for point in outline_of(shape, value)]

    def _figure(self, shape: Shape, value: Any, role: Role) -> Figure:
        unit, at, points = self.layout.unit, self.points[0], self._outline(shape, value)
        if shape is Shape.MOVE:
            return arrow(at, add(at, value, 1 / unit), role)
        if len(set(points)) == 1:
            return DotFigure(points[0], role)
        if shape is Shape.CIRCLE:
            return CircleFigure(self.layout.on_map(value[:2]), value[2] / unit, role)
        return outline(points, role)

    def overlay(self) -> list[Figure]:
        (first, *others), said = self._shapes(), self.answer.value
        figures = [
            self._figure(s, v, Role.MOVER if s is Shape.MOVE else Role.FIXED) for s, v in others
        ]
        figures += self._answer_figures(said, Role.CLEAR if self.answer.right else Role.WRONG)
        figures.append(self._figure(*first, Role.HIT if is_hit(said) else Role.MOVER))
        return [*figures, DotFigure(self.points[0], Role.MEASURE)]

    def _answer_figures(self, said: Any, role: Role) -> Iterator[Figure]:
        """Draws a point, or else where a move or a time of impact would leave the first shape."""
        shapes, returns = self._shapes(), self.exercise.returns
        move = next((value for shape, value in shapes if shape is Shape.MOVE), None)
        is_pair = agree((0, 0), said, tolerance=1e9)
        if is_pair and returns is Shape.POINT:
            yield self._figure(returns, said, role)
            return
        if is_pair and returns is Shape.MOVE and any(said):
            yield self._figure(returns, said, role)
        elif move and type(said) in (int, float):
            said = scale(move, said)
        else:
            return
        after = self.exercise.shifted(self.arguments, said)[0]
        yield outline(self._outline(shapes[0][0], after), role, dashed=True)

    def readouts(self) -> list[Readout]:
        cell = self.points[0]
        if cell in self.errors.wrong:
            result = (_("wrong"), Role.WRONG)
        elif self.answer.right:
            result = (_("correct"), Role.CLEAR)
        else:
            result = (_("not judged"), Role.GUIDE)
        named = zip(self.exercise.parameters, self.arguments, strict=True)
        return [
            *(Readout(name, shown(value)) for name, value in named),
            Readout(_("Expected"), self.errors.expected.get(cell, _NO_ANSWER).text),
            Readout(_("Yours"), self.answer.text, *result),
        ]
