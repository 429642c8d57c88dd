"""Rect-blocking: propose a rect, test it, then commit it or flag the mover blocked.

Movers take turns, a pixel at a time, and each is tested against where the others really are.
So only the mover is ever stopped, and two that start apart can never overlap. Touching is allowed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from shared.rules.geometry import Rect, rects_overlap


@dataclass(slots=True, eq=False)
class Mover:
    id: int
    rect: Rect
    proposed: Rect | None = None
    """Where it last asked to go."""
    blocked: bool = False


class Surroundings(Protocol):
    def walled(self, rect: Rect) -> bool:
        """Whether `rect` overlaps something that never moves."""

    def neighbours(self, mover: Mover, rect: Rect) -> Iterable[Mover]:
        """Includes every other mover that `rect` overlaps. Extra ones cost only time."""


@dataclass(frozen=True)
class AllPairs:
    """Surroundings for a handful of movers, where testing every pair is cheap."""

    movers: Sequence[Mover]
    walls: Sequence[Rect] = ()

    def walled(self, rect: Rect) -> bool:
        return any(rects_overlap(rect, wall) for wall in self.walls)

    def neighbours(self, mover: Mover, rect: Rect) -> Iterable[Mover]:
        return (other for other in self.movers if other is not mover)


def has_room(mover: Mover, rect: Rect, surroundings: Surroundings) -> bool:
    """Whether `mover` could stand at `rect`."""
    if surroundings.walled(rect):
        return False
    for other in surroundings.neighbours(mover, rect):
        if rects_overlap(rect, other.rect):
            return False
    return True


def try_move(mover: Mover, dx: float, dy: float, surroundings: Surroundings) -> bool:
    """Commits the move if the proposed rect is free; otherwise flags the mover, which stays."""
    mover.proposed = mover.rect.moved(dx, dy)
    mover.blocked = not has_room(mover, mover.proposed, surroundings)
    if not mover.blocked:
        mover.rect = mover.proposed
    return not mover.blocked
