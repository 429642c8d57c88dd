"""The shapes of an exercise. They are plain tuples, so that a student imports nothing."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from math import cos, sin, tau
from typing import Any

from demos.diagram import corners_of
from demos.techniques.polygons import convex_hull
from demos.techniques.vectors import add, cross, length, subtract
from shared.rules.geometry import Point, Rect

Place = Callable[[Point], Point]
"""Maps each point to another: a shift, a change of scale, a mirroring or a quarter turn."""
Pick = Callable[[int, int], float]
"""Returns a random number between two limits."""


class Shape(Enum):
    POINT = auto()
    CIRCLE = auto()
    RECT = auto()
    SEGMENT = auto()
    POLYGON = auto()
    MOVE = auto()


def tidy(value: Any) -> Any:
    """Drops rounding noise and needless decimal points, so that a case reads as if typed."""
    if isinstance(value, tuple | list):
        return type(value)([tidy(part) for part in value])
    return round(value, 9) if value % 1 else int(value)


def numbers_in(value: Any) -> Iterator[float]:
    if isinstance(value, tuple | list):
        for part in value:
            yield from numbers_in(part)
    else:
        yield value


def placed(shape: Shape, value: Any, place: Place) -> Any:
    def turned(vector: Point) -> Point:
        return subtract(place(vector), place((0, 0)))

    match shape:
        case Shape.POINT:
            return tidy(place(value))
        case Shape.MOVE:
            return tidy(turned(value))
        case Shape.CIRCLE:
            return tidy((*place(value[:2]), length(turned((value[2], 0)))))
        case Shape.RECT:
            (x, y), (dx, dy) = place(value[:2]), turned(value[2:])
            return tidy((x + min(dx, 0), y + min(dy, 0), abs(dx), abs(dy)))
        case Shape.SEGMENT:
            return tidy(tuple(map(place, value)))
        case Shape.POLYGON:  # A mirror would leave its corners clockwise.
            mirrored = cross(turned((1, 0)), turned((0, 1))) < 0
            return tidy([place(corner) for corner in (value[::-1] if mirrored else value)])


def outline_of(shape: Shape, value: Any) -> list[Point]:
    """The corners of a shape, or points round a circle. A move has no place, and so no outline."""
    match shape:
        case Shape.POINT:
            return [value]
        case Shape.CIRCLE:
            turns = (tau * n / 32 for n in range(32))
            return [add(value[:2], (cos(turn), sin(turn)), value[2]) for turn in turns]
        case Shape.RECT:
            return corners_of(Rect(*value))
        case Shape.SEGMENT | Shape.POLYGON:
            return list(value)
        case Shape.MOVE:
            return []


def is_degenerate(shape: Shape, value: Any) -> bool:
    """Whether a size or a length is 0."""
    match shape:
        case Shape.CIRCLE | Shape.RECT:
            return 0 in value[2:]
        case Shape.SEGMENT:
            return bool(value[0] == value[1])
        case _:
            return shape is Shape.MOVE and not any(value)


def bounds(points: list[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def deal(shape: Shape, pick: Pick) -> Any:
    """A random shape near the origin, of a size that meets another about half the time."""
    x, y = pick(-5, 5), pick(-5, 5)
    match shape:
        case Shape.POINT:
            return (x, y)
        case Shape.MOVE:
            return (pick(-12, 12), pick(-12, 12))
        case Shape.CIRCLE:
            return (x, y, pick(1, 5))
        case Shape.RECT:
            return (pick(-5, 3), pick(-5, 3), pick(1, 8), pick(1, 8))
        case Shape.SEGMENT:
            return ((x, y), (pick(-5, 5), pick(-5, 5)))
        case Shape.POLYGON:
            points = [tidy((x + pick(-4, 4), y + pick(-4, 4))) for _corner in range(6)]
            return hull if len(hull := convex_hull(points)) > 2 else deal(shape, pick)
