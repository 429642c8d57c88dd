"""Help with the controls. It only changes commands, so a replay needs none of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from shared.commands import Command, Direction
from shared.storage.settings import Settings
from shared.ui.field import FieldView
from shared.world import World

_DEAD_ZONE = 4  # field px on each side of the mouse; a hero's stride is under it


class Aids:
    def __init__(
        self, settings: Settings, field: FieldView[Any], auto_fire: Callable[[Any, Command], bool]
    ) -> None:
        self._settings, self._field, self._auto_fire = settings, field, auto_fire
        self.mouse_x: float | None = None
        """The mouse's x in screen px. None until it moves, and again once a key has steered."""
        self.fired = False
        """Auto-fire has fired, which is help that marks a record."""

    def apply(self, world: World, people: Sequence[int], commands: list[Command]) -> list[Command]:
        """There is a command for each of the `people`. The mouse steers the first."""
        if self._settings.mouse_steering and people:
            commands[0] = self._steered(commands[0], people[0])
        if self._settings.auto_fire:
            for place, seat in enumerate(people):
                command = commands[place]
                if not command.fire and self._auto_fire(world.observe(seat), command):
                    commands[place], self.fired = replace(command, fire=True), True
        return commands

    def _steered(self, command: Command, seat: int) -> Command:
        if command.heading:
            self.mouse_x = None
        x = self._field.seat_x(seat)
        if self.mouse_x is None or x is None:
            return command
        gap = (self.mouse_x - self._field.box.left) / self._field.zoom - x
        if abs(gap) <= _DEAD_ZONE:
            return command
        return Command(Direction.RIGHT if gap > 0 else Direction.LEFT, command.fire)
