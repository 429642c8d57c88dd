"""What makes a game a learning task: its actions, what an agent sees, and what it earns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from shared.commands import Command
from shared.mode import Mode
from shared.plain import Plain
from shared.world import Event

Pixels = NDArray[np.uint8]


class Task(ABC):
    """It reads only `world.observe`, so an agent knows no more than a player."""

    mode: Mode
    ticks_a_step: int
    actions: Sequence[Command]
    picture_size: tuple[int, int]
    """Across and up, in field pixels."""

    @abstractmethod
    def __init__(self, competitive: bool) -> None: ...

    @staticmethod
    @abstractmethod
    def stage_extras(stage: Any) -> Plain:
        """The extras that the argument `stage` stands for."""

    @abstractmethod
    def space(self) -> spaces.Space[Any]: ...

    @abstractmethod
    def encode(self, seen: Any) -> Any:
        """An observation, as a member of `space`."""

    @abstractmethod
    def paint(self, seen: Any) -> Pixels:
        """Flat shapes, so that a new edition of the art changes no version of an environment."""

    @abstractmethod
    def reward(self, event: Event, seat: int, world: Any) -> float: ...

    @abstractmethod
    def facts(self, world: Any, seat: int) -> Plain:
        """For `info`."""

    def action_of(self, command: Command) -> int:
        """The action that does what one of our bots' commands does."""
        plain = Command(command.heading, command.fire)
        return self.actions.index(plain if plain in self.actions else Command(command.heading))
