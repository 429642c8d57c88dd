"""Asks the engine about shapes directly, with no step and no response."""

from collections.abc import Sequence

import pymunk

from shared.physics.body import Box, Disc
from shared.rules.geometry import Point


class QueryShape:
    """A shape to hold against another. Points stand for their convex hull."""

    def __init__(self, shape: Box | Disc | Sequence[Point]) -> None:
        self._body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self._shape: pymunk.Shape
        if isinstance(shape, Box):
            self._shape = pymunk.Poly.create_box(self._body, (shape.width, shape.height))
        elif isinstance(shape, Disc):
            self._shape = pymunk.Circle(self._body, shape.radius)
        else:
            self._shape = pymunk.Poly(self._body, shape)
        self._space = pymunk.Space()
        self._space.add(self._body, self._shape)

    def corners(self) -> list[Point]:
        return list(self._shape.get_vertices()) if isinstance(self._shape, pymunk.Poly) else []

    def hits(self, other: "QueryShape", offset: Point) -> bool:
        """Whether the engine finds a contact with `other` at `offset` from this one."""
        self._body.position, other._body.position = (0, 0), offset
        self._space.reindex_shape(self._shape)
        return bool(self._space.shape_query(other._shape))
