"""An analogue stick as directions. Each limit is two numbers, so a thumb on it cannot chatter."""

from math import hypot

from shared.commands import Direction

DEAD_ZONE = 0.35  # of full tilt, to start moving
DEAD_ZONE_RELEASE = 0.25
DIAGONAL = 0.55  # the lesser axis over the greater, for both to count
DIAGONAL_RELEASE = 0.4
TAKE_OVER = 1.25  # how far the other axis must outgrow the leading one to lead

Tilt = tuple[Direction, ...]
"""No direction, one, or two with the leading one last."""


def tilt(x: float, y: float, before: Tilt) -> Tilt:
    if hypot(x, y) < (DEAD_ZONE_RELEASE if before else DEAD_ZONE):
        return ()
    reach = {
        Direction.RIGHT if x > 0 else Direction.LEFT: abs(x),
        Direction.UP if y > 0 else Direction.DOWN: abs(y),
    }
    lesser, leading = sorted(
        reach, key=lambda way: reach[way] * (TAKE_OVER if way in before[-1:] else 1)
    )
    limit = DIAGONAL_RELEASE if lesser in before else DIAGONAL
    return (lesser, leading) if reach[lesser] > reach[leading] * limit else (leading,)
