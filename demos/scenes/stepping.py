"""A mover walks toward a fixed shape and stops at the first hit. Here y runs down, as on paper."""

from math import dist
from typing import ClassVar

from demos import mistakes, tuning
from demos.controls import Button, Handle, Switch
from demos.diagram import (
    Readout,
    box_pair,
    condition,
    line,
    minus,
    number,
    span,
    verdict,
)
from demos.scene import Scene
from shared.geometry import (
    Circle,
    Point,
    Rect,
    circles_overlap,
    point_in_rect,
    rects_overlap,
    rects_overlap_by_centres,
)
from shared.i18n import N_, _
from shared.overlay import BoxFigure, CircleFigure, DotFigure, Figure, LabelFigure, LineFigure, Role
from shared.plain import Plain
from shared.world import Status

FIELD = Rect(-120, -34, 560, 298)
WIDE_FIELD = Rect(-500, -140, 1680, 800)  # for a mover that has gone far off

FIXED_CIRCLE = Circle(150, 150, 33)
MOVER_RADIUS = 22
FIXED_RECT = Rect(150, 151, 70, 70)
MOVER_SIZE = 60
REACH = (FIXED_RECT.width + MOVER_SIZE) / 2
FALSE_HIT, FALSE_MISS = (500, 500), (215, 151)


class Stepping(Scene):
    y_down = True
    stride: ClassVar[int]

    def run_tick(self) -> None:
        x, y = self.points[0]
        target = (x + self.stride, y + self.stride)
        self.move(target)
        self.announce("hit" if self.hit else "step")
        if self.hit or self.points[0] != target:
            self.status = Status.DONE

    @property
    def tick_seconds(self) -> float:
        return tuning.MOVE_SECONDS

    @property
    def field(self) -> Rect:
        return FIELD

    def report(self) -> Plain:
        x, y = self.points[0]
        return {**super().report(), "mover": {"x": x, "y": y}}

    def axes(self) -> list[Figure]:
        reach = self.field.width / 8
        return [
            LineFigure(((0, 0), (reach, 0)), Role.GUIDE, arrow=True),
            LineFigure(((0, 0), (0, reach)), Role.GUIDE, arrow=True),
            LabelFigure((reach * 1.15, 0), "x", Role.GUIDE),
            LabelFigure((0, reach * 1.15), "y", Role.GUIDE),
        ]

    def progress(self) -> str:
        x, y = self.points[0]
        return _("at ({x}, {y}) after move {moves}").format(x=x, y=y, moves=self.tick)


class Circles(Stepping):
    name = "circles"
    title = N_("Two circles")
    lesson = N_(
        "Circles hit when their centres are no further apart than their radii added together. "
        "Square both sides and you need no square root."
    )
    try_this = N_("Once it stops, back it off 1 px at a time. Which nudge ends the hit?")
    handles = (Handle((0, 0), FIELD.inset(MOVER_RADIUS), size=(44, 44)),)
    sources = (circles_overlap,)
    stride = 3

    @property
    def mover(self) -> Circle:
        return Circle(*self.points[0], MOVER_RADIUS)

    @property
    def hit(self) -> bool:
        return circles_overlap(FIXED_CIRCLE, self.mover, touching=True)

    def overlay(self) -> list[Figure]:
        fixed, mover = FIXED_CIRCLE, self.mover
        distance = dist(fixed.centre, mover.centre)
        corner = (mover.x, fixed.y)
        # The number stands beside the line, on the side away from the triangle.
        aside = 14 / (distance or 1) * (1 if mover.y <= fixed.y else -1)
        aside *= 1 if mover.x <= fixed.x else -1
        label_at = ((fixed.y - mover.y) * aside * 1.6, (mover.x - fixed.x) * aside)
        return [
            *self.axes(),
            CircleFigure(fixed.centre, fixed.radius + mover.radius, Role.GUIDE),
            LabelFigure((fixed.x, fixed.y + 66), f"{fixed.radius} + {mover.radius}", Role.GUIDE),
            CircleFigure(fixed.centre, fixed.radius, Role.FIXED, filled=True),
            CircleFigure(mover.centre, mover.radius, Role.HIT if self.hit else Role.MOVER, True),
            line(mover.centre, corner, dashed=True),
            line(corner, fixed.centre, dashed=True),
            *span(fixed.centre, (fixed.x + fixed.radius, fixed.y), Role.FIXED, (0, 10)),
            *span(mover.centre, (mover.x - mover.radius, mover.y), Role.MOVER, (-24, 0)),
            *span(mover.centre, fixed.centre, Role.MEASURE, label_at),
            DotFigure(fixed.centre, Role.FIXED),
            DotFigure(mover.centre, Role.MOVER),
        ]

    def readouts(self) -> list[Readout]:
        fixed, mover = FIXED_CIRCLE, self.mover
        dx, dy = abs(fixed.x - mover.x), abs(fixed.y - mover.y)
        reach = fixed.radius + mover.radius
        distance = f"{dist(fixed.centre, mover.centre):.2f} <= {fixed.radius} + {mover.radius}"
        squares = f"{dx}² + {dy}² = {dx * dx + dy * dy} <= {reach}² = {reach * reach}"
        return [
            condition(_("Distance"), distance, self.hit),
            condition(_("Squared"), squares, self.hit),
            verdict(_("Mover"), self.progress(), self.hit),
        ]


class SteppingRect(Stepping):
    handles: ClassVar[tuple[Handle, ...]] = (
        Handle((0, 0), Rect(-50, -4, 430, 208), grip=(30, 30), size=(MOVER_SIZE, MOVER_SIZE)),
    )

    @property
    def mover(self) -> Rect:
        return Rect(*self.points[0], MOVER_SIZE, MOVER_SIZE)


def _right_angle(start: Point, end: Point, role: Role) -> list[Figure]:
    """The distance between two points, an axis at a time."""
    corner = (start[0], end[1])
    return [
        *span(start, corner, role, (-16, 0)),
        *span(corner, end, role, (0, 11)),
        DotFigure(start, role),
        DotFigure(end, role),
    ]


class RectCentres(SteppingRect):
    name = "rect-centres"
    title = N_("Rects by centres")
    lesson = N_(
        "Take one axis at a time. The rects overlap on it when their centres are nearer than "
        "their half-sizes added together. A hit needs both axes."
    )
    try_this = N_("Make one axis true and the other false. Then bring the centre into the outline.")
    sources = (rects_overlap_by_centres,)
    stride = 4

    @property
    def hit(self) -> bool:
        return rects_overlap_by_centres(FIXED_RECT, self.mover)

    def overlay(self) -> list[Figure]:
        fixed, mover = FIXED_RECT, self.mover
        (fx, fy), (mx, my) = fixed.centre, mover.centre
        return [
            *self.axes(),
            BoxFigure(Rect.around(fx, fy, 2 * REACH, 2 * REACH), Role.GUIDE),
            LabelFigure((fx + REACH + 34, fy), "35 + 30", Role.GUIDE),
            *box_pair(fixed, mover, self.hit),
            *span((fx, fy), (fixed.right, fy), Role.FIXED, (0, -10)),
            *span((mx, my), (mover.right, my), Role.MOVER, (0, -10)),
            *_right_angle(mover.centre, fixed.centre, Role.MEASURE),
        ]

    def readouts(self) -> list[Readout]:
        axes = zip((_("Across"), _("Down")), FIXED_RECT.centre, self.mover.centre, strict=True)
        return [
            *(
                condition(
                    axis,
                    f"|{minus(a, b)}| = {number(abs(a - b))} < 35 + 30",
                    abs(a - b) < REACH,
                )
                for axis, a, b in axes
            ),
            verdict(_("Both"), self.progress(), self.hit),
        ]


class RectCentresNaive(SteppingRect):
    name = "rect-centres-naive"
    title = N_("A popular mistake")
    lesson = N_(
        "This WRONG version is widely copied. It measures between corners, not centres, and "
        "forgets abs(). It stops a move early, and calls all of the shaded area a hit."
    )
    try_this = N_("Jump to both counter-examples. Does adding abs() mend it?")
    controls = (
        Switch("abs", N_("Add abs()")),
        Button("false_hit", N_("Show a false hit")),
        Button("false_miss", N_("Show a false miss")),
    )
    handles = (
        Handle((0, 0), Rect(-50, -4, 600, 550), grip=(30, 30), size=(MOVER_SIZE, MOVER_SIZE)),
    )
    sources = (mistakes.naive_centres, mistakes.naive_centres_with_abs, rects_overlap_by_centres)
    stride = 4

    @property
    def hit(self) -> bool:
        test = mistakes.naive_centres_with_abs if self.settings["abs"] else mistakes.naive_centres
        return test(FIXED_RECT, self.mover)

    @property
    def truth(self) -> bool:
        return rects_overlap_by_centres(FIXED_RECT, self.mover)

    def press(self, key: str) -> None:
        self.status = Status.DONE
        self.set("abs", key == "false_miss")
        self.move(FALSE_MISS if key == "false_miss" else FALSE_HIT)

    @property
    def field(self) -> Rect:
        return FIELD if point_in_rect(self.points[0], FIELD) else WIDE_FIELD

    def overlay(self) -> list[Figure]:
        fixed, mover = FIXED_RECT, self.mover
        size = 2 * REACH if self.settings["abs"] else 2000
        figures = [
            *self.axes(),
            BoxFigure(Rect(fixed.left - REACH, fixed.bottom - REACH, size, size), Role.WRONG, True),
            *box_pair(fixed, mover, self.hit),
            *_right_angle((mover.left, mover.bottom), (fixed.left, fixed.bottom), Role.MEASURE),
        ]
        if self.hit != self.truth:
            above = (mover.centre[0], mover.bottom - self.field.height / 24)
            figures.append(LabelFigure(above, self.readouts()[2].result, Role.WRONG))
        return figures

    def readouts(self) -> list[Readout]:
        def axis(label: str, fixed: float, mover: float) -> Readout:
            sum, gap = minus(fixed, mover), fixed - mover
            if self.settings["abs"]:
                sum, gap = f"|{sum}|", abs(gap)
            return condition(label, f"{sum} = {number(gap)} < {number(REACH)}", gap < REACH)

        (fx, fy), (mx, my) = FIXED_RECT.centre, self.mover.centre
        right = _("{x} < 65 and {y} < 65").format(x=number(abs(fx - mx)), y=number(abs(fy - my)))
        return [
            axis(_("Across"), FIXED_RECT.left, self.mover.left),
            axis(_("Down"), FIXED_RECT.bottom, self.mover.bottom),
            verdict(_("Wrong test"), self.progress(), self.hit, truth=self.truth),
            verdict(_("Right test"), right, self.truth),
        ]


class RectEdges(SteppingRect):
    name = "rect-edges"
    title = N_("Rects by edges")
    lesson = N_(
        "Ask the opposite question: is there a gap? If one rect lies wholly beyond any edge of "
        "the other, they are apart. If no edge separates them, they hit. Tank Battle uses this."
    )
    try_this = N_("Circle the fixed rect and watch each of the four edges take its turn.")
    sources = (rects_overlap,)
    stride = 5

    @property
    def hit(self) -> bool:
        return rects_overlap(FIXED_RECT, self.mover)

    def overlay(self) -> list[Figure]:
        fixed, mover = FIXED_RECT, self.mover
        x, y = mover.centre
        figures = self.axes() + box_pair(fixed, mover, self.hit)
        for edge, near, apart in (
            (fixed.left, mover.right, mover.right <= fixed.left),
            (fixed.right, mover.left, fixed.right <= mover.left),
        ):
            role = Role.CLEAR if apart else Role.GUIDE
            figures.append(line((edge, FIELD.bottom), (edge, FIELD.top), role, dashed=not apart))
            figures += span((near, y), (edge, y), Role.MEASURE, (0, -10)) if apart else []
        for edge, near, apart in (
            (fixed.bottom, mover.top, mover.top <= fixed.bottom),
            (fixed.top, mover.bottom, fixed.top <= mover.bottom),
        ):
            role = Role.CLEAR if apart else Role.GUIDE
            figures.append(line((FIELD.left, edge), (FIELD.right, edge), role, dashed=not apart))
            figures += span((x, near), (x, edge), Role.MEASURE, (-14, 0)) if apart else []
        return figures

    def readouts(self) -> list[Readout]:
        def edge(label: str, text: str, low: float, high: float) -> Readout:
            return condition(label, text.format(low=number(low), high=number(high)), low < high)

        fixed, mover = FIXED_RECT, self.mover
        before, after = _("fixed {low} < mover {high}"), _("mover {low} < fixed {high}")
        # With y down, a Rect's `bottom` is the edge at the top of the screen.
        return [
            edge(_("Left edge"), before, fixed.left, mover.right),
            edge(_("Right edge"), after, mover.left, fixed.right),
            edge(_("Top edge"), before, fixed.bottom, mover.top),
            edge(_("Bottom edge"), after, mover.bottom, fixed.top),
            verdict(_("All four"), self.progress(), self.hit),
        ]
