"""The polygons that scenes turn about."""

from math import cos, radians, sin

from demos.techniques.polygons import Polygon
from shared.rules.geometry import Point

TRIANGLE = ((-30, -22), (38, -22), (-10, 34))
PENTAGON = ((0, 34), (-32, 10), (-20, -28), (20, -28), (32, 10))
OBLONG = ((-40, -26), (40, -26), (40, 26), (-40, 26))
NOTCHED = ((-14, 0), (30, 36), (-38, 0), (30, -36))  # from the dent, so that it fills as a fan


def placed(shape: Polygon, at: Point, degrees: int) -> list[Point]:
    """On whole pixels, so that every test on it is exact and alike on every machine."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return [(at[0] + round(x * c - y * s), at[1] + round(x * s + y * c)) for x, y in shape]
