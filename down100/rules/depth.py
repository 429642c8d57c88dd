"""Arcade's floors, for a view that has no world."""

from down100.rules import tuning
from shared.world import Difficulty


def floor_at(scroll: float, difficulty: Difficulty) -> int:
    return 1 + int(scroll // tuning.FLOOR_HEIGHT[difficulty])
