"""SplitMix64. Its state is one integer, and it gives the same numbers on every Python."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_MASK = (1 << 64) - 1


@dataclass(slots=True)
class Rng:
    state: int

    @classmethod
    def seeded(cls, seed: int, stream: int = 0) -> "Rng":
        """Streams of one seed are unrelated, so drawing from one never shifts another."""
        return cls(cls(cls(seed & _MASK).next() ^ stream).next())

    def next(self) -> int:
        self.state = z = (self.state + 0x9E3779B97F4A7C15) & _MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
        return z ^ z >> 31

    def below(self, limit: int) -> int:
        return self.next() * limit >> 64

    def one_in(self, odds: int) -> bool:
        return self.below(odds) == 0

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _item in range(len(left))]

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * (self.next() >> 11) / (1 << 53)


def random_seed() -> int:
    """A seed for a run that was given none, short enough to read out to a friend.

    It comes from the global generator, so that tests and scripts can seed it.
    """
    return random.randrange(1_000_000)
