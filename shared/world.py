"""What every world is: a function of its options and commands, stepped at a fixed rate."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Protocol

import msgspec

from shared.commands import Command
from shared.overlay import Figure
from shared.plain import Plain, digest, to_plain

TICK_RATE = 60  # ticks a second
TICK = 1 / TICK_RATE  # seconds


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    DONE = "done"


@dataclass(frozen=True)
class Options:
    """Everything that is decided before the first tick."""

    seed: int = 0
    players: Annotated[int, msgspec.Meta(ge=1, le=2)] = 1
    difficulty: Difficulty = Difficulty.NORMAL
    extras: Plain = field(default_factory=dict)
    """The mode's own options. Each has a default, so an empty dict is a whole game."""


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that happened on this tick, for sound, effects and the HUD."""

    type: str
    x: float | None = None
    y: float | None = None
    seat: int | None = None
    id: int | None = None
    kind: str | None = None
    amount: int | None = None


class World(ABC):
    """It has no clock, global random, file or sound."""

    options: Options
    tick: int
    status: Status
    events: list[Event]

    @abstractmethod
    def step(self, commands: Sequence[Command]) -> None:
        """Runs one tick, with one command for each seat."""

    @abstractmethod
    def snapshot(self) -> Plain:
        """The whole state, sharing nothing with it. `Mode.restore` continues it identically."""

    @abstractmethod
    def report(self) -> Plain:
        """This mode's fields in the output of `bumpcade sim`."""

    def observe(self, seat: int) -> Any:
        """What the player in `seat` could see: all that a bot is given."""
        return self.report()

    def overlay(self) -> list[Figure]:
        """What the X-ray draws, in field pixels. Asking changes nothing."""
        return []

    @property
    def score(self) -> int:
        """What the records rank a run by; higher is better."""
        return 0

    def hash(self) -> str:
        return digest(self.snapshot())

    def summary(self) -> Plain:
        """The object that `bumpcade sim` prints."""
        return {
            "tick": self.tick,
            "hash": self.hash(),
            "status": self.status.value,
            "events": [to_plain(event) for event in self.events],
            **self.report(),
        }


class Bot(Protocol):
    def think(self, observation: Any) -> Command:
        """Called once a tick. A new bot can join at any tick, as after a resume or a rewind."""
