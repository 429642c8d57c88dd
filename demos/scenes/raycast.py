"""A ray against a box and a circle: whether it hits, how far off, and which way the face looks."""

from demos import mistakes
from demos.controls import Handle
from demos.diagram import Artwork, Patch, Readout, arrow, corners_of, line, number, verdict
from demos.techniques.rays import Hit, ray_box, ray_circle, slab
from demos.techniques.vectors import add, cross, dot, perpendicular, subtract, unit
from demos.tuning import BEYOND, FIELD
from demos.wandering import MAY_WANDER, Wandering
from shared.rules.geometry import Circle, Point, Rect
from shared.rules.overlay import BoxFigure, CircleFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

BOX = Rect(170, 110, 80, 60)
DISC = Circle(330, 70, 40)


class Raycast(Wandering):
    name = "raycast"
    title = N_("Casting a ray")
    terms = N_("raycast, slab method, hitscan")
    lesson = N_(
        "A ray is inside a box while it is in both slabs: from the later entry to the earlier "
        "exit. It meets a circle if it passes the centre by less than the radius. The least t wins."
    )
    try_this = N_("Point the ray straight away from the box. Which test still hits it?")
    in_practice = N_(
        "Use it for instant shots, sight and feeling for the ground. It gives a distance and a "
        "normal too."
    )
    legend = (
        (Role.MOVER, N_("The ray, its start and its aim")),
        (Role.PATH, N_("Where it is in the x slab")),
        (Role.GOAL, N_("Where it is in the y slab")),
        (Role.MEASURE, N_("The normal")),
    )
    controls = (MAY_WANDER,)
    handles = (Handle((110, 85), FIELD.inset(10)), Handle((40, 50), FIELD.inset(10)))
    sources = (ray_box, slab, ray_circle, mistakes.ray_as_line)
    action = N_("Other end")

    @property
    def ray(self) -> tuple[Point, Point]:
        aim, start = self.points
        return start, unit(subtract(aim, start))

    @property
    def first_hit(self) -> Hit | None:
        return min(
            filter(None, (ray_box(*self.ray, BOX), ray_circle(*self.ray, DISC))), default=None
        )

    @property
    def hit(self) -> bool:
        return self.first_hit is not None

    def _slabs(self) -> tuple[tuple[float, float], tuple[float, float]]:
        (x, y), (dx, dy) = self.ray
        return slab(x, dx, BOX.left, BOX.right), slab(y, dy, BOX.bottom, BOX.top)

    def pictures(self) -> list[Artwork]:
        return [
            Patch(corners_of(Rect(BOX.left, 0, BOX.width, FIELD.height)), Role.PATH, 0.08),
            Patch(corners_of(Rect(0, BOX.bottom, FIELD.width, BOX.height)), Role.GOAL, 0.08),
        ]

    def overlay(self) -> list[Figure]:
        (start, way), hit = self.ray, self.first_hit
        end = add(start, way, hit.t if hit else BEYOND)
        nearest = add(start, way, dot(subtract(DISC.centre, start), way))
        on_box = hit is not None and hit == ray_box(start, way, BOX)
        figures: list[Figure] = [
            BoxFigure(BOX, Role.HIT if on_box else Role.FIXED, filled=True),
            CircleFigure(
                DISC.centre, DISC.radius, Role.HIT if hit and not on_box else Role.FIXED, True
            ),
            line(add(start, way, -BEYOND), add(start, way, BEYOND), dashed=True),
            line(DISC.centre, nearest, dashed=True),
            DotFigure(DISC.centre, Role.FIXED),
        ]
        for (enter, leave), role, side in zip(
            self._slabs(), (Role.PATH, Role.GOAL), (3, -3), strict=True
        ):
            if enter < leave:
                beside = add(start, perpendicular(way), side)
                ends = (add(beside, way, min(BEYOND, max(-BEYOND, t))) for t in (enter, leave))
                figures.append(line(next(ends), next(ends), role))
        figures += [
            arrow(start, end, Role.MOVER),
            CircleFigure(start, 4, Role.MOVER, filled=True),
            CircleFigure(self.points[0], 4, Role.MOVER),
        ]
        if hit:
            figures += [
                arrow(end, add(end, hit.normal, 24), Role.MEASURE),
                DotFigure(end, Role.HIT),
                LabelFigure(add(end, (-34, 14)), f"t = {number(hit.t)}", Role.MEASURE),
            ]
        return figures

    def readouts(self) -> list[Readout]:
        def stretch(enter: float, leave: float) -> str:
            return f"{number(enter)} < t < {number(leave)}" if enter < leave else _("never")

        (start, way), (x, y) = self.ray, self._slabs()
        box, disc = ray_box(start, way, BOX), ray_circle(start, way, DISC)
        aside = number(abs(cross(way, subtract(DISC.centre, start))))
        passes = _("passes {aside} from the centre; radius {radius}")
        return [
            Readout(_("x slab"), stretch(*x)),
            Readout(_("y slab"), stretch(*y)),
            verdict(
                _("Box"),
                _("in both, and ahead: {times}").format(
                    times=stretch(max(0, x[0], y[0]), min(x[1], y[1]))
                ),
                box is not None,
            ),
            verdict(_("Circle"), passes.format(aside=aside, radius=DISC.radius), disc is not None),
            verdict(
                _("Wrong test"),
                _("the box, forgetting that t must be ahead"),
                mistakes.ray_as_line(start, way, BOX),
                truth=box is not None,
            ),
        ]
