"""Add, drag, throw and delete shapes.

The engine's memory of its contacts cannot be stored. So the space is made anew whenever it has
been handled, and once a second, and what is stored is that layout and the ticks run since.
"""

from dataclasses import dataclass
from math import hypot
from typing import Annotated

import msgspec

from demos.controls import Choice, Dial, Handle, Switch
from demos.diagram import Readout
from demos.scene import Drag
from demos.sprites import Costume
from demos.toybox import Layout, Toybox
from shared.physics import Body, Box, Disc, Space
from shared.plain import BadDataError, Plain, from_plain, to_plain
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import Figure, LineFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK, Options

ROOM = Rect(6, 6, 408, 212)
SHAPES: dict[str, Box | Disc] = {"ball": Disc(12), "crate": Box(24, 24), "plank": Box(56, 10)}
ERASER = len(SHAPES)
REACH = 4  # px from the hand to a shape that it can take
PULL = 18  # px/s for each px between a held shape and the hand
TOP_SPEED = 900  # px/s
SUB_STEPS = 3  # a plank is thinner than one whole step at top speed
REBUILD_TICKS = 60


def pull_toward(body: Body, target: Point) -> None:
    """Drags a body by its velocity, so that it still collides and can be thrown."""
    dx, dy = target[0] - body.position[0], target[1] - body.position[1]
    pull = min(PULL, TOP_SPEED / (hypot(dx, dy) or 1))
    body.velocity = (dx * pull, dy * pull)
    body.spin *= 0.9


@dataclass
class Handling:
    held: int | None
    age: Annotated[int, msgspec.Meta(ge=0, lt=REBUILD_TICKS)] = 0


class Sandbox(Toybox):
    name = "sandbox"
    title = N_("Sandbox")
    terms = N_("restitution, friction, solver")
    lesson = N_(
        "Press on empty space to add a shape, or on a shape to pick it up. It is pulled by its "
        "velocity, so let go on the move to throw it."
    )
    try_this = N_("Topple the stack with a ball. Then try it with no friction.")
    in_practice = N_(
        "pymunk multiplies two shapes' frictions, and their bounces. Box2D takes the root of the "
        "first product, and the larger bounce."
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
        self._held: int | None = None
        self._built_from: Layout = []
        self._age = 0  # ticks run in this space; at 0, the next tick makes a new one
        for row in range(4):
            for place in range(4 - row):
                self.add("crate", (270 + 13 * row + 26 * place, 18 + 24 * row))
        self.add("plank", (309, 107))
        self.add("crate", (309, 124))
        self.add("crate", (150, 18))
        self.add("plank", (150, 35))
        for x in (40, 70, 100):
            self.add("ball", (x, self.rng.uniform(60, 190)))

    def build(self) -> None:
        self.space = Space((0, -self.settings["gravity"]), iterations=30)
        self.enclose(ROOM)

    def make(self, id: int, kind: str, at: Point) -> Body:
        friction, bounce = self.settings["friction"] / 100, self.settings["bounce"] / 100
        return Body(id, kind, SHAPES[kind], at, friction=friction, bounce=bounce)

    def costume(self, body: Body) -> Costume | None:
        if body.kind == "ball":
            return Costume(f"demos/ball_{body.id % 3}")
        return Costume(f"demos/{body.kind}") if body.kind in SHAPES else None

    @property
    def held(self) -> Body | None:
        return None if self._held is None else self.toys[self._held]

    def changed(self, key: str | None) -> None:
        if key or self.held:
            self._age = 0

    def run_tick(self) -> None:
        if not self._age:
            self._built_from = self.layout()
            self.lay_out(self._built_from)
        self._age = (self._age + 1) % REBUILD_TICKS
        for _step in range(SUB_STEPS):
            if self.held:
                pull_toward(self.held, self.points[0])
            self.space.step(TICK / SUB_STEPS)

    def under_hand(self) -> Body | None:
        return next((b for b in self.space.at(self.points[0], REACH) if b.id in self.toys), None)

    def fire(self, down: bool) -> None:
        self._held, self._age = None, 0
        if down and self.settings["tool"] == ERASER:
            self.erase()
        elif down:
            toy = self.under_hand()
            if not (toy or self.full):
                toy = self.add(self.kinds[self.settings["tool"]], self.points[0])
                self.announce("add")
            self._held = toy.id if toy else None

    def erase(self) -> None:
        if toy := self.under_hand():
            self._held, self._age = None, 0
            self.remove(toy)
            self.announce("step")

    def grab(self, point: Point) -> Drag:
        self.move(point)
        self.fire(True)
        return lambda mouse: mouse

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
        text = _("in pymunk, for two shapes: {each:g} × {each:g} = {both:.2f}")
        fastest = max((hypot(*toy.velocity) for toy in self.toys.values()), default=0)
        return [
            Readout(_("Shapes"), count, _("full") if self.full else "", Role.WRONG),
            Readout(_("Friction"), text.format(each=friction, both=friction**2)),
            Readout(_("Bounce"), text.format(each=bounce, both=bounce**2)),
            Readout(_("Fastest"), f"{fastest:.0f} px/s"),
        ]

    def own_state(self) -> Plain:
        earlier = {"toys": self._built_from} if self._age else {}
        return {
            **super().own_state(),
            **to_plain({**earlier, "held": self._held, "age": self._age}),
        }

    def resume_own(self, own: Plain) -> None:
        super().resume_own(own)
        handling = from_plain(own, Handling)
        if handling.held is not None and handling.held not in self.toys:
            raise BadDataError("the sandbox's hand holds a body that is not there")
        self._held, self._age = handling.held, 0
        for _tick in range(handling.age):
            self.run_tick()
