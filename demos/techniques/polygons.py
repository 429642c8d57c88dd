"""Two tests for convex polygons at any angle. A polygon is its corners, in order either way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from demos.techniques.vectors import cross, dot, perpendicular, scale, subtract, unit
from shared.rules.geometry import Point

Polygon = Sequence[Point]
MOST_GJK_STEPS = 32  # only rounding, between shapes that touch, can use them up


def edges(polygon: Polygon) -> list[tuple[Point, Point]]:
    return list(zip(polygon, (*polygon[1:], polygon[0]), strict=True))


def normals(polygon: Polygon) -> list[Point]:
    """One for each edge: the only axes on which a gap need be looked for."""
    return [perpendicular(subtract(end, start)) for start, end in edges(polygon)]


def shadow(polygon: Polygon, axis: Point) -> tuple[float, float]:
    """The projection: the stretch of the axis that the corners cover."""
    places = [dot(corner, axis) for corner in polygon]
    return min(places), max(places)


def depth_on(axis: Point, a: Polygon, b: Polygon) -> float:
    """How far `a` must go back along the axis to clear `b`. Negative if it is clear."""
    return shadow(a, axis)[1] - shadow(b, axis)[0]


def separates(axis: Point, a: Polygon, b: Polygon) -> bool:
    (a_low, a_high), (b_low, b_high) = shadow(a, axis), shadow(b, axis)
    return a_high < b_low or b_high < a_low


def sat(a: Polygon, b: Polygon) -> bool:
    """The separating axis theorem: they hit unless some edge's normal shows a gap."""
    return not any(separates(axis, a, b) for axis in normals(a) + normals(b))


def sat_push_out(a: Polygon, b: Polygon) -> Point:
    """The MTV for `a`: along the axis, either way, on which they overlap least."""
    axes = [scale(unit(axis), way) for axis in normals(a) + normals(b) for way in (1, -1)]
    best = min(axes, key=lambda axis: depth_on(axis, a, b))
    return scale(best, -max(0, depth_on(best, a, b)))


def furthest(polygon: Polygon, direction: Point) -> Point:
    return max(polygon, key=lambda corner: dot(corner, direction))


def support(a: Polygon, b: Polygon, direction: Point) -> Point:
    """The furthest point of the Minkowski difference a - b, which is never built."""
    return subtract(furthest(a, direction), furthest(b, scale(direction, -1)))


class GjkStep(NamedTuple):
    direction: Point
    simplex: tuple[Point, ...]
    """A point, a segment or a triangle. The newest corner is last."""
    hit: bool | None
    """None until the last step."""


def toward_origin(simplex: tuple[Point, ...]) -> tuple[tuple[Point, ...], Point]:
    """The part to keep, and the way from it to the origin: (0, 0) if it holds the origin."""
    *older, newest = simplex
    to_origin = scale(newest, -1)
    if not older:
        return simplex, to_origin
    for kept, dropped in zip(older, reversed(older), strict=True):
        edge = subtract(kept, newest)
        side = cross(edge, to_origin)
        # The origin is off this edge, and not on the side where the rest of the simplex is.
        if side != 0 and side * cross(edge, subtract(dropped, newest)) <= 0:
            return (kept, newest), scale(perpendicular(edge), 1 if side > 0 else -1)
    return simplex, (0, 0)


def gjk_steps(a: Polygon, b: Polygon) -> Iterator[GjkStep]:
    """They hit if a - b holds the origin. Try to close a triangle round it."""
    kept: tuple[Point, ...] = ()
    direction: Point = (1, 0)
    for _step in range(MOST_GJK_STEPS):
        simplex = (*kept, support(a, b, direction))
        if dot(simplex[-1], direction) < 0:  # Even the furthest point falls short of it.
            yield GjkStep(direction, simplex, hit=False)
            return
        kept, onward = toward_origin(simplex)
        if onward == (0, 0):
            break
        yield GjkStep(direction, simplex, hit=None)
        direction = onward
    yield GjkStep(direction, simplex, hit=True)


def gjk(a: Polygon, b: Polygon) -> bool:
    *_earlier, last = gjk_steps(a, b)
    return bool(last.hit)


def convex_hull(points: Sequence[Point]) -> list[Point]:
    """Andrew's monotone chain: anticlockwise, dropping every point that makes a dent."""

    def half(ordered: Sequence[Point]) -> list[Point]:
        chain: list[Point] = []
        for p in ordered:
            while len(chain) > 1 and cross(subtract(chain[-2], p), subtract(chain[-1], p)) <= 0:
                chain.pop()
            chain.append(p)
        return chain[:-1]

    return half(sorted(points)) + half(sorted(points, reverse=True))
