"""What scenes are made of: the games' own pictures with their bodies, and polygons to turn."""

from dataclasses import dataclass
from math import cos, radians, sin

from demos.techniques.polygons import Polygon
from shared.physics import Box
from shared.rules.geometry import Point

HERO_FALLING = "down100/miner_fall_0"
FAST_TANK = "tanks/fast_left_0"

HERO_SHAPE = Box(24, 32)
PLATFORM_SHAPE = Box(96, 16)

TRIANGLE = ((-30, -22), (38, -22), (-10, 34))
PENTAGON = ((0, 34), (-32, 10), (-20, -28), (20, -28), (32, 10))
OBLONG = ((-40, -26), (40, -26), (40, 26), (-40, 26))
NOTCHED = ((-14, 0), (30, 36), (-38, 0), (30, -36))  # from the dent, so that it fills as a fan


@dataclass(frozen=True)
class Costume:
    """The picture that a body wears, and the way from the body's centre to the picture's."""

    name: str
    offset: Point = (0, 0)


HERO = Costume("down100/miner_idle_0", (0, 1))
PLATFORM = Costume("down100/plain")
SPRING = Costume("down100/spring", (0, 4))
BALL = Costume("demos/ball_0")


def placed(shape: Polygon, at: Point, degrees: int) -> list[Point]:
    """On whole pixels, so that every test on it is exact and alike on every machine."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return [(at[0] + round(x * c - y * s), at[1] + round(x * s + y * c)) for x, y in shape]
