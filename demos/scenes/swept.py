"""A moving box against a still one: the time of impact."""

from demos import mistakes
from demos.controls import Dial, Handle
from demos.diagram import (
    Artwork,
    Patch,
    Readout,
    arrow,
    corners_of,
    line,
    outline,
    pair,
    share,
    verdict,
)
from demos.techniques.polygons import convex_hull
from demos.techniques.rays import Hit, minkowski_sum, ray_box, sweep_box
from demos.techniques.response import slide
from demos.techniques.vectors import add, scale, subtract
from demos.tuning import FIELD
from demos.wandering import MAY_WANDER, Wandering
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import BoxFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

WALL = Rect(214, 60, 12, 100)
HEIGHT = 30  # px


class Swept(Wandering):
    name = "swept"
    title = N_("Time of impact")
    terms = N_("swept AABB, CCD, Minkowski sum")
    lesson = N_(
        "Shrink the mover to a point, and grow the wall by as much: that is their Minkowski sum. "
        "The move is now a ray, and where it enters is the time of impact."
    )
    try_this = N_("End the move past the wall. Then just miss it on a slant. Which shortcut fails?")
    in_practice = N_(
        "This is continuous collision detection (CCD). Stop at the impact, then slide with the "
        "move that is left."
    )
    legend = (
        (Role.MOVER, N_("The start and end of one move")),
        (Role.PATH, N_("The Minkowski sum")),
        (Role.CLEAR, N_("The rest of the move, as a slide")),
    )
    controls = (Dial("width", N_("Width"), 10, 80, 10, 40, "px"), MAY_WANDER)
    handles = (Handle((350, 170), FIELD.inset(40, 18)), Handle((70, 50), FIELD.inset(40, 18)))
    sources = (
        sweep_box,
        minkowski_sum,
        ray_box,
        slide,
        mistakes.hit_at_the_end,
        mistakes.hit_by_path_box,
    )
    action = N_("Other end")

    def handle_bounds(self, index: int) -> Rect:
        return Rect.around(*self.points[index], self.settings["width"], HEIGHT)

    @property
    def mover(self) -> Rect:
        return self.handle_bounds(1)

    @property
    def travel(self) -> Point:
        return subtract(*self.points)

    @property
    def impact(self) -> Hit | None:
        return sweep_box(self.mover, self.travel, WALL)

    @property
    def hit(self) -> bool:
        return self.impact is not None

    def pictures(self) -> list[Artwork]:
        path = convex_hull(corners_of(self.mover) + corners_of(self.handle_bounds(0)))
        grown = corners_of(minkowski_sum(WALL, self.mover))
        return [Patch(path, Role.MOVER, 0.08), Patch(grown, Role.PATH, 0.12)]

    def overlay(self) -> list[Figure]:
        (end, start), mover, hit = self.points, self.mover, self.impact
        stop = add(start, self.travel, hit.t if hit else 1)
        figures = [
            outline(corners_of(minkowski_sum(WALL, mover)), Role.PATH, dashed=True),
            BoxFigure(WALL, Role.FIXED, filled=True),
            BoxFigure(mover, Role.MOVER, filled=True),
            outline(corners_of(self.handle_bounds(0)), Role.MOVER, dashed=True),
            line(stop, end, dashed=True),
            arrow(start, stop, Role.MOVER),
            DotFigure(start, Role.MOVER),
            LabelFigure(add(start, (0, -24)), "t = 0", Role.MOVER),
            LabelFigure(add(end, (0, 24)), "t = 1", Role.MOVER),
        ]
        if hit:
            rest = slide(scale(self.travel, 1 - hit.t), hit.normal)
            figures += [
                BoxFigure(mover.moved(*scale(self.travel, hit.t)), Role.HIT, filled=True),
                arrow(stop, add(stop, rest), Role.CLEAR),
                DotFigure(stop, Role.HIT),
                LabelFigure(add(stop, (-30, 24)), f"t = {share(hit.t)}", Role.MEASURE),
            ]
        return figures

    def readouts(self) -> list[Readout]:
        case, hit = (self.mover, self.travel, WALL), self.impact
        grown = minkowski_sum(WALL, self.mover)
        sizes = f"({WALL.width} + {self.mover.width}) × ({WALL.height} + {HEIGHT})"
        found = _("the ray does not enter before t = 1")
        if hit:
            found = _("t = {t}, normal {normal}").format(t=share(hit.t), normal=pair(hit.normal))
        at_the_end, boxed = mistakes.hit_at_the_end(*case), mistakes.hit_by_path_box(*case)
        return [
            Readout(_("Grown wall"), f"{sizes} = {grown.width:g} × {grown.height:g}"),
            verdict(_("Sweep"), found, self.hit),
            verdict(_("Shortcut"), _("test only the end"), at_the_end, truth=self.hit),
            verdict(_("Shortcut"), _("test a box round the whole move"), boxed, truth=self.hit),
        ]
