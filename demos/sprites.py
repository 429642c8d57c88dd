"""The games' own pictures that appear in scenes, and the bodies that go with them."""

from dataclasses import dataclass

from shared.physics import Box
from shared.rules.geometry import Point

HERO_FALLING = "down100/miner_fall_0"
FAST_TANK = "tanks/fast_left_0"

HERO_SHAPE = Box(24, 32)
PLATFORM_SHAPE = Box(96, 16)


@dataclass(frozen=True)
class Costume:
    """The picture that a body wears, and the way from the body's centre to the picture's."""

    name: str
    offset: Point = (0, 0)


HERO = Costume("down100/miner_idle_0", (0, 1))
PLATFORM = Costume("down100/plain")
SPRING = Costume("down100/spring", (0, 4))
BALL = Costume("demos/ball_0")
