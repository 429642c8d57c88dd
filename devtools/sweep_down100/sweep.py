"""What every check is given: its seeds, and the processes to play them in."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeVar

from down100.mode import MODE
from shared.plain import Plain
from shared.world import Difficulty, Options

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Sweep:
    pool: Executor
    seeds: int | None
    """In place of each check's own number."""
    first_seed: int
    difficulties: Sequence[Difficulty]
    extras: Plain

    def games(
        self, seeds: int, difficulty: Difficulty, variant: str = "arcade", players: int = 1
    ) -> list[Options]:
        extras = MODE.with_variant(self.extras, variant)
        numbers = range(self.first_seed, self.first_seed + (self.seeds or seeds))
        return [Options(seed, players, difficulty, extras) for seed in numbers]

    def each(self, job: Callable[[U], T], games: Iterable[U]) -> list[T]:
        return list(self.pool.map(job, games))
