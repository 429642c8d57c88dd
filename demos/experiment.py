"""Experiments: scenes that run for a moment, over and over, and start afresh at any change.

An experiment depends only on its settings and handles, so only its age is stored. It is restored
by running it again, which is exact whatever contacts the engine had cached.
"""

from abc import abstractmethod
from typing import ClassVar

from demos import sprites, tuning
from demos.diagram import Artwork, Picture
from demos.scene import Drag, Scene
from demos.sprites import Costume
from shared.physics import Body, BodyType, Box, Disc, Filter, Space
from shared.plain import BadDataError, Plain
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import BoxFigure, Figure, LabelFigure, LineFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK, Options

FLOOR = 12  # px: the top of the ground


class Experiment(Scene):
    length: ClassVar[int]
    """How many ticks one run lasts."""
    pace: ClassVar[float] = TICK
    """Seconds that the view shows each tick for."""
    lanes: ClassVar[tuple[str, ...]] = ()
    """Titles of side-by-side copies of the set-up. The handle is in the first."""
    wrong_lanes: ClassVar[tuple[int, ...]] = ()
    """The lanes that run a popular mistake."""
    margin: ClassVar[int] = 0
    """Px to the left of the first lane."""

    ghost: ClassVar[str]
    """A picture of what the handle launches, to mark where it starts."""
    action = N_("Run again")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.restart()

    @abstractmethod
    def set_up(self) -> None: ...

    @abstractmethod
    def run_experiment_tick(self) -> None: ...

    @abstractmethod
    def poses(self) -> list[list[float]]:
        """Where everything is, for the hash."""

    def restart(self) -> None:
        self.age = 0
        self.set_up()

    @property
    def finished(self) -> bool:
        return self.age == self.length

    def run_tick(self) -> None:
        if self.finished:
            self.restart()
        else:
            self.age += 1
            self.run_experiment_tick()

    def changed(self, key: str | None) -> None:
        self.restart()

    def fire(self, down: bool) -> None:
        if down:
            self.restart()

    @property
    def tick_seconds(self) -> float:
        if self.finished:
            return tuning.RESULT_SECONDS
        return self.pace if self.age else tuning.READY_SECONDS

    @property
    def lane_width(self) -> int:
        return int(self.field.width - self.margin) // max(1, len(self.lanes))

    def in_lane(self, lane: int, point: Point) -> Point:
        return (point[0] + lane * self.lane_width, point[1])

    def grab(self, point: Point) -> Drag:
        lane = max(0, min(len(self.lanes) - 1, int(point[0] - self.margin) // self.lane_width))
        drag = super().grab(self.in_lane(-lane, point))
        return lambda mouse: drag(self.in_lane(-lane, mouse))

    def pictures(self) -> list[Artwork]:
        return [Picture(self.ghost, self.points[0], opacity=0.25)] if self.age else []

    def lane_figures(self) -> list[Figure]:
        figures: list[Figure] = []
        for lane, title in enumerate(self.lanes):
            left = self.field.left + self.margin + lane * self.lane_width
            at = (left + self.lane_width / 2, self.field.top - 10)
            mark, role = ("✗ ", Role.WRONG) if lane in self.wrong_lanes else ("", Role.MEASURE)
            figures.append(LabelFigure(at, mark + _(title), role))
            if lane or self.margin:
                figures.append(LineFigure(((left, 0), (left, self.field.top)), Role.GUIDE))
        return figures

    def own_state(self) -> Plain:
        return {"age": self.age, "poses": self.poses()}

    def resume_own(self, own: Plain) -> None:
        age = own.get("age")
        if not isinstance(age, int) or not 0 <= age <= self.length:
            raise BadDataError(f"a run of {self.name} lasts from 0 to {self.length} ticks")
        self.restart()
        while self.age < age:
            self.run_tick()


def only_in(lane: int) -> Filter:
    return Filter(category=1 << lane, mask=1 << lane)


def pose(body: Body) -> list[float]:
    return [*body.position, *body.velocity, body.angle, body.spin]


class EngineExperiment(Experiment):
    space: Space
    launched: ClassVar[str] = "hero"
    """The kind of body that starts at the handle, one in each lane."""
    costumes: ClassVar[dict[str, Costume]] = {}

    def changed(self, key: str | None) -> None:
        """A drag only moves the bodies, since a new space on every frame would be too slow."""
        if key or self.age:
            self.restart()
        else:
            self.aim()
            self._aimed = True

    def aim(self) -> None:
        """Leaves things as `set_up` would, after the handle has moved."""
        launched = (b for b in self.space.bodies.values() if b.kind == self.launched)
        for lane, body in enumerate(launched):
            body.position = self.in_lane(lane, self.points[0])

    def run_tick(self) -> None:
        if self._aimed:
            self.restart()  # the order of contacts depends on where bodies were first put
        super().run_tick()

    def run_experiment_tick(self) -> None:
        self.space.step(TICK)

    def costume(self, body: Body) -> Costume | None:
        return self.costumes.get(body.kind)

    def poses(self) -> list[list[float]]:
        return [pose(body) for body in self.space.bodies.values()]

    def new_space(self, gravity: float = tuning.GRAVITY, floor: float = FLOOR) -> None:
        self.space = Space((0, -gravity))
        self._next_id, self._aimed = 0, False
        self._ground = Rect(-400, floor - 100, 1220, 100)
        ground = Box(self._ground.width, self._ground.height)
        self.fix("ground", ground, self._ground.centre).set_surface(friction=1, bounce=0)

    def new_id(self) -> int:
        self._next_id += 1
        return self._next_id

    def fix(self, kind: str, shape: Box | Disc, at: Point, lane: int | None = None) -> Body:
        """Adds a static body, to one lane or to all."""
        body = Body(self.new_id(), kind, shape, self.in_lane(lane or 0, at), type=BodyType.STATIC)
        if lane is not None:
            body.set_filter(only_in(lane))
        return self.space.add(body)

    def add_hero(self, lane: int, velocity: Point, *, upright: bool = True) -> Body:
        """Adds a hero at the handle, in one lane."""
        at, shape = self.in_lane(lane, self.points[0]), sprites.HERO_SHAPE
        hero = Body(self.new_id(), "hero", shape, at, velocity=velocity, upright=upright)
        hero.set_filter(only_in(lane))
        return self.space.add(hero)

    def knock(self) -> bool:
        """Announces a contact and accepts it."""
        self.announce("hit")
        return True

    def stage_figures(self) -> list[Figure]:
        return [BoxFigure(self._ground, Role.GUIDE, filled=True), *self.lane_figures()]
