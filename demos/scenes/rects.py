"""Three tests for two rects, one of them wrong. y runs down."""

from math import copysign
from typing import ClassVar

from demos import mistakes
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
from demos.scene import Source
from demos.stepping import Stepping
from shared.rules.geometry import (
    Point,
    Rect,
    point_in_rect,
    rects_overlap,
    rects_overlap_by_centres,
)
from shared.rules.overlay import BoxFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _
from shared.world import Status

FIELD = Rect(-120, -10, 560, 298)
WIDE_FIELD = Rect(-500, -140, 1680, 800)  # for a mover that has gone far off

FIXED_RECT = Rect(150, 151, 70, 70)
MOVER_SIZE = 60
REACH = (FIXED_RECT.width + MOVER_SIZE) / 2
FALSE_HIT, FALSE_MISS = (500, 500), (215, 151)


class SteppingRect(Stepping):
    anchor = N_("corner")
    field = FIELD
    handles: ClassVar[tuple[Handle, ...]] = (
        Handle((0, 0), Rect(-100, -6, 476, 232), grip=(30, 30), size=(MOVER_SIZE, MOVER_SIZE)),
    )

    @property
    def mover(self) -> Rect:
        return Rect(*self.points[0], MOVER_SIZE, MOVER_SIZE)


def _right_angle(start: Point, end: Point, field: Rect) -> list[Figure]:
    """The distance between two points, an axis at a time."""
    corner, role, aside = (start[0], end[1]), Role.MEASURE, field.width / 50
    return [
        *span(start, corner, role, (-1.5 * aside, 0)),
        *span(corner, end, role, (0, aside)),
        DotFigure(start, role),
        DotFigure(end, role),
    ]


class RectCentres(SteppingRect):
    name = "rect-centres"
    title = N_("Rects by centres")
    terms = N_("AABB, half extents")
    lesson = N_(
        "Take one axis at a time. The rects overlap on it when their centres are nearer than "
        "their half-sizes added together. A hit needs both axes."
    )
    try_this = N_("Make one axis true and the other false. Then bring the centre into the outline.")
    in_practice = N_(
        "Handy when positions are centres. What is left over on each axis is how far to push the "
        "rects apart."
    )
    legend = (
        (Role.MOVER, N_("The shape that you move")),
        (Role.FIXED, N_("The fixed shape")),
        (Role.MEASURE, N_("Distance between centres")),
        (Role.GUIDE, N_("A centre in here is a hit")),
    )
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
            *_right_angle(mover.centre, fixed.centre, self.field),
        ]

    def readouts(self) -> list[Readout]:
        axes = zip((_("x axis"), _("y axis")), FIXED_RECT.centre, self.mover.centre, strict=True)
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
    terms = N_("AABB, false positive")
    lesson = N_(
        "This WRONG version is widely copied. It measures between corners, not centres, and "
        "forgets abs(). It stops a move early, and calls everything past the pink corner a hit."
    )
    try_this = N_("Jump to both counter-examples. Does adding abs() mend it?")
    in_practice = N_(
        "From one side it looks nearly right. Test a formula from every side, with unequal sizes."
    )
    legend = (
        (Role.MEASURE, N_("Distance between corners")),
        (Role.WRONG, N_("A corner in here is called a hit")),
    )
    controls = (
        Switch("abs", N_("Add abs()")),
        Button("false_hit", N_("Show a false hit")),
        Button("false_miss", N_("Show a false miss")),
    )
    handles = (
        Handle((0, 0), Rect(-100, -6, 650, 556), grip=(30, 30), size=(MOVER_SIZE, MOVER_SIZE)),
    )
    sources = (mistakes.naive_centres, mistakes.naive_centres_with_abs, rects_overlap_by_centres)
    stride = 4

    @property
    def chosen_source(self) -> Source:
        return mistakes.naive_centres_with_abs if self.settings["abs"] else mistakes.naive_centres

    @property
    def hit(self) -> bool:
        return bool(self.chosen_source(FIXED_RECT, self.mover))

    @property
    def truth(self) -> bool:
        return rects_overlap_by_centres(FIXED_RECT, self.mover)

    def press(self, key: str) -> None:
        self.status = Status.DONE
        self.set("abs", key == "false_miss")
        self.move(FALSE_MISS if key == "false_miss" else FALSE_HIT)

    @property
    def field(self) -> Rect:  # type: ignore[override]
        return FIELD if point_in_rect(self.points[0], FIELD) else WIDE_FIELD

    def overlay(self) -> list[Figure]:
        fixed, mover = FIXED_RECT, self.mover
        size = 2 * REACH if self.settings["abs"] else 2000
        figures = [
            *self.axes(),
            BoxFigure(Rect(fixed.left - REACH, fixed.bottom - REACH, size, size), Role.WRONG),
            *box_pair(fixed, mover, self.hit),
            *_right_angle((mover.left, mover.bottom), (fixed.left, fixed.bottom), self.field),
        ]
        if self.hit != self.truth:
            beside = (mover.right + self.field.width / 12, mover.bottom + self.field.height / 20)
            figures.append(LabelFigure(beside, self.readouts()[2].result, Role.WRONG))
        return figures

    def readouts(self) -> list[Readout]:
        def axis(label: str, fixed: float, mover: float) -> Readout:
            text, gap = minus(fixed, mover), fixed - mover
            if self.settings["abs"]:
                text, gap = f"|{text}|", abs(gap)
            return condition(label, f"{text} = {number(gap)} < {number(REACH)}", gap < REACH)

        (fx, fy), (mx, my) = FIXED_RECT.centre, self.mover.centre
        right = _("{x} < 65 and {y} < 65").format(x=number(abs(fx - mx)), y=number(abs(fy - my)))
        return [
            axis(_("x axis"), FIXED_RECT.left, self.mover.left),
            axis(_("y axis"), FIXED_RECT.bottom, self.mover.bottom),
            verdict(_("Wrong test"), self.progress(), self.hit, truth=self.truth),
            verdict(_("Right test"), right, self.truth),
        ]


def _past(near: float, edge: float, centre: float) -> float:
    """From the middle of a gap to just past its far end, where a narrow one's number has room."""
    return (edge - near) / 2 + copysign(16, edge - centre)


class RectEdges(SteppingRect):
    name = "rect-edges"
    title = N_("Rects by edges")
    terms = N_("AABB, bounding box")
    lesson = N_(
        "Ask the opposite question: is there a gap? If one rect lies wholly beyond any edge of "
        "the other, they are apart. If no edge separates them, they hit. Tank Battle uses this."
    )
    try_this = N_("Circle the fixed rect and watch each of the four edges take its turn.")
    in_practice = N_(
        "Just four comparisons. Use it for boxes that never turn (AABBs): tiles, tanks and heroes."
    )
    legend = (
        (Role.MOVER, N_("The shape that you move")),
        (Role.FIXED, N_("The fixed shape")),
        (Role.CLEAR, N_("An edge that separates them")),
        (Role.MEASURE, N_("The gap")),
    )
    sources = (rects_overlap,)
    stride = 5
    large_numbers = False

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
            figures += (
                span((near, y), (edge, y), Role.MEASURE, (_past(near, edge, x), 0)) if apart else []
            )
        for edge, near, apart in (
            (fixed.bottom, mover.top, mover.top <= fixed.bottom),
            (fixed.top, mover.bottom, fixed.top <= mover.bottom),
        ):
            role = Role.CLEAR if apart else Role.GUIDE
            figures.append(line((FIELD.left, edge), (FIELD.right, edge), role, dashed=not apart))
            figures += (
                span((x, near), (x, edge), Role.MEASURE, (0, _past(near, edge, y))) if apart else []
            )
        return figures

    def readouts(self) -> list[Readout]:
        def edge(label: str, text: str, low: float, high: float) -> Readout:
            return condition(label, text.format(low, high), low < high)

        fixed, mover = FIXED_RECT, self.mover
        # With y down, a Rect's `bottom` is the edge at the top of the screen.
        return [
            edge(_("Left edge"), _("{0} < mover's right {1}"), fixed.left, mover.right),
            edge(_("Right edge"), _("mover's left {0} < {1}"), mover.left, fixed.right),
            edge(_("Top edge"), _("{0} < mover's bottom {1}"), fixed.bottom, mover.top),
            edge(_("Bottom edge"), _("mover's top {0} < {1}"), mover.bottom, fixed.top),
            verdict(_("All four"), self.progress(), self.hit),
        ]
