"""What changes with depth: the floor, the speed of the scroll, and the mix of platforms."""

from down100.rules import tuning
from down100.rules.platforms import row_top
from shared.world import Difficulty


def floor_at(scroll: float, difficulty: Difficulty) -> int:
    return 1 + int(scroll // tuning.FLOOR_HEIGHT[difficulty])


def floor_of_row(row: int, difficulty: Difficulty, height: float = 0) -> int:
    """The floor on which a row's top rises to `height`: by default, comes into sight."""
    return floor_at(max(0, height - row_top(row, 0)), difficulty)


def speed_on(floor: int, difficulty: Difficulty) -> float:
    steps = floor // tuning.FLOORS_PER_SPEED_STEP
    return min(tuning.TOP_SPEED, tuning.SCROLL_SPEED[difficulty] + steps * tuning.SPEED_STEP)


def tier_on(floor: int, difficulty: Difficulty) -> int:
    return min(len(tuning.MIX) - 1, tuning.FIRST_TIER[difficulty] + floor // tuning.FLOORS_PER_TIER)
