"""The simplest test there is: a point against a rect, and against a circle."""

from demos.controls import Handle
from demos.diagram import Readout, condition, line, span, squares, verdict
from demos.tuning import FIELD
from demos.wandering import WANDER, Wandering
from shared.rules.geometry import Circle, Rect, point_in_circle, point_in_rect
from shared.rules.overlay import BoxFigure, CircleFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

BOX = Rect(60, 70, 120, 90)
DISC = Circle(310, 115, 55)


class PointInShape(Wandering):
    name = "point"
    title = N_("A point in a shape")
    terms = N_("hit test, picking")
    lesson = N_(
        "Every mouse click asks this. A point is in a rect if it lies between the edges on both "
        "axes, and in a circle if it is no further from the centre than the radius."
    )
    try_this = N_("Put the point exactly on an edge, then nudge it 1 px out.")
    in_practice = N_(
        "Use it for clicks and aiming. It sees one place at a time, so for a fast bullet look at "
        "Tunnelling."
    )
    legend = (
        (Role.MOVER, N_("The point that you move")),
        (Role.HIT, N_("A shape that holds the point")),
        (Role.MEASURE, N_("Distance to the centre")),
    )
    controls = (WANDER,)
    handles = (Handle((215, 135), FIELD.inset(28, 24)),)
    large_numbers = True
    sources = (point_in_rect, point_in_circle)

    @property
    def in_rect(self) -> bool:
        return point_in_rect(self.points[0], BOX)

    @property
    def in_circle(self) -> bool:
        return point_in_circle(self.points[0], DISC)

    @property
    def hit(self) -> bool:
        return self.in_rect or self.in_circle

    def overlay(self) -> list[Figure]:
        x, y = point = self.points[0]
        return [
            BoxFigure(BOX, Role.HIT if self.in_rect else Role.FIXED, filled=True),
            CircleFigure(
                DISC.centre, DISC.radius, Role.HIT if self.in_circle else Role.FIXED, filled=True
            ),
            *(
                line((e, 16), (e, BOX.bottom), Role.FIXED, dashed=True)
                for e in (BOX.left, BOX.right)
            ),
            *(line((26, e), (BOX.left, e), Role.FIXED, dashed=True) for e in (BOX.bottom, BOX.top)),
            *(LabelFigure((e, 8), str(e), Role.FIXED) for e in (BOX.left, BOX.right)),
            *(LabelFigure((14, e), str(e), Role.FIXED) for e in (BOX.bottom, BOX.top)),
            line((x, 16), point, dashed=True),
            line((26, y), point, dashed=True),
            *span(DISC.centre, (DISC.x, DISC.y - DISC.radius), Role.FIXED, (11, 0)),
            *span(point, DISC.centre, Role.MEASURE, (0, 10)),
            CircleFigure(point, 4, Role.MOVER, filled=True),
            DotFigure(point, Role.MOVER),
            LabelFigure((x, y + 20), f"({x}, {y})", Role.MOVER),
        ]

    def readouts(self) -> list[Readout]:
        x, y = self.points[0]
        dx, dy = abs(x - DISC.x), abs(y - DISC.y)
        return [
            condition(_("x axis"), f"{BOX.left} ≤ {x} ≤ {BOX.right}", BOX.left <= x <= BOX.right),
            condition(_("y axis"), f"{BOX.bottom} ≤ {y} ≤ {BOX.top}", BOX.bottom <= y <= BOX.top),
            verdict(_("Rect"), _("needs both"), self.in_rect),
            verdict(_("Circle"), squares(dx, dy, DISC.radius), self.in_circle),
        ]
