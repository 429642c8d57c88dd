"""What every world is: a function of its options and commands, stepped at a fixed rate."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum
from operator import index
from typing import Any, NamedTuple, Protocol

import msgspec

from shared.commands import Command
from shared.errors import BadValueError
from shared.plain import Plain, digest, to_plain
from shared.rules.overlay import Figure

TICK_RATE = 60  # ticks a second
TICK = 1 / TICK_RATE  # seconds
MAX_SEATS = 4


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
    players: int = 1
    difficulty: Difficulty = Difficulty.NORMAL
    extras: Plain = field(default_factory=dict)
    """The mode's own options. Each has a default, so an empty dict is a whole game."""

    def __post_init__(self) -> None:
        """Accepts numpy's numbers and a difficulty's name, and refuses bad values at once."""
        tidy = {
            "seed": _whole_number(self.seed, "seed"),
            "players": _whole_number(self.players, "players"),
            "difficulty": _difficulty(self.difficulty),
            "extras": _extras(self.extras),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        if not 1 <= self.players <= MAX_SEATS:
            raise BadValueError(f"`players` must be from 1 to {MAX_SEATS}, not {self.players}.")


def _whole_number(value: Any, name: str) -> int:
    try:
        return int(index(value))
    except TypeError:
        raise BadValueError(f"`{name}` must be a whole number, not {value!r}.") from None


def _difficulty(value: object) -> Difficulty:
    if isinstance(value, str) and value.lower() in tuple(Difficulty):
        return Difficulty(value.lower())
    raise BadValueError(f"`difficulty` must be one of {', '.join(Difficulty)}, not {value!r}.")


def _extras(value: object) -> Plain:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise BadValueError(f"`extras` must be a dict, not {value!r}.")
    try:
        plain: Plain = msgspec.to_builtins(dict(value), enc_hook=lambda numpy: numpy.tolist())
    except (AttributeError, TypeError, RecursionError):
        raise BadValueError("`extras` may hold only text, numbers, lists and dicts.") from None
    return plain


class SeatResult(NamedTuple):
    status: Status
    """A seat may be out while the world plays on."""
    score: int
    team: int


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that happened on this tick, for sound, effects and the HUD."""

    type: str
    x: float | None = None
    y: float | None = None
    seat: int | None = None
    id: int | None = None
    kind: str | None = None
    amount: int | None = None
    tick: int | None = None
    """The world's tick on which it happened. By it a view knows a repeat after a rollback."""


class World(ABC):
    """A game's state and rules. It has no clock, global random, file or sound."""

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

    @property
    def reached(self) -> int:
        """The stage, wave or round that play has got to, for lists of runs. 0 if there are none."""
        return 0

    def seat_results(self) -> list[SeatResult]:
        """A result for each seat, or none if this is no game. By default all are one team."""
        return [SeatResult(self.status, self.score, 0)] * self.options.players

    def winners(self) -> list[int]:
        """Empty until the end."""
        if self.status is Status.PLAYING:
            return []
        return [seat for seat, r in enumerate(self.seat_results()) if r.status is Status.WON]

    def save(self) -> Any:
        """The state, for `load`. It is trusted and never stored, so it may take any form."""
        return deepcopy(vars(self))

    def load(self, saved: Any) -> None:
        """Goes to a saved state in place. One may be loaded many times, into any such world."""
        vars(self).update(deepcopy(saved))

    def stamp_events(self) -> None:
        """Gives this tick's events their tick. A world calls it at the end of each step."""
        for event in self.events:
            msgspec.structs.force_setattr(event, "tick", self.tick)

    def packed_state(self) -> bytes:
        """`snapshot` as JSON with sorted keys. Wanted on every tick, so worth overriding."""
        return msgspec.json.encode(self.snapshot(), order="deterministic")

    def hash(self) -> str:
        return digest(self.snapshot())

    def summary(self) -> Plain:
        """The object that `bumpcade sim` prints."""
        return {"tick": self.tick, "hash": self.hash()} | self.summary_without_hash()

    def summary_without_hash(self) -> Plain:
        """The hash is most of the cost of a summary."""
        summary = {
            "tick": self.tick,
            "status": self.status.value,
            "events": [to_plain(msgspec.structs.replace(e, tick=None)) for e in self.events],
            **self.report(),
        }
        if results := self.seat_results():
            seats = [result._asdict() | {"status": result.status.value} for result in results]
            summary |= {"seats": seats, "winners": self.winners()}
        return summary


class Bot(Protocol):
    def think(self, observation: Any) -> Command:
        """Called once a tick. A new bot can join at any tick, as after a resume or a rewind."""
