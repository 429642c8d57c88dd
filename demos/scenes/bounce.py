"""A ball on a slope, with no engine: every line of its response is on show."""

from dataclasses import dataclass

from demos import mistakes, sprites
from demos.controls import Choice, Dial, Handle
from demos.diagram import Artwork, Patch, Picture, Readout, arrow, corners_of, line, number
from demos.experiment import Experiment
from demos.scene import Source
from demos.techniques.response import bounce, slide
from demos.techniques.vectors import add, dot, length, perpendicular, scale, subtract
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import DotFigure, Figure, LabelFigure, LineFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK

GRAVITY = 500  # px/s²
RADIUS = 12  # px
SLOPE_TOP, SLOPE_FOOT, CORNER = (0, 110), (336, 12), (412, 12)
SLOPE_NORMAL = (7 / 25, 24 / 25)
# Each surface is a point on it and its normal.
SURFACES = ((SLOPE_FOOT, SLOPE_NORMAL), (CORNER, (0, 1)), (CORNER, (-1, 0)), (SLOPE_TOP, (1, 0)))
SKIN = 0.01  # px: a resting ball stays in contact despite rounding
LOUD = 60  # px/s into a surface, to be heard
ARROW_SECONDS = 0.2  # a velocity is drawn as the way that it would go in this time
BY_NORMAL, BY_FLIPPING = range(2)


@dataclass(frozen=True)
class Impact:
    at: Point
    before: Point
    after: Point


class Bounce(Experiment):
    name = "bounce"
    title = N_("Slide and bounce")
    terms = N_("reflection, restitution, friction")
    lesson = N_(
        "Split the velocity into a part along the normal and a part along the surface. "
        "Restitution turns the first back, and friction wears the second down."
    )
    try_this = N_("With restitution 0 the ball slides. How much friction makes it stick?")
    in_practice = N_(
        "Heroes slide and balls bounce. Push out first, and leave alone whatever is already "
        "moving away."
    )
    legend = (
        (Role.MOVER, N_("Velocity before the first hit")),
        (Role.CLEAR, N_("After it, and its two parts")),
        (Role.MEASURE, N_("The normal")),
    )
    controls = (
        Dial("restitution", N_("Restitution"), 0, 90, 10, 70, "%"),
        Dial("friction", N_("Friction"), 0, 100, 10, 0, "%"),
        Choice("rule", N_("Rule"), (N_("By the normal"), N_("Flip y (wrong)"))),
    )
    handles = (Handle((110, 190), Rect(20, 130, 280, 76), size=(24, 24)),)
    sources = (bounce, slide, mistakes.bounce_by_flipping)
    ghost = sprites.BALL.name
    length = 150

    @property
    def flips(self) -> bool:
        return self.settings["rule"] == BY_FLIPPING

    @property
    def chosen_source(self) -> Source:
        return mistakes.bounce_by_flipping if self.flips else bounce

    def set_up(self) -> None:
        self.position: Point = self.points[0]
        self.velocity: Point = (0, 0)
        self.trail: list[Point] = [self.position]
        self.first: Impact | None = None

    def run_experiment_tick(self) -> None:
        self.position = add(self.position, self.velocity, TICK)
        self.velocity = add(self.velocity, (0, -GRAVITY), TICK)
        for point, normal in SURFACES:
            depth = RADIUS - dot(subtract(self.position, point), normal)
            if depth > -SKIN:
                self.position = add(self.position, normal, depth)
                self._respond(normal)
        self.trail.append(self.position)

    def _respond(self, normal: Point) -> None:
        before, restitution = self.velocity, self.settings["restitution"] / 100
        if self.flips:
            self.velocity = mistakes.bounce_by_flipping(before, normal, restitution)
        else:
            self.velocity = bounce(before, normal, restitution, self.settings["friction"] / 100)
        self.first = self.first or Impact(self.position, before, self.velocity)
        if dot(before, normal) < -LOUD:
            self.announce("hit")

    def poses(self) -> list[list[float]]:
        return [[*self.position, *self.velocity]]

    def pictures(self) -> list[Artwork]:
        return [
            Patch((SLOPE_TOP, (0, 12), SLOPE_FOOT), Role.FIXED),
            Patch(corners_of(Rect(0, 0, 420, 12)), Role.FIXED),
            Patch(corners_of(Rect(*CORNER, 8, 212)), Role.FIXED),
            *super().pictures(),
            Picture(sprites.BALL.name, self.position),
        ]

    def overlay(self) -> list[Figure]:
        figures: list[Figure] = [
            LineFigure((SLOPE_TOP, SLOPE_FOOT, CORNER, (CORNER[0], 224)), Role.FIXED),
            LineFigure((*self.trail[::2], self.position), Role.GUIDE),
        ]
        if hit := self.first:
            at, after = hit.at, scale(hit.after, ARROW_SECONDS)
            role, along = Role.WRONG if self.flips else Role.CLEAR, slide(after, SLOPE_NORMAL)
            figures += [
                arrow(at, add(at, SLOPE_NORMAL, 64), Role.MEASURE, dashed=True),
                LabelFigure(add(at, SLOPE_NORMAL, 72), "n", Role.MEASURE),
                arrow(add(at, hit.before, -ARROW_SECONDS), at, Role.MOVER),
                line(at, add(at, along), role, dashed=True),
                line(add(at, along), add(at, after), role, dashed=True),
                arrow(at, add(at, after), role),
                DotFigure(add(at, SLOPE_NORMAL, -RADIUS), Role.MEASURE),
            ]
        return figures

    def readouts(self) -> list[Readout]:
        now = Readout(_("Speed"), f"{length(self.velocity):.0f} px/s")
        if not (hit := self.first):
            return [Readout(_("First hit"), _("no contact yet")), now]
        downhill = scale(perpendicular(SLOPE_NORMAL), -1)
        into, out = (number(dot(v, SLOPE_NORMAL)) for v in (hit.before, hit.after))
        along, onward = (dot(v, downhill) for v in (hit.before, hit.after))
        if self.flips:
            normal, result = f"{into} → {out}", (_("wrong"), Role.WRONG)
        else:
            normal = f"{into} × -{self.settings['restitution'] / 100:g} = {out}"
            result = (_("bounces") if self.settings["restitution"] else _("slides"), Role.CLEAR)
            if length(hit.after) < SKIN:
                result = (_("sticks"), Role.CLEAR)
        surface = f"{number(along)} - {number(along - onward)} = {number(onward)} px/s"
        speeds = f"{number(length(hit.before))} → {number(length(hit.after))} px/s"
        return [
            Readout(_("Along the normal"), f"{normal} px/s"),
            Readout(_("Along the surface"), surface),
            Readout(_("First hit"), speeds, *result),
            now,
        ]
