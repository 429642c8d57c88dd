"""Rotated convex polygons, one axis at a step."""

from typing import NamedTuple

from demos import mistakes
from demos.controls import Choice, Dial, Handle
from demos.diagram import (
    Artwork,
    Patch,
    Readout,
    arrow,
    line,
    number,
    outline,
    pair,
    verdict,
)
from demos.sprites import OBLONG, PENTAGON, TRIANGLE, placed
from demos.techniques.polygons import (
    edges,
    furthest,
    normals,
    sat,
    sat_push_out,
    separates,
    shadow,
)
from demos.techniques.vectors import add, cross, dot, perpendicular, scale, subtract, unit
from demos.tuning import BEYOND, FIELD
from demos.walkthrough import Walkthrough
from shared.rules.geometry import Point
from shared.rules.overlay import DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _


class Axis(NamedTuple):
    direction: Point
    """The axis is a unit vector."""
    edge: tuple[Point, Point]
    role: Role
    separates: bool


class Sat(Walkthrough[Axis]):
    name = "sat"
    title = N_("Separating axes")
    terms = N_("SAT, OBB, projection")
    lesson = N_(
        "Two convex shapes are apart if their shadows on some axis leave a gap. Only the normals "
        "of their edges need trying. This is the separating axis theorem (SAT)."
    )
    try_this = N_("Hold a flat side just off a corner of the box. Whose edge finds the gap?")
    in_practice = N_(
        "Use it for turned boxes and few corners. With no gap, the axis of least overlap gives "
        "the MTV."
    )
    legend = (
        (Role.MEASURE, N_("The edge whose normal is the axis")),
        (Role.CLEAR, N_("A gap, or else the MTV")),
        (Role.HIT, N_("Where the shadows overlap")),
    )
    controls = (
        Dial("angle", N_("Angle"), 0, 345, 15, 330, "°"),
        Choice("shape", N_("Shape"), (N_("Triangle"), N_("Pentagon"), N_("Box"))),
    )
    handles = (Handle((163, 104), FIELD.inset(90, 44), size=(64, 64)),)
    sources = (sat, separates, shadow, normals, sat_push_out, mistakes.sat_by_one_shape)
    fixed = placed(OBLONG, (216, 112), 30)
    rail = 78  # px from the fixed shape to where an axis is drawn

    @property
    def mover(self) -> list[Point]:
        shape = (TRIANGLE, PENTAGON, OBLONG)[self.settings["shape"]]
        return placed(shape, self.points[0], self.settings["angle"])

    @property
    def hit(self) -> bool:
        return sat(self.mover, self.fixed)

    def work_out(self) -> list[Axis]:
        """Lists the axes up to the first gap. Parallel edges share one axis."""
        axes: list[Axis] = []
        tried: list[Point] = []
        for polygon, role in ((self.fixed, Role.FIXED), (self.mover, Role.MOVER)):
            for edge, normal in zip(edges(polygon), normals(polygon), strict=True):
                if all(cross(normal, other) for other in tried):
                    tried.append(normal)
                    gap = separates(normal, self.mover, self.fixed)
                    axes.append(Axis(unit(normal), edge, role, gap))
                    if gap:
                        return axes
        return axes

    def _shadows(self) -> list[tuple[float, float]]:
        """Both shapes' projections, the mover's first, from the middle of the field."""
        axis = self.steps[self.shown].direction
        shapes = ([subtract(p, FIELD.centre) for p in shape] for shape in (self.mover, self.fixed))
        return [shadow(shape, axis) for shape in shapes]

    def _rail_side(self) -> Point:
        """Picks the side that keeps the mover's shadow in view, or else the further one."""
        way, ends = self.steps[self.shown].direction, self._shadows()[0]

        def badness(side: Point) -> tuple[float, float]:
            height = max(abs(end * way[1] + self.rail * side[1]) for end in ends)
            return max(height, FIELD.height / 2), dot(side, subtract(self.points[0], FIELD.centre))

        return min(perpendicular(way), scale(perpendicular(way), -1), key=badness)

    def pictures(self) -> list[Artwork]:
        role = Role.HIT if self.hit else Role.MOVER
        return [Patch(self.fixed, Role.FIXED), Patch(self.mover, role)]

    def overlay(self) -> list[Figure]:
        step, shadows = self.steps[self.shown], self._shadows()
        way, across = step.direction, self._rail_side()

        def at(along: float, aside: float = 0) -> Point:
            return add(add(FIELD.centre, way, along), across, self.rail + aside)

        figures = [line(at(-BEYOND), at(BEYOND))]
        shapes = ((self.mover, Role.MOVER, -3), (self.fixed, Role.FIXED, 3))
        for (shape, role, aside), ends in zip(shapes, shadows, strict=True):
            for end, sign in zip(ends, (-1, 1), strict=True):
                figures.append(line(furthest(shape, scale(way, sign)), at(end, aside), dashed=True))
            figures += [line(at(ends[0], aside + n), at(ends[1], aside + n), role) for n in (0, 1)]
        low, high = max(low for low, _high in shadows), min(high for _low, high in shadows)
        role = Role.CLEAR if step.separates else Role.HIT
        figures += [
            line(at(low), at(high), role),
            LabelFigure(at((low + high) / 2, 16), number(abs(high - low)), role),
            outline(self.fixed, Role.FIXED),
            outline(self.mover, Role.HIT if self.hit else Role.MOVER),
            line(*step.edge, Role.MEASURE),
            *(DotFigure(end, Role.MEASURE) for end in step.edge),
        ]
        if step.separates:
            middle = (low + high) / 2
            figures.append(line(at(middle), at(middle, -BEYOND), role, dashed=True))
        elif self.finished:
            push = sat_push_out(self.mover, self.fixed)
            figures += [
                outline([add(corner, push) for corner in self.mover], Role.CLEAR, dashed=True),
                arrow(self.points[0], add(self.points[0], push), Role.CLEAR),
            ]
        return figures

    def readouts(self) -> list[Readout]:
        step, (mover, fixed) = self.steps[self.shown], self._shadows()
        whose = _("an edge of the mover") if step.role is Role.MOVER else _("an edge of the box")
        shadows = _("{0} to {1}, and {2} to {3}").format(*map(number, (*mover, *fixed)))
        found = (_("gap"), Role.CLEAR) if step.separates else (_("overlap"), Role.MEASURE)
        why = _("one gap is enough")
        if self.hit:
            why = _("no gap; MTV {push}").format(push=pair(sat_push_out(self.mover, self.fixed)))
        wrong = mistakes.sat_by_one_shape(self.mover, self.fixed)
        return [
            Readout(self.progress(), whose),
            Readout(_("Shadows"), shadows, *found),
            verdict(_("Right test"), why, self.hit),
            verdict(_("Wrong test"), _("the box's axes only"), wrong, truth=self.hit),
        ]
