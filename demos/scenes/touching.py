"""Shapes that share an edge or a point and nothing more. y runs down, as in the stepping scenes."""

from functools import cache
from math import dist

from demos.controls import Handle, Switch
from demos.diagram import Readout, box_pair, number, span, verdict, widest_gap
from demos.scene import Source
from demos.scenes.circles import MOVER_RADIUS
from demos.scenes.rects import FIXED_RECT, MOVER_SIZE
from demos.wandering import MAY_WANDER, Wandering
from shared.physics import Box, Disc
from shared.physics.shape_query import QueryShape
from shared.rules.geometry import (
    Circle,
    Point,
    Rect,
    circles_overlap,
    intersection,
    rects_overlap,
)
from shared.rules.overlay import CircleFigure, DotFigure, Figure, LabelFigure, LineFigure, Role
from shared.text.i18n import N_, _

FIELD = Rect(50, 70, 420, 224)
FIXED_CIRCLE = Circle(385, 196, 33)


@cache
def _query_shapes(fixed: Box | Disc, mover: Box | Disc) -> tuple[QueryShape, QueryShape]:
    return QueryShape(fixed), QueryShape(mover)


def _engine_hits(fixed: Box | Disc, at: Point, mover: Box | Disc, mover_at: Point) -> bool:
    a, b = _query_shapes(fixed, mover)
    return a.hits(b, (mover_at[0] - at[0], mover_at[1] - at[1]))


class Touching(Wandering):
    name = "touching"
    title = N_("Does touching count?")
    terms = N_("inclusive and exclusive edges")
    lesson = N_(
        "These shapes touch but do not overlap. Is that a hit? Libraries disagree: shapely says "
        "yes, pygame's Rect says no, and pymunk says yes for boxes but no for circles."
    )
    try_this = N_(
        "Flip the switch. Nudge a shape 1 px left or right, and everyone agrees. Up or down, the "
        "rects still touch."
    )
    in_practice = N_(
        "Choose on purpose. Tanks must slide past each other in 16 px lanes, so for them touching "
        "is no hit."
    )
    legend = (
        (Role.MOVER, N_("The shape that you move")),
        (Role.FIXED, N_("The fixed shape")),
        (Role.MEASURE, N_("All that they share")),
    )
    controls = (Switch("touching", N_("Touching counts")), MAY_WANDER)
    field = FIELD
    handles = (
        Handle((90, 151), Rect(54, 74, 180, 156), grip=(30, 30), size=(MOVER_SIZE, MOVER_SIZE)),
        Handle((341, 163), Rect(290, 96, 154, 172), size=(44, 44)),
    )
    sources = (rects_overlap, circles_overlap)
    y_down = True
    pace = 1 / 15
    action = N_("Other shape")

    @property
    def chosen_source(self) -> Source:
        return self.sources[self.active]

    @property
    def rect(self) -> Rect:
        return Rect(*self.points[0], MOVER_SIZE, MOVER_SIZE)

    @property
    def circle(self) -> Circle:
        return Circle(*self.points[1], MOVER_RADIUS)

    @property
    def rects_hit(self) -> bool:
        return rects_overlap(FIXED_RECT, self.rect, touching=bool(self.settings["touching"]))

    @property
    def circles_hit(self) -> bool:
        return circles_overlap(FIXED_CIRCLE, self.circle, touching=bool(self.settings["touching"]))

    @property
    def hit(self) -> bool:
        return self.rects_hit or self.circles_hit

    def overlay(self) -> list[Figure]:
        fixed, mover = FIXED_CIRCLE, self.circle
        figures = [
            *box_pair(FIXED_RECT, self.rect, self.rects_hit),
            CircleFigure(fixed.centre, fixed.radius, Role.FIXED, filled=True),
            CircleFigure(
                mover.centre, mover.radius, Role.HIT if self.circles_hit else Role.MOVER, True
            ),
            *span(mover.centre, fixed.centre, Role.MEASURE),
            LabelFigure((fixed.x, fixed.y + 14), str(fixed.radius), Role.FIXED),
            LabelFigure((mover.x, mover.y - 11), str(mover.radius), Role.MOVER),
        ]
        seam = intersection(FIXED_RECT, self.rect, touching=True)
        if seam and not seam.width * seam.height:
            ends = ((seam.left, seam.bottom), (seam.right, seam.top))
            figures += [
                LineFigure(ends, Role.MEASURE),
                *(DotFigure(end, Role.MEASURE) for end in ends),
                LabelFigure((160, 250), _("one shared edge"), Role.MEASURE),
            ]
        reach = fixed.radius + mover.radius
        if dist(fixed.centre, mover.centre) == reach:
            share = fixed.radius / reach
            at = (fixed.x + (mover.x - fixed.x) * share, fixed.y + (mover.y - fixed.y) * share)
            figures += [
                DotFigure(at, Role.MEASURE),
                LabelFigure((370, 250), _("one shared point"), Role.MEASURE),
            ]
        return figures

    def readouts(self) -> list[Readout]:
        fixed, rect, circle = FIXED_RECT, self.rect, self.circle
        sign = "≤" if self.settings["touching"] else "<"
        gap = widest_gap(fixed, rect)
        distance = f"{dist(FIXED_CIRCLE.centre, circle.centre):.2f}"
        boxes = (Box(fixed.width, fixed.height), fixed.centre, Box(60, 60), rect.centre)
        discs = (Disc(FIXED_CIRCLE.radius), FIXED_CIRCLE.centre, Disc(circle.radius), circle.centre)
        rects = _("widest gap {gap} {sign} 0").format(gap=number(gap), sign=sign)
        circles = _("distance {distance} {sign} 33 + 22").format(distance=distance, sign=sign)
        return [
            verdict(_("Our rects"), rects, self.rects_hit),
            verdict(_("Our circles"), circles, self.circles_hit),
            verdict("pymunk", _("asked about the same boxes"), _engine_hits(*boxes)),
            verdict("pymunk", _("asked about the same circles"), _engine_hits(*discs)),
        ]
