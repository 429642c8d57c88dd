"""A network match on screen. The room beneath runs it; this draws it and takes presses."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path

from resources import palette
from shared.app.game.playing import KEYS_SHOWN_FOR, PlayScreen
from shared.app.game_ui import GameUI
from shared.app.rooms.keeping import MatchKeeper
from shared.app.rooms.match_dialogs import PauseDialog, ResultDialog
from shared.commands import IDLE, Command
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.net.guest import GuestRoom, Standing
from shared.net.host import HostRoom
from shared.net.match import Match
from shared.net.messages import Help
from shared.net.room import Room
from shared.replay import SUFFIX, write_replay
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import Status

_BEATS_A_SECOND = 1.5  # of the count
_EXPLAINING = 4.0  # seconds for which a slow game's notice covers the field; then the badge says it


class MatchScreen(PlayScreen):
    def __init__(self, ui: GameUI, room: Room, match: Match, leave: Callable[[], None]) -> None:
        super().__init__(ui.shell, match.timeline.world, ui.field, ui.auto_fire)
        self._ui, self._room, self.match, self._leave = ui, room, match, leave
        self._linger = ui.linger
        self._beat = 0
        self._slow_for = 0.0
        self._keeper = MatchKeeper(ui, match)
        match.hands = self._hands
        match.confirmed.append(lambda: self.slow_motion.notice(match.run))
        match.watch(self.field)

    def interrupt(self) -> None:
        """Switching windows pauses nobody, but a lost controller does."""
        if any(member.away for member in self.shell.devices.party.people):
            self.pause_or_skip()

    def on_update(self, seconds: float) -> None:
        self.in_background(seconds)
        match, room = self.match, self._room
        self.slow_motion.update(seconds)
        # A match that was stopped has no ending to show.
        ended = self.field.finished or match.run.world.status is Status.PLAYING
        if match.finished and self._linger <= 0 and ended and not self.slow_motion.busy:
            self._show_result()
        elif isinstance(room, HostRoom) and room.door.knocking:
            self.shell.notify(_("Someone is knocking. Pause to answer."))

    def in_background(self, seconds: float) -> None:
        match, room = self.match, self._room
        self.field.people = match.seats
        self._slow_for += seconds * match.slow
        self.music = None if match.end else self._ui.music_of(match.run.world)
        if match.finished:
            self._keeper.settle()
        if match.end:
            for _tick in range(self._clock.ticks(seconds)):
                self._linger -= match.finished
                self.field.animate()
        elif isinstance(room, HostRoom) and self._is_decided_early():
            room.stop_match()
        if match.wait != 0:
            self.shell.audio.stop_loops()
        beat = ceil((match.wait or 0) * _BEATS_A_SECOND)
        if beat != self._beat and match.wait is not None:
            self.shell.audio.play("ui/tick" if beat else "ui/confirm")
        self._beat = beat

    def _is_decided_early(self) -> bool:
        """A Cup needs every seat's place, so its bots play on."""
        match = self.match
        return not (match.game.in_cup or match.timeline.over) and self._ui.is_over(match.run)

    def closed(self) -> None:
        self.shell.devices.party.end_game()
        if isinstance(self._room, HostRoom) and self._room.match is self.match:
            self._room.stop_match()
        self._keeper.settle()

    def rescue(self, log: Path) -> None:
        write_replay(log.with_suffix(SUFFIX), self.match.replay())

    def draw(self, canvas: Canvas) -> None:
        match = self.match
        link = _("Slow · {ping} ms") if match.slow else _("Online · {ping} ms")
        badge = link.format(ping=round(1000 * self._room.ping))
        if isinstance(self._room, GuestRoom) and self._room.cut_off and not match.finished:
            badge = _("Connection lost")
        world = match.timeline.world
        on_top = self.shell.screens.top is self
        playing = world.tick > 0 and world.status is Status.PLAYING and not match.finished
        running = on_top and playing
        hud = Hud(match.run.seats, None, self._recent_controls(running), badge)
        if self.slow_motion.showing and on_top:
            self.slow_motion.draw(canvas, hud)
            return
        if running:
            hud = replace(hud, version=badge)
        self.field.draw(canvas, match.blend, hud)
        if not on_top:  # a plate would stick out from beneath a dialog
            return
        box = self.field.box
        if notice := self._notice():
            _draw_plate(canvas, notice, box.centre[0], box.top - 96, box.width - 32)
        elif self._beat and match.seats:
            plate = Rect.around(box.centre[0], box.centre[1] + 60, 120, 120)
            widgets.panel(canvas, plate, palette.NAVY, palette.SKY)
            canvas.text(str(self._beat), plate, palette.CREAM, 10, align="centre")
            seats = " ".join(_("P{number}").format(number=seat + 1) for seat in match.seats)
            you = _("You are {seats}").format(seats=seats)
            _draw_plate(canvas, you, box.centre[0], plate.bottom - 12, box.width - 32)

    def _hands(self, match: Match, _tick: int) -> Sequence[Command]:
        self._played += 1
        commands = self.shell.devices.commands(len(match.seats))
        if self.shell.screens.top is not self:
            return [IDLE] * len(match.seats)
        commands = self._aided(match.timeline.world, match.seats, commands)
        match.note_help(Help(assisted=self._auto_fired))
        return commands

    def _notice(self) -> str:
        match, room = self.match, self._room
        if isinstance(room, GuestRoom) and not match.finished:
            if room.standing is Standing.RETURNING:
                message = _("Connection lost. Trying to get back in ({seconds} s)...")
                return message.format(seconds=ceil(room.seconds_left))
            if room.host_is_silent:
                return _("Waiting for {names}...").format(names=_("the host"))
            if not match.seats:
                return _("Catching up...")
        if match.end:
            return _("The next stage is coming...") if match.end.onward else ""
        if names := room.names_where(lambda seat: seat.silent):
            return _("Waiting for {names}...").format(names=names)
        if names := room.names_where(lambda seat: seat.pausing):
            return _("Paused by {names}").format(names=names)
        if names := _(", ").join(room.left_paused_by):
            message = _("{names} paused, and then went. Anyone can resume from the pause menu.")
            return message.format(names=names)
        explaining = match.slow and self._slow_for < _EXPLAINING
        return _("A slow connection or computer is slowing the game.") if explaining else ""

    def _controls(self) -> list[widgets.Control]:
        match = self.match
        if self._played >= KEYS_SHOWN_FOR and not isinstance(self.shell.screens.top, PauseDialog):
            return []
        groups = self._ui.seat_controls(match.run.mode.variant_id(match.run.options))
        lines = self._key_lines(match.seats, groups, numbered=True)
        lines += [(self.caps(hint), hint.label) for hint in self.hints()]
        return lines[: self.field.control_lines]

    def pause_or_skip(self) -> None:
        if self.match.finished:
            self._show_result()
        else:
            self.shell.screens.push(PauseDialog(self._ui, self._room, self.match, self._leave))

    def _show_result(self) -> None:
        if self.match.game.in_cup and self._room.closed is None:
            self.shell.screens.remove(self)  # The room shows the table.
        else:
            self.shell.screens.push(ResultDialog(self._ui, self._room, self.match, self))


def _draw_plate(canvas: Canvas, text: str, middle: float, top: float, widest: float) -> None:
    lines = typeset.wrap(text, widest - 40)
    width, height = max(map(typeset.width, lines)) + 48, typeset.height(len(lines)) + 28
    plate = Rect(middle - width // 2, top - height, width, height)
    widgets.panel(canvas, plate, palette.NAVY, palette.SKY)
    canvas.text(text, plate.inset(20, 0), palette.WHITE, align="centre")
