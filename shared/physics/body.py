"""A body with one shape. Positions are centres, in pixels, y up."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from math import inf

import pymunk
from msgspec import Struct

from shared.rules.geometry import Point, Rect
from shared.rules.overlay import BoxFigure, CircleFigure, Figure, Role

ALL = 0xFFFF_FFFF


class BodyType(Enum):
    STATIC = pymunk.Body.STATIC
    KINEMATIC = pymunk.Body.KINEMATIC
    DYNAMIC = pymunk.Body.DYNAMIC


class Box(Struct, frozen=True):
    width: float
    height: float


class Disc(Struct, frozen=True):
    radius: float


@dataclass(frozen=True)
class Filter:
    """Two bodies meet if each one's mask has the other's category and they share no group."""

    category: int = ALL
    mask: int = ALL
    group: int = 0

    @cached_property
    def raw(self) -> pymunk.ShapeFilter:
        return pymunk.ShapeFilter(self.group, self.category, self.mask)


EVERYTHING = Filter()


class _RawBody(pymunk.Body):
    # pymunk overrides this only to quiet type checkers, which doubles the cost of every write.
    __setattr__ = object.__setattr__  # type: ignore[assignment]


class Body:
    """The game chooses `id`, which outlives a rebuilt space. `kind` picks the contact handlers."""

    def __init__(
        self,
        id: int,
        kind: str,
        shape: Box | Disc,
        position: Point,
        *,
        type: BodyType = BodyType.DYNAMIC,
        velocity: Point = (0, 0),
        mass: float = 1,
        upright: bool = False,
        sensor: bool = False,
        filter: Filter = EVERYTHING,
        friction: float = 0,
        bounce: float = 0,
    ) -> None:
        self.id, self.kind, self.shape, self.type, self.sensor = id, kind, shape, type, sensor
        self.raw, self.filter = _RawBody(body_type=type.value), EVERYTHING
        self.raw_shape: pymunk.Shape
        if isinstance(shape, Box):
            self.raw_shape = pymunk.Poly.create_box(self.raw, size := (shape.width, shape.height))
            moment = pymunk.moment_for_box(mass, size)
        else:
            self.raw_shape = pymunk.Circle(self.raw, shape.radius)
            moment = pymunk.moment_for_circle(mass, 0, shape.radius)
        if type is BodyType.DYNAMIC:
            self.raw.mass, self.raw.moment = mass, inf if upright else moment
        if sensor:
            self.raw_shape.sensor = True
        self.launch(position, velocity, filter)
        if friction or bounce:
            self.set_surface(friction, bounce)

    @cached_property
    def engine_id(self) -> int:
        """The id by which `Space.poses` lists this body."""
        return self.raw.id

    @property
    def position(self) -> Point:
        """After setting it, queries find the body at the next step or `Space.reindex`."""
        position: Point = self.raw.position
        return position

    @position.setter
    def position(self, position: Point) -> None:
        self.raw.position = position

    @property
    def velocity(self) -> Point:
        velocity: Point = self.raw.velocity
        return velocity

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        self.raw.velocity = velocity

    @property
    def angle(self) -> float:
        """Radians, anticlockwise."""
        return float(self.raw.angle)

    @angle.setter
    def angle(self, angle: float) -> None:
        self.raw.angle = angle

    @property
    def spin(self) -> float:
        return float(self.raw.angular_velocity)

    @spin.setter
    def spin(self, spin: float) -> None:
        self.raw.angular_velocity = spin

    @property
    def rect(self) -> Rect:
        """The body's bounding box, ignoring its rotation."""
        if isinstance(self.shape, Box):
            return Rect.around(*self.position, self.shape.width, self.shape.height)
        return Rect.around(*self.position, 2 * self.shape.radius, 2 * self.shape.radius)

    def launch(self, position: Point, velocity: Point, filter: Filter) -> None:
        self.raw.position, self.raw.velocity = position, velocity
        self.set_filter(filter)

    def set_filter(self, filter: Filter) -> None:
        if filter is not self.filter:
            self.filter, self.raw_shape.filter = filter, filter.raw

    def set_surface(self, friction: float, bounce: float) -> None:
        self.raw_shape.friction, self.raw_shape.elasticity = friction, bounce

    def push(self, impulse: Point, at: Point | None = None) -> None:
        self.raw.apply_impulse_at_world_point(impulse, self.position if at is None else at)

    def figure(self, *, filled: bool = False) -> Figure:
        role = Role.SENSOR if self.sensor else Role[self.type.name]
        if isinstance(self.shape, Box):
            return BoxFigure(self.rect, role, filled, self.angle)
        return CircleFigure(self.position, self.shape.radius, role, filled)
