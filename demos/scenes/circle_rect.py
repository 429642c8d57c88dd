"""A circle against a rect, by the rect's closest point."""

from math import cos, pi, sin

from demos import mistakes
from demos.controls import Dial, Handle
from demos.diagram import (
    Artwork,
    Patch,
    Readout,
    corners_of,
    line,
    outline,
    pair,
    span,
    squares,
    verdict,
)
from demos.techniques.closest import circle_hits_rect, closest_point
from demos.tuning import FIELD
from demos.wandering import WANDER, Wandering
from shared.rules.geometry import Circle, Point, Rect
from shared.rules.overlay import BoxFigure, CircleFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

BOX = Rect(140, 72, 140, 80)
_ARC_PARTS = 8


def _corner_arcs(radius: float) -> list[list[Point]]:
    """The corners of the box grown by a radius, anticlockwise from the bottom left."""
    turns = [pi / 2 * part / _ARC_PARTS for part in range(_ARC_PARTS + 1)]
    return [
        [(x - radius * cos(n * pi / 2 + t), y - radius * sin(n * pi / 2 + t)) for t in turns]
        for n, (x, y) in enumerate(corners_of(BOX))
    ]


class CircleRect(Wandering):
    name = "circle-rect"
    title = N_("A circle and a rect")
    terms = N_("closest point, clamp")
    lesson = N_(
        "Clamp the circle's centre to the rect, one axis at a time. That is the rect's closest "
        "point. They hit if it is no further from the centre than the radius."
    )
    try_this = N_("Bring the circle up to a corner on a slant. Which test says hit first?")
    in_practice = N_(
        "Use it for a ball against bricks. The line from that point to the centre is the normal "
        "to bounce along."
    )
    legend = (
        (Role.MEASURE, N_("The closest point")),
        (Role.GUIDE, N_("A centre in here is a hit")),
        (Role.WRONG, N_("A grown rect says hit here too")),
    )
    controls = (Dial("radius", N_("Radius"), 10, 50, 5, 35, "px"), WANDER)
    handles = (Handle((340, 190), FIELD.inset(24, 14)),)
    sources = (circle_hits_rect, closest_point, mistakes.circle_as_box)

    @property
    def circle(self) -> Circle:
        return Circle(*self.points[0], self.settings["radius"])

    def handle_bounds(self, index: int) -> Rect:
        return Rect.around(*self.points[0], 2 * self.circle.radius, 2 * self.circle.radius)

    @property
    def hit(self) -> bool:
        return circle_hits_rect(self.circle, BOX)

    def pictures(self) -> list[Artwork]:
        radius = self.circle.radius
        tips = zip(corners_of(BOX.inset(-radius)), _corner_arcs(radius), strict=True)
        return [Patch((tip, *arc), Role.WRONG, 0.6) for tip, arc in tips]

    def overlay(self) -> list[Figure]:
        circle, nearest = self.circle, closest_point(self.points[0], BOX)
        bend = (nearest[0], circle.y)
        inward = 12 if nearest[1] < BOX.centre[1] else -12
        return [
            outline([point for arc in _corner_arcs(circle.radius) for point in arc], Role.GUIDE),
            BoxFigure(BOX, Role.FIXED, filled=True),
            CircleFigure(circle.centre, circle.radius, Role.HIT if self.hit else Role.MOVER, True),
            line(circle.centre, bend, dashed=True),
            line(bend, nearest, dashed=True),
            *span(circle.centre, nearest, Role.MEASURE),
            DotFigure(circle.centre, Role.MOVER),
            DotFigure(nearest, Role.MEASURE),
            LabelFigure((nearest[0], nearest[1] + inward), pair(nearest), Role.MEASURE),
        ]

    def readouts(self) -> list[Readout]:
        circle, (x, y) = self.circle, closest_point(self.points[0], BOX)
        wrong = mistakes.circle_as_box(circle, BOX)
        return [
            Readout(_("x axis"), f"max({BOX.left}, min({circle.x}, {BOX.right})) = {x}"),
            Readout(_("y axis"), f"max({BOX.bottom}, min({circle.y}, {BOX.top})) = {y}"),
            verdict(
                _("Squared"), squares(abs(circle.x - x), abs(circle.y - y), circle.radius), self.hit
            ),
            verdict(_("Wrong test"), _("is the centre in the grown rect?"), wrong, truth=self.hit),
        ]
