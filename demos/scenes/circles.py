"""The distance between two centres against the sum of the radii. y runs down."""

from math import copysign, dist

from demos.controls import Handle
from demos.diagram import Readout, condition, line, span, squares, verdict
from demos.stepping import Stepping
from shared.rules.geometry import Circle, Rect, circles_overlap, point_in_rect
from shared.rules.overlay import CircleFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

FIELD = Rect(-120, -34, 560, 298)
FIXED_CIRCLE = Circle(150, 150, 33)
MOVER_RADIUS = 22
SHORTEST_LABELLED = 44  # px


class Circles(Stepping):
    name = "circles"
    title = N_("Two circles")
    terms = N_("distance check, narrow phase")
    lesson = N_(
        "Circles hit when their centres are no further apart than their radii added together. "
        "Square both sides and you need no square root."
    )
    try_this = N_("Once it stops, back it off 1 px at a time. Which nudge ends the hit?")
    in_practice = N_(
        "Cheap, and the same from every direction. Use it for round things: balls, blasts and "
        "pick-ups."
    )
    legend = (
        (Role.MOVER, N_("The shape that you move")),
        (Role.FIXED, N_("The fixed shape")),
        (Role.MEASURE, N_("Distance between centres")),
        (Role.GUIDE, N_("A centre in here is a hit")),
    )
    field = FIELD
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
        aside = 24 / (distance or 1) * (1 if mover.y <= fixed.y else -1)
        aside *= 1 if mover.x <= fixed.x else -1
        label_at = ((fixed.y - mover.y) * aside * 1.3, (mover.x - fixed.x) * aside)
        return [
            *self.axes(),
            CircleFigure(fixed.centre, fixed.radius + mover.radius, Role.GUIDE),
            LabelFigure((fixed.x, fixed.y + 66), f"{fixed.radius} + {mover.radius}", Role.GUIDE),
            CircleFigure(fixed.centre, fixed.radius, Role.FIXED, filled=True),
            CircleFigure(mover.centre, mover.radius, Role.HIT if self.hit else Role.MOVER, True),
            line(mover.centre, corner, dashed=True),
            line(corner, fixed.centre, dashed=True),
            *self._leg_lengths(),
            *span(fixed.centre, (fixed.x + fixed.radius, fixed.y), Role.FIXED, (0, 10)),
            *span(mover.centre, (mover.x - mover.radius, mover.y), Role.MOVER, (-24, 0)),
            *span(mover.centre, fixed.centre, Role.MEASURE, label_at),
            DotFigure(fixed.centre, Role.FIXED),
            DotFigure(mover.centre, Role.MOVER),
        ]

    def _leg_lengths(self) -> list[Figure]:
        """The two numbers that are squared, outside the triangle, while there is room for them."""
        fixed, mover = FIXED_CIRCLE, self.mover
        dx, dy = fixed.x - mover.x, fixed.y - mover.y
        if min(abs(dx), abs(dy)) < SHORTEST_LABELLED:
            return []
        aside = copysign(16, dx) * (1 if point_in_rect(mover.centre, FIELD.inset(32, 0)) else -1)
        return [
            LabelFigure((mover.x + dx / 4, fixed.y + copysign(10, dy)), f"{abs(dx):g}", Role.GUIDE),
            LabelFigure((mover.x - aside, fixed.y - dy / 4), f"{abs(dy):g}", Role.GUIDE),
        ]

    def readouts(self) -> list[Readout]:
        fixed, mover = FIXED_CIRCLE, self.mover
        dx, dy = abs(fixed.x - mover.x), abs(fixed.y - mover.y)
        reach = fixed.radius + mover.radius
        distance = f"{dist(fixed.centre, mover.centre):.2f} ≤ {fixed.radius} + {mover.radius}"
        return [
            condition(_("Distance"), distance, self.hit),
            condition(_("Squared"), squares(dx, dy, reach), self.hit),
            verdict(_("Mover"), self.progress(), self.hit),
        ]
