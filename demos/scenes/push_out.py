"""The shortest move that parts two shapes."""

from demos import mistakes
from demos.controls import Choice, Handle
from demos.diagram import Readout, arrow, corners_of, number, outline, pair, span
from demos.scene import Source
from demos.techniques.closest import closest_point
from demos.techniques.response import push_circle_out, push_out, ways_out
from demos.techniques.vectors import add, length, subtract, unit
from demos.tuning import FIELD
from demos.wandering import MAY_WANDER, Wandering
from shared.rules.geometry import Circle, Point, Rect, rects_overlap
from shared.rules.overlay import BoxFigure, CircleFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

WALL = Rect(145, 67, 130, 90)
BOX, PLANK, BALL = range(3)
RADIUS = 26  # px
SIZES = ((60, 44), (110, 10), (2 * RADIUS, 2 * RADIUS))


class PushOut(Wandering):
    name = "push-out"
    title = N_("Pushing out")
    terms = N_("MTV, penetration depth")
    lesson = N_(
        "There are four ways out of a box. The shortest is the minimum translation vector (MTV): "
        "its direction is the normal, and its length the penetration depth."
    )
    try_this = N_(
        "Choose the plank, and poke its end 20 px into a side. Does the overlap's shorter side "
        "free it?"
    )
    in_practice = N_(
        "Push out after every move. Past the middle the MTV leads out of the far side, so keep "
        "moves short."
    )
    legend = (
        (Role.CLEAR, N_("The MTV, and where it leads")),
        (Role.GUIDE, N_("The longer ways out")),
        (Role.WRONG, N_("Pushed by the overlap's side")),
    )
    controls = (
        Choice("shape", N_("Shape"), (N_("Box"), N_("Plank"), N_("Ball"))),
        MAY_WANDER,
    )
    handles = (Handle((136, 130), FIELD.inset(70, 30)),)
    sources = (push_out, ways_out, push_circle_out, mistakes.push_by_overlap)

    @property
    def is_ball(self) -> bool:
        return self.settings["shape"] == BALL

    @property
    def chosen_source(self) -> Source:
        return push_circle_out if self.is_ball else push_out

    @property
    def mover(self) -> Rect:
        return Rect.around(*self.points[0], *SIZES[self.settings["shape"]])

    def handle_bounds(self, index: int) -> Rect:
        return self.mover

    @property
    def push(self) -> Point:
        if self.is_ball:
            return push_circle_out(Circle(*self.points[0], RADIUS), WALL)
        return push_out(self.mover, WALL)

    @property
    def hit(self) -> bool:
        return self.push != (0, 0)

    @property
    def wrongly_pushed(self) -> Rect:
        return self.mover.moved(*mistakes.push_by_overlap(self.mover, WALL))

    def _shape(self, at: Point, role: Role, filled: bool = False) -> Figure:
        if self.is_ball:
            return CircleFigure(at, RADIUS, role, filled)
        return BoxFigure(Rect.around(*at, self.mover.width, self.mover.height), role, filled)

    def _way(self, move: Point, role: Role) -> list[Figure]:
        tip = add(self.points[0], move)
        label = LabelFigure(add(tip, unit(move), 12), number(length(move)), role)
        return [arrow(self.points[0], tip, role, dashed=role is Role.GUIDE), label]

    def overlay(self) -> list[Figure]:
        at, push = self.points[0], self.push
        figures = [
            BoxFigure(WALL, Role.FIXED, filled=True),
            self._shape(at, Role.HIT if self.hit else Role.MOVER, filled=True),
        ]
        if self.is_ball:
            nearest = closest_point(at, WALL)
            figures += [*span(at, nearest, Role.MEASURE), DotFigure(nearest, Role.MEASURE)]
        elif self.hit:
            for move in ways_out(self.mover, WALL):
                figures += self._way(move, Role.GUIDE) if move != push else []
            if rects_overlap(self.wrongly_pushed, WALL):
                figures.append(outline(corners_of(self.wrongly_pushed), Role.WRONG))
        if self.hit:
            figures += [self._shape(add(at, push), Role.CLEAR), *self._way(push, Role.CLEAR)]
        return [*figures, DotFigure(at, Role.MOVER)]

    def readouts(self) -> list[Readout]:
        if not self.hit:
            return [Readout("MTV", _("(0, 0): drag it into the box"), _("no hit"), Role.CLEAR)]
        text = _("{push}, depth {depth}").format(
            push=pair(self.push), depth=number(length(self.push))
        )
        mtv = Readout("MTV", text, _("parted"), Role.CLEAR)
        if self.is_ball:
            nearest = closest_point(self.points[0], WALL)
            distance = length(subtract(self.points[0], nearest))
            depth = f"{RADIUS} - {number(distance)} = {number(RADIUS - distance)}"
            return [
                Readout(_("The closest point"), pair(nearest)),
                Readout(_("Depth"), depth if distance else _("centre inside: it leaves as a box")),
                mtv,
            ]
        ways = (number(length(move)) for move in ways_out(self.mover, WALL))
        stuck = rects_overlap(self.wrongly_pushed, WALL)
        return [
            Readout(_("Ways out"), _("up {0}, down {1}, left {2}, right {3}").format(*ways)),
            mtv,
            Readout(
                _("Overlap's side"),
                pair(mistakes.push_by_overlap(self.mover, WALL)),
                *((_("still inside"), Role.WRONG) if stuck else (_("parted"), Role.CLEAR)),
            ),
        ]
