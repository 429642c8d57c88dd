"""Chipmunk's own functions, for the few calls that are made on every tick.

pymunk's wrappers round them cost a third of a Down 100 tick. This is its private API, which the
pin on pymunk 6 and `tests/shared/test_space.py` guard.
"""

from typing import Any

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

get_position, set_position = lib.cpBodyGetPosition, lib.cpBodySetPosition
get_velocity, set_velocity = lib.cpBodyGetVelocity, lib.cpBodySetVelocity
get_normal, get_shapes = lib.cpArbiterGetNormal, lib.cpArbiterGetShapes
step = lib.cpSpaceStep


def vector(value: Any) -> pymunk.Vec2d:
    return tuple.__new__(pymunk.Vec2d, (value.x, value.y))


def body_pointer(body: pymunk.Body) -> Any:
    return body._body


def shape_pointer(shape: pymunk.Shape) -> Any:
    return shape._shape


def space_pointer(space: pymunk.Space) -> Any:
    return space._space


def arbiter_pointer(arbiter: pymunk.Arbiter) -> Any:
    return arbiter._arbiter


def shape_slot() -> Any:
    """Room for `get_shapes` to write one pointer."""
    return ffi.new("cpShape *[1]")


def release_removed(space: pymunk.Space) -> None:
    """pymunk holds removed shapes until its own `step`, which we go round."""
    space._removed_shapes.clear()
