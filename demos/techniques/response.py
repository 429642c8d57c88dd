"""What to do about a hit: part the shapes, then change the velocity."""

from math import copysign

from demos.techniques.closest import closest_point
from demos.techniques.vectors import add, dot, length, perpendicular, scale, subtract
from shared.rules.geometry import Circle, Point, Rect, rects_overlap


def ways_out(mover: Rect, wall: Rect) -> list[Point]:
    """The moves that take the mover just clear: up, down, left and right."""
    return [
        (0, wall.top - mover.bottom),
        (0, wall.bottom - mover.top),
        (wall.left - mover.right, 0),
        (wall.right - mover.left, 0),
    ]


def push_out(mover: Rect, wall: Rect) -> Point:
    """The minimum translation vector (MTV): the shortest way out."""
    if not rects_overlap(mover, wall):
        return (0, 0)
    return min(ways_out(mover, wall), key=length)


def push_circle_out(circle: Circle, wall: Rect) -> Point:
    """Straight away from the closest point, until that is a radius off."""
    away = subtract(circle.centre, closest_point(circle.centre, wall))
    distance = length(away)
    if distance == 0:  # The centre is inside, so there is no "away": leave as a box would.
        return push_out(Rect.around(*circle.centre, 2 * circle.radius, 2 * circle.radius), wall)
    return scale(away, max(0, circle.radius - distance) / distance)


def slide(move: Point, normal: Point) -> Point:
    """What is left of a move without its part along the normal, whose length is 1."""
    return add(move, normal, -dot(move, normal))


def bounce(velocity: Point, normal: Point, restitution: float, friction: float) -> Point:
    """With no friction, restitution 0 is a slide and 1 a mirror's reflection."""
    tangent = perpendicular(normal)
    into, along = -dot(velocity, normal), dot(velocity, tangent)
    if into <= 0:  # It is already leaving. A second bounce would turn it back in.
        return velocity
    kick = (1 + restitution) * into
    # Coulomb's law: a harder hit grips more, but friction never reverses a slide.
    grip = copysign(min(abs(along), friction * kick), along)
    return add(add(velocity, normal, kick), tangent, -grip)
