"""Segments, rays and sweeps. Each is a start plus t times a direction; the task is to find t."""

from math import inf, sqrt
from typing import NamedTuple

from demos.techniques.vectors import add, cross, dot, subtract, unit
from shared.rules.geometry import Circle, Point, Rect, point_in_rect

Segment = tuple[Point, Point]


class Hit(NamedTuple):
    t: float
    normal: Point
    """Out of the surface that was hit; (0, 0) for a ray that starts inside."""


def crossing(a: Segment, b: Segment) -> tuple[float, float] | None:
    """Where their lines cross: a share t along `a`, and u along `b`. None if parallel."""
    r, s = subtract(a[1], a[0]), subtract(b[1], b[0])
    divisor = cross(r, s)
    if divisor == 0:
        return None
    gap = subtract(b[0], a[0])
    return cross(gap, s) / divisor, cross(gap, r) / divisor


def on_segment(point: Point, segment: Segment) -> bool:
    """In line with its ends, and between them."""
    to_start, to_end = subtract(segment[0], point), subtract(segment[1], point)
    return cross(to_start, to_end) == 0 and dot(to_start, to_end) <= 0


def segments_meet(a: Segment, b: Segment) -> bool:
    """The lines cross within both segments."""
    if shares := crossing(a, b):
        t, u = shares
        return 0 <= t <= 1 and 0 <= u <= 1
    # Parallel segments meet only if an end of one lies on the other.
    return any(on_segment(end, b) for end in a) or any(on_segment(end, a) for end in b)


def slab(start: float, step: float, low: float, high: float) -> tuple[float, float]:
    """On one axis: the t at which a ray enters the band between two edges, and leaves it."""
    if step == 0:  # It runs along the band, so it is in for ever, or never.
        return (-inf, inf) if low < start < high else (inf, -inf)
    one, other = (low - start) / step, (high - start) / step
    return min(one, other), max(one, other)


def ray_box(start: Point, direction: Point, box: Rect) -> Hit | None:
    """The slab method: the ray is in the box while it is in both bands."""
    enter_x, leave_x = slab(start[0], direction[0], box.left, box.right)
    enter_y, leave_y = slab(start[1], direction[1], box.bottom, box.top)
    enter, leave = max(enter_x, enter_y), min(leave_x, leave_y)
    if enter >= leave or leave <= 0:  # It passes by, or the box is behind it.
        return None
    if point_in_rect(start, box, touching=False):
        return Hit(0, (0, 0))
    if enter_x > enter_y:  # The band entered last names the face.
        return Hit(enter, (-1 if direction[0] > 0 else 1, 0))
    return Hit(enter, (0, -1 if direction[1] > 0 else 1))


def ray_circle(start: Point, direction: Point, circle: Circle) -> Hit | None:
    """Go to where the ray passes nearest the centre, then back by half the chord.

    The direction's length must be 1.
    """
    to_centre = subtract(circle.centre, start)
    nearest, aside = dot(to_centre, direction), cross(direction, to_centre)
    spare = circle.radius * circle.radius - aside * aside
    if spare < 0 or nearest + sqrt(spare) <= 0:  # It passes by, or the circle is behind it.
        return None
    t = nearest - sqrt(spare)
    if t < 0:
        return Hit(0, (0, 0))
    return Hit(t, unit(subtract(add(start, direction, t), circle.centre)))


def minkowski_sum(wall: Rect, mover: Rect) -> Rect:
    """Every place for the mover's centre at which the two would overlap."""
    return wall.inset(-mover.width / 2, -mover.height / 2)


def sweep_box(mover: Rect, move: Point, wall: Rect) -> Hit | None:
    """Shrink the mover to a point and grow the wall to match: the sweep is then a ray.

    The hit's t is the time of impact, from 0 at the start of the move to 1 at its end.
    """
    hit = ray_box(mover.centre, move, minkowski_sum(wall, mover))
    return hit if hit and hit.t < 1 else None
