"""The closest point: it turns a circle against any shape into a point against a circle."""

from shared.rules.geometry import Circle, Point, Rect, point_in_circle


def closest_point(point: Point, rect: Rect) -> Point:
    """Clamp each coordinate to the rect. A point inside is its own closest."""
    x = max(rect.left, min(point[0], rect.right))
    y = max(rect.bottom, min(point[1], rect.top))
    return (x, y)


def circle_hits_rect(circle: Circle, rect: Rect) -> bool:
    """If any of the rect is in the circle, then its closest point is."""
    return point_in_circle(closest_point(circle.centre, rect), circle)
