"""Add, drag, throw and delete shapes."""

from dataclasses import dataclass
from math import hypot

from demos.cast import Costume
from demos.controls import Choice, Dial, Handle, Switch
from demos.diagram import Readout
from demos.toybox import Toybox
from shared.geometry import Point, Rect
from shared.i18n import N_, _
from shared.overlay import Figure, LineFigure, Role
from shared.physics import Body, Box, Disc, Space
from shared.plain import BadDataError, Plain, from_plain
from shared.world import TICK, Options

ROOM = Rect(6, 6, 408, 212)
SHAPES: dict[str, Box | Disc] = {"ball": Disc(12), "crate": Box(24, 24), "plank": Box(56, 10)}
ERASER = len(SHAPES)
REACH = 4  # px from the hand to a shape that it can take
PULL = 18  # px/s for each px between a held shape and the hand
TOP_SPEED = 900  # px/s
SUB_STEPS = 3  # a plank is thinner than one whole step at top speed


def pull_toward(body: Body, target: Point) -> None:
    """By velocity, never by position: so it still collides, and keeps its speed when let go."""
    dx, dy = target[0] - body.position[0], target[1] - body.position[1]
    pull = min(PULL, TOP_SPEED / (hypot(dx, dy) or 1))
    body.velocity = (dx * pull, dy * pull)
    body.spin *= 0.9


@dataclass
class Grip:
    held: int | None


class Sandbox(Toybox):
    name = "sandbox"
    title = N_("Sandbox")
    lesson = N_(
        "Press on empty space to add a shape, or on a shape to pick it up. It is pulled by its "
        "velocity, so let go on the move to throw it."
    )
    try_this = N_("Topple the stack with a ball. Then try it with no friction.")
    in_practice = N_(
        "The engine multiplies the two shapes' values, so one surface with no friction is enough "
        "to slide."
    )
    controls = (
        Choice("tool", N_("Tool"), (N_("Ball"), N_("Crate"), N_("Plank"), N_("Eraser"))),
        Dial("gravity", N_("Gravity"), -500, 2000, 250, 750, "px/s²"),
        Dial("friction", N_("Friction"), 0, 100, 10, 60, "%"),
        Dial("bounce", N_("Bounce"), 0, 90, 10, 20, "%"),
        Switch("contacts", N_("Show contacts")),
    )
    handles = (Handle((110, 130), ROOM),)
    sources = (pull_toward, Space.at)
    kinds = tuple(SHAPES)
    limit = 60
    action = N_("Use the tool")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.held: Body | None = None
        for row in range(4):
            for place in range(4 - row):
                self.add("crate", (270 + 13 * row + 26 * place, 18 + 24 * row))
        self.add("plank", (309, 107))
        self.add("ball", (309, 124))
        self.add("crate", (150, 18))
        self.add("plank", (150, 35))
        for x in (40, 70, 100):
            self.add("ball", (x, self.rng.uniform(60, 190)))

    def build(self) -> None:
        self.space = Space((0, -self.settings["gravity"]), iterations=20)
        self.enclose(ROOM)

    def make(self, id: int, kind: str, at: Point) -> Body:
        toy = Body(id, kind, SHAPES[kind], at)
        self._polish(toy)
        return toy

    def _polish(self, toy: Body) -> None:
        toy.set_surface(self.settings["friction"] / 100, self.settings["bounce"] / 100)

    def costume(self, body: Body) -> Costume | None:
        if body.kind == "ball":
            return Costume(f"demos/ball_{body.id % 3}")
        return Costume(f"demos/{body.kind}") if body.kind in SHAPES else None

    def changed(self, key: str | None) -> None:
        if key:
            self.space.set_gravity((0, -self.settings["gravity"]))
            for toy in self.toys.values():
                self._polish(toy)

    def run_tick(self) -> None:
        for _step in range(SUB_STEPS):
            if self.held:
                pull_toward(self.held, self.points[0])
            self.space.step(TICK / SUB_STEPS)

    def under_hand(self) -> Body | None:
        return next((b for b in self.space.at(self.points[0], REACH) if b.id in self.toys), None)

    def fire(self, down: bool) -> None:
        self.held = None
        if down and self.settings["tool"] == ERASER:
            self.erase()
        elif down:
            self.held = self.under_hand()
            if not (self.held or self.full):
                self.held = self.add(self.kinds[self.settings["tool"]], self.points[0])
                self.announce("add")

    def erase(self) -> None:
        if toy := self.under_hand():
            self.held = None
            self.remove(toy)
            self.announce("step")

    def grab(self, point: Point) -> Point:
        self.move(point)
        self.fire(True)
        return (0, 0)

    def let_go(self) -> None:
        self.fire(False)

    @property
    def pointer(self) -> str:
        if self.settings["tool"] == ERASER:
            return "demos/eraser"
        return "demos/fist" if self.held else "demos/hand"

    def overlay(self) -> list[Figure]:
        figures = super().overlay()
        if self.settings["contacts"]:
            figures += self.space.contact_figures()
        if toy := self.held or self.under_hand():
            figures.append(toy.figure())
        if self.held:
            figures.append(LineFigure((self.held.position, self.points[0]), Role.MOVER))
        return figures

    def readouts(self) -> list[Readout]:
        count = _("{count} of {limit}").format(count=len(self.toys), limit=self.limit)
        friction, bounce = self.settings["friction"] / 100, self.settings["bounce"] / 100
        text = _("between two shapes: {each:g} × {each:g} = {both:.2f}")
        fastest = max((hypot(*toy.velocity) for toy in self.toys.values()), default=0)
        return [
            Readout(_("Shapes"), count, _("full") if self.full else "", Role.WRONG),
            Readout(_("Friction"), text.format(each=friction, both=friction**2)),
            Readout(_("Bounce"), text.format(each=bounce, both=bounce**2)),
            Readout(_("Fastest"), f"{fastest:.0f} px/s"),
        ]

    def report(self) -> Plain:
        return {**super().report(), "bodies": len(self.toys)}

    def save(self) -> Plain:
        return {**super().save(), "held": self.held.id if self.held else None}

    def load(self, own: Plain) -> None:
        super().load(own)
        held = from_plain(own, Grip).held
        if held is not None and held not in self.toys:
            raise BadDataError("the sandbox's hand holds a body that is not there")
        self.held = None if held is None else self.toys[held]
