"""Rotated convex polygons, one simplex at a step."""

from demos.controls import Choice, Dial, Handle
from demos.diagram import (
    Artwork,
    Patch,
    Readout,
    arrow,
    condition,
    line,
    number,
    outline,
    pair,
    share,
    verdict,
)
from demos.sprites import NOTCHED, OBLONG, PENTAGON, TRIANGLE, placed
from demos.techniques.polygons import (
    GjkStep,
    convex_hull,
    edges,
    furthest,
    gjk,
    gjk_steps,
    support,
    toward_origin,
)
from demos.techniques.vectors import add, dot, perpendicular, scale, subtract, unit
from demos.walkthrough import Walkthrough
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import CircleFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _


class Gjk(Walkthrough[GjkStep]):
    name = "gjk"
    title = N_("GJK")
    terms = N_("Minkowski difference, simplex")
    lesson = N_(
        "Subtract each point of B from each of A. They hit if this Minkowski difference holds "
        "the origin. GJK never builds it: it hunts the origin with up to three points, a simplex."
    )
    try_this = N_(
        "Choose the notched shape, and fit a corner of B into the notch without touching."
    )
    in_practice = N_(
        "It suits any convex shape that can name its furthest point. Split a concave one first."
    )
    legend = (
        (Role.PATH, N_("The Minkowski difference")),
        (Role.MEASURE, N_("The simplex")),
        (Role.GOAL, N_("Search direction and support point")),
    )
    controls = (
        Dial("angle", N_("Angle"), 0, 345, 15, 0, "°"),
        Choice("shape", N_("Shape"), (N_("Pentagon"), N_("Box"), N_("Notched"))),
    )
    handles = (Handle((58, 134), Rect(38, 66, 88, 98), size=(64, 64)),)
    sources = (gjk_steps, support, toward_origin, gjk)
    fixed_at, origin = (90, 108), (299, 108)
    fixed = placed(TRIANGLE, fixed_at, 210)
    pace = 1.6

    @property
    def mover(self) -> list[Point]:
        shape = (PENTAGON, OBLONG, NOTCHED)[self.settings["shape"]]
        return placed(shape, self.points[0], self.settings["angle"])

    @property
    def hit(self) -> bool:
        return gjk(self.mover, self.fixed)

    @property
    def truth(self) -> bool:
        """Tests each triangle of the mover's fan, so a concave mover is judged rightly."""
        hub, *rim = self.mover
        return any(gjk((hub, *edge), self.fixed) for edge in edges(rim)[:-1])

    def work_out(self) -> list[GjkStep]:
        return list(gjk_steps(self.mover, self.fixed))

    def _difference(self) -> list[Point]:
        hull = convex_hull([subtract(a, b) for a in self.mover for b in self.fixed])
        return [add(self.origin, corner) for corner in hull]

    def _simplex(self) -> list[Point]:
        return [add(self.origin, corner) for corner in self.steps[self.shown].simplex]

    def pictures(self) -> list[Artwork]:
        patches: list[Artwork] = [
            Patch(self.fixed, Role.FIXED),
            Patch(self.mover, Role.HIT if self.truth else Role.MOVER),
            Patch(self._difference(), Role.PATH, 0.12),
        ]
        if self.steps[self.shown].hit and len(simplex := self._simplex()) == 3:
            patches.append(Patch(simplex, Role.HIT))
        return patches

    def overlay(self) -> list[Figure]:
        step, simplex, (x, y) = self.steps[self.shown], self._simplex(), self.origin
        way = unit(step.direction)
        a, b = furthest(self.mover, way), furthest(self.fixed, scale(way, -1))
        limit = [add(simplex[-1], perpendicular(way), reach) for reach in (-40, 40)]
        figures = [
            line((184, 0), (184, 224)),
            LabelFigure((90, 214), _("The shapes"), Role.MEASURE),
            LabelFigure((x, 214), "A - B", Role.PATH),
            line((184, y), (420, y), dashed=True),
            line((x, 0), (x, 204), dashed=True),
            outline(convex_hull(self.mover), Role.WRONG if self.hit != self.truth else Role.GUIDE),
            outline(self.fixed, Role.FIXED),
            outline(self.mover, Role.HIT if self.truth else Role.MOVER),
            LabelFigure(self.points[0], "A", Role.MOVER),
            LabelFigure(self.fixed_at, "B", Role.FIXED),
            outline(self._difference(), Role.PATH),
            outline(simplex, Role.MEASURE),
            line(limit[0], limit[1], Role.CLEAR if step.hit is False else Role.GOAL, dashed=True),
            *(DotFigure(corner, Role.MEASURE) for corner in simplex),
            CircleFigure(self.origin, 4, Role.HIT if step.hit else Role.MEASURE, filled=True),
            LabelFigure((x - 18, y + 10), "(0, 0)", Role.MEASURE),
        ]
        for at, sign in ((a, 1), (b, -1), (simplex[-1], 1)):
            figures += [arrow(at, add(at, way, 20 * sign), Role.GOAL), DotFigure(at, Role.GOAL)]
        return figures

    def readouts(self) -> list[Readout]:
        step = self.steps[self.shown]
        way, newest = unit(step.direction), step.simplex[-1]
        a, b = furthest(self.mover, step.direction), furthest(self.fixed, scale(step.direction, -1))
        kind = (_("a point"), _("a segment"), _("a triangle"))[len(step.simplex) - 1]
        state = {
            None: _("{simplex}: search on, toward the origin"),
            True: _("{simplex} that holds the origin"),
            False: _("{simplex} that can never reach the origin"),
        }[step.hit]
        heading = f"({share(way[0])}, {share(way[1])})"
        seen = _("it sees the convex hull") if self.hit != self.truth else _("after the last step")
        return [
            Readout(self.progress(), state.format(simplex=kind)),
            Readout(_("Support point"), f"{pair(a)} - {pair(b)} = {pair(newest)}"),
            condition(
                _("Past the origin?"),
                f"{pair(newest)} · {heading} ≈ {number(dot(newest, way))} ≥ 0",
                step.hit is not False,
            ),
            verdict("GJK", seen, self.hit, truth=self.truth),
        ]
