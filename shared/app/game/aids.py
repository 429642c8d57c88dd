"""Help with the controls. It only changes commands, so a replay needs none of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from shared.commands import Command, Direction
from shared.run import Run
from shared.storage.settings import Settings
from shared.ui.field import FieldView

_DEAD_ZONE = 4  # field px on each side of the mouse; a hero's stride is under it


class Aids:
    def __init__(
        self, settings: Settings, field: FieldView[Any], auto_fire: Callable[[Any], bool]
    ) -> None:
        self._settings, self._field, self._auto_fire = settings, field, auto_fire
        self.mouse_x: float | None = None
        """In screen px. None until the mouse moves, and again once a key has steered."""

    def apply(self, run: Run, commands: list[Command]) -> list[Command]:
        """`commands` are the people's, in seat order. The mouse steers the first of them."""
        people = [seat for seat in range(run.options.players) if seat not in run.bots]
        if self._settings.mouse_steering and people:
            commands[0] = self._steered(commands[0], people[0])
        if self._settings.auto_fire:
            for place, seat in enumerate(people):
                if not commands[place].fire and self._auto_fire(run.world.observe(seat)):
                    commands[place], run.assisted = replace(commands[place], fire=True), True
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
