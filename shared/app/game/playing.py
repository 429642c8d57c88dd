"""What live play is both at home and in a room: the field, the aids and the list of keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from shared.app.game.slow_motion import SlowMotion
from shared.commands import Command, Direction
from shared.desktop.actions import Action, Pointer, Press
from shared.draw import typeset
from shared.text.i18n import _
from shared.ui.clock import TickClock
from shared.ui.field import FieldView
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from shared.ui.widgets import Control, key_caps_width
from shared.world import TICK_RATE, World

_DEAD_ZONE = 4  # field px on each side of the mouse; a hero's stride is under it

KEYS_SHOWN_FOR = 6 * TICK_RATE  # ticks of play; after that, only in the pause
_KEYS_LIFE = 30  # ticks of play for which the list is kept, unless another device is used
_PANEL_WIDTH = 220  # px, as `Hud.controls` promises
_OTHER_LINES = 2  # Pause and X-ray


class PlayScreen(Screen):
    open_to_phones = animated = True
    hint_bar = False

    def __init__(
        self,
        shell: Shell,
        world: World,
        make_field: Callable[[Shell, World], FieldView[Any]],
        auto_fire: Callable[[Any, Command], bool],
    ) -> None:
        super().__init__(shell)
        self.field, self.slow_motion = make_field(shell, world), SlowMotion(shell, make_field)
        self._auto_fire, self._clock = auto_fire, TickClock()
        self._played = 0  # ticks on this screen
        self._keys: list[Control] = []
        self._keys_version: object = None
        self._mouse_x: float | None = None
        """In screen px. None until the mouse moves, and again once a key has steered."""
        self._auto_fired = False
        """Auto-fire has fired, which is help that marks a record."""
        shell.devices.party.begin_game()

    def pause_or_skip(self) -> None:
        """Pauses, or goes on to the result if there is nothing to resume."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        return [Hint(_("Pause"), self.pause_or_skip, Action.PAUSE)]

    def press(self, press: Press) -> bool:
        return self.slow_motion.press(press) or super().press(press)

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "down":
            self.pause_or_skip()
        elif pointer.kind == "move":
            self._mouse_x = pointer.at[0]

    def _aided(self, world: World, people: Sequence[int], commands: list[Command]) -> list[Command]:
        """Aids only change commands, so a replay needs none. The mouse steers the first person."""
        if self.shell.settings.mouse_steering and people:
            commands[0] = self._steered(commands[0], people[0])
        if self.shell.settings.auto_fire:
            for place, seat in enumerate(people):
                command = commands[place]
                if not command.fire and self._auto_fire(world.observe(seat), command):
                    commands[place], self._auto_fired = replace(command, fire=True), True
        return commands

    def _steered(self, command: Command, seat: int) -> Command:
        if command.heading:
            self._mouse_x = None
        x = self.field.seat_x(seat)
        if self._mouse_x is None or x is None:
            return command
        gap = (self._mouse_x - self.field.box.left) / self.field.zoom - x
        if abs(gap) <= _DEAD_ZONE:
            return command
        return Command(Direction.RIGHT if gap > 0 else Direction.LEFT, command.fire)

    def _controls(self) -> list[Control]:
        raise NotImplementedError

    def _recent_controls(self, running: bool) -> list[Control]:
        version = running and (self._played // _KEYS_LIFE, self.shell.devices.last_source)
        if not version or version != self._keys_version:
            self._keys, self._keys_version = self._controls(), version
        return self._keys

    def _key_lines(
        self, seats: Sequence[int], groups: Sequence[Control], *, numbered: bool
    ) -> list[Control]:
        """Lists each person's keys, on one line each if the side panel is too short."""
        room = self.field.control_lines - _OTHER_LINES
        crowded = len(groups) > 1 and len(seats) * len(groups) > room
        named = _("P{number} {action}") if numbered else "{action}"
        lines: list[Control] = []
        for place, seat in enumerate(seats):
            number = self.shell.devices.party.colours[seat] + 1
            own = [
                (caps, named.format(number=number, action=does))
                for caps, does in self.shell.prompts.controls(groups, place, len(seats))
            ]
            lines += [_in_one_line(own, number)] if crowded else own
        return lines


def _in_one_line(lines: Sequence[Control], number: int) -> Control:
    """Joins a player's keys on one line, or keeps the first line if they do not fit."""
    caps, whose = [cap for caps, _label in lines for cap in caps], _("P{number}")
    whose = whose.format(number=number)
    fits = typeset.width(whose) + key_caps_width(caps) <= _PANEL_WIDTH
    return (caps, whose) if fits else lines[0]
