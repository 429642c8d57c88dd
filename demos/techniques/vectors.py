"""A point serves as a vector too."""

from math import sqrt

from shared.rules.geometry import Point


def add(a: Point, b: Point, times: float = 1) -> Point:
    return (a[0] + b[0] * times, a[1] + b[1] * times)


def subtract(a: Point, b: Point) -> Point:
    return (a[0] - b[0], a[1] - b[1])


def scale(a: Point, times: float) -> Point:
    return (a[0] * times, a[1] * times)


def dot(a: Point, b: Point) -> float:
    """How far `a` goes along `b`, times b's length."""
    return a[0] * b[0] + a[1] * b[1]


def cross(a: Point, b: Point) -> float:
    """Positive if `b` points to the left of `a`, and 0 if they are parallel."""
    return a[0] * b[1] - a[1] * b[0]


def perpendicular(a: Point) -> Point:
    """A quarter turn anticlockwise."""
    return (-a[1], a[0])


def length(a: Point) -> float:
    return sqrt(dot(a, a))


def unit(a: Point) -> Point:
    """The same direction with length 1. The zero vector gives (1, 0)."""
    size = length(a)
    return (a[0] / size, a[1] / size) if size else (1, 0)
