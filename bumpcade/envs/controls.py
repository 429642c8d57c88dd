"""How a policy meets a game. An environment and a seated policy share it, so they act alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces

from bumpcade.envs.layout import LIMIT
from bumpcade.envs.tasks import TASKS
from shared.commands import IDLE, Command
from shared.errors import BadValueError


@dataclass(frozen=True)
class Controls:
    mode: str
    obs_type: str
    frameskip: int
    stickiness: float
    """The chance, on each tick, that the last tick's command is given in place of the new one."""

    def __post_init__(self) -> None:
        require_one_of("mode", self.mode, TASKS)
        require_one_of("obs_type", self.obs_type, ("state", "pixels"))
        require_count("frameskip", self.frameskip)
        if not (isinstance(self.stickiness, Real) and 0 <= self.stickiness <= 1):
            raise BadValueError(
                f"`repeat_action_probability` must be from 0 to 1, not {self.stickiness!r}."
            )

    def space(self) -> spaces.Box:
        task = TASKS[self.mode]
        if self.obs_type == "pixels":
            return spaces.Box(0, 255, task.picture_shape, np.uint8)
        return spaces.Box(-LIMIT, LIMIT, (task.layout.length,), np.float32)

    def observe(self, seen: Any) -> Any:
        task = TASKS[self.mode]
        return task.paint(seen) if self.obs_type == "pixels" else task.encode(seen)


class StickyKeys:
    """One seat's. The game's seed decides when they stick, and nothing is drawn from the game."""

    def __init__(self, stickiness: float, seed: int, seat: int) -> None:
        self._stickiness, self._dice, self._held = stickiness, Random(f"{seed}/{seat}"), IDLE

    def press(self, wanted: Command) -> Command:
        """Call it once a tick."""
        if self._dice.random() >= self._stickiness:
            self._held = wanted
        return self._held


def command_of(action: Any, actions: Sequence[Command], whose: str = "An action") -> Command:
    try:
        number = index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(actions):
        last = len(actions) - 1
        raise BadValueError(f"{whose} must be a whole number from 0 to {last}, not {action!r}.")
    return actions[number]


def meaning_of(command: Command) -> str:
    """As ALE names it."""
    return (command.heading or "").upper() + "FIRE" * command.fire or "NOOP"


def require_one_of(name: str, value: object, allowed: Iterable[object]) -> None:
    if value not in (choices := tuple(allowed)):
        known = ", ".join(str(each) for each in choices)
        raise BadValueError(f"`{name}` must be one of {known}, not {value!r}.")


def require_count(name: str, value: Any, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
        raise BadValueError(f"`{name}` must be a whole number from {least} up, not {value!r}.")
