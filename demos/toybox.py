"""Open-ended engine scenes: loose bodies between walls."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar

import msgspec

from demos.scene import Count, Scene
from demos.sprites import Costume
from shared.physics import Body, BodyType, Box, Space
from shared.plain import BadDataError, Plain, from_plain, to_plain
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import BoxFigure, Figure, Role
from shared.rules.rng import Rng
from shared.world import Options

WALL = 400  # px thick, so that nothing is thrown through one
FIRST_ID = 10  # lower ids are for walls and tools

Measure = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
Pose = tuple[Measure, Measure, Measure, Measure, Measure, Measure]
Layout = list[tuple[Count, str, Pose]]
"""Each toy's id, kind and pose."""


@dataclass
class Contents:
    rng: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{1,16}$")]
    next_id: Count
    toys: Layout


class Toybox(Scene):
    limit: ClassVar[int]
    """The most loose bodies that it will hold."""
    kinds: ClassVar[tuple[str, ...]]
    top_pace = 8
    runs_while_handled = True
    space: Space

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.rng = Rng.seeded(options.seed)
        self._next_id = FIRST_ID
        self.toys: dict[int, Body] = {}
        self.build()

    @abstractmethod
    def build(self) -> None:
        """Makes the space, with its walls and no toys."""

    @abstractmethod
    def make(self, id: int, kind: str, at: Point) -> Body: ...

    @abstractmethod
    def costume(self, body: Body) -> Costume | None: ...

    def enclose(self, room: Rect) -> None:
        (x, y), across = room.centre, Box(room.width + 2 * WALL, WALL)
        # The walls cross at the corners: a body squeezed into a seam would slide out along it.
        upward = Box(WALL, room.height + 2 * WALL)
        walls = (
            (across, (x, room.bottom - WALL / 2)),
            (across, (x, room.top + WALL / 2)),
            (upward, (room.left - WALL / 2, y)),
            (upward, (room.right + WALL / 2, y)),
        )
        for id, (shape, at) in enumerate(walls):
            self.space.add(Body(id, "wall", shape, at, type=BodyType.STATIC, friction=1, bounce=1))

    def overlay(self) -> list[Figure]:
        floor, roof, left, right = (self.space.bodies[id].rect for id in range(4))
        walls = (floor, roof, left.inset(0, WALL), right.inset(0, WALL))
        return [BoxFigure(wall, Role.GUIDE, filled=True) for wall in walls]

    @property
    def full(self) -> bool:
        return len(self.toys) >= self.limit

    def add(self, kind: str, at: Point) -> Body:
        self._next_id += 1
        toy = self.toys[self._next_id] = self.space.add(self.make(self._next_id, kind, at))
        return toy

    def remove(self, toy: Body) -> None:
        self.space.remove(self.toys.pop(toy.id))

    def layout(self) -> Layout:
        return [
            (id, toy.kind, (*toy.position, *toy.velocity, toy.angle, toy.spin))
            for id, toy in self.toys.items()
        ]

    def lay_out(self, layout: Layout) -> None:
        """Rebuilds the toys in a new space, which has no cached contacts."""
        self.toys = {}
        self.build()
        for id, kind, (x, y, vx, vy, angle, spin) in layout:
            toy = self.toys[id] = self.make(id, kind, (x, y))
            toy.velocity, toy.angle, toy.spin = (vx, vy), angle, spin
            self.space.add(toy)

    def report(self) -> Plain:
        return {**super().report(), "bodies": len(self.toys)}

    def own_state(self) -> Plain:
        toys = self.layout()
        return to_plain({"rng": f"{self.rng.state:x}", "next_id": self._next_id, "toys": toys})

    def resume_own(self, own: Plain) -> None:
        contents = from_plain(own, Contents)
        ids = [id for id, _kind, _pose in contents.toys]
        if (
            len(set(ids)) < len(ids)
            or len(ids) > self.limit
            or not all(FIRST_ID <= id <= contents.next_id for id in (*ids, contents.next_id))
            or any(kind not in self.kinds for _id, kind, _pose in contents.toys)
        ):
            raise BadDataError(f"these are not the bodies of the scene {self.name}")
        self.rng, self._next_id = Rng(int(contents.rng, 16)), contents.next_id
        self.lay_out(contents.toys)
