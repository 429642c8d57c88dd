"""What opens over a network match: the shared pause, and the result."""

from collections.abc import Callable
from functools import partial

from resources import palette
from shared.app.game_ui import GameUI
from shared.app.pages.settings import SettingsScreen
from shared.app.rooms.dialogs import set_ready
from shared.desktop.actions import Action
from shared.draw.canvas import Canvas
from shared.net.guest import GuestRoom
from shared.net.host import HostRoom
from shared.net.match import Match
from shared.net.room import Room
from shared.party.seats import seat_name, seat_names
from shared.replay import Playback
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import Confirm, Dialog
from shared.ui.screen import Hint, Screen
from shared.world import Status

_LINE = 40  # px


class PauseDialog(Dialog):
    """The game waits on every machine until a person resumes. Leaving does not lift it."""

    open_to_phones = True
    animated = hushed = True
    joinable = False
    light_beneath = 0.6

    def __init__(self, ui: GameUI, room: Room, match: Match, leave: Callable[[], None]) -> None:
        super().__init__(ui.shell)
        self._ui, self._room, self._match, self._leave = ui, room, match, leave
        ui.shell.audio.play("ui/pause")
        room.set_pausing(True)

    def title(self) -> str:
        return _("Connection lost") if self._cut_off else _("Paused")

    def message(self) -> str:
        room = self._room
        if self._cut_off:
            return _(
                "The host cannot be reached, so the game may be going on, with a bot in your "
                "seat. It will pause as soon as you are back."
            )
        if not any(seat and seat.pausing and seat.member == room.member for seat in room.seats):
            return _("Telling the others...")
        if others := self._others():
            return _("Also paused by {names}").format(names=others)
        return _("The game waits for you on every computer.")

    def rows(self) -> list[Row]:
        room, run = self._room, self._match.run
        rows = [
            Row(_("Resume"), self.back),
            Row(_("How to play"), partial(self._ui.show_help, run.mode.variant_id(run.options))),
            Row(_("Settings"), lambda: self.shell.screens.push(SettingsScreen(self.shell))),
        ]
        if room.may_resume_everyone:
            others = bool(self._others())
            rows.append(Row(_("Resume for everyone"), room.resume_everyone, enabled=others))
        if isinstance(room, HostRoom):
            end = partial(self._ask, _("End the match"), _("Everyone goes back to the room."))
            rows.append(Row(_("End the match"), partial(end, room.stop_match)))
            message = _("It closes for everyone.")
        else:
            message = _("A bot takes your seat.")
        leave = partial(self._ask, _("Leave the room"), message, self._leave)
        return [*rows, Row(_("Leave the room"), leave)]

    def hints(self) -> list[Hint]:
        resume = Hint(_("Resume"), self.back, Action.PAUSE)
        return [*self.menu.hints(), resume, Hint("", self.back, Action.BACK, hidden=True)]

    def in_background(self, seconds: float) -> None:
        """The host may have resumed for everyone."""
        if self._match.finished or not self._room.pausing:
            self.shell.screens.remove(self)

    def on_update(self, seconds: float) -> None:
        self.in_background(seconds)

    def back(self) -> None:
        self._room.set_pausing(False)
        super().back()

    @property
    def _cut_off(self) -> bool:
        return isinstance(self._room, GuestRoom) and self._room.cut_off

    def _others(self) -> str:
        room = self._room
        return room.names_where(lambda seat: seat.pausing and seat.member != room.member)

    def _ask(self, what: str, message: str, do: Callable[[], object]) -> None:
        self.shell.screens.push(Confirm(self.shell, what, message, what, do))


class ResultDialog(Dialog):
    open_to_phones = True
    appears_by_itself = animated = True
    width = 600

    def __init__(self, ui: GameUI, room: Room, match: Match, beneath: Screen) -> None:
        super().__init__(ui.shell)
        self._ui, self._room, self._match, self._beneath = ui, room, match, beneath
        self._world = match.run.world
        self.picture_height = _LINE * len(self._world.seat_results()) + 16

    def title(self) -> str:
        world, run = self._world, self._match.run
        winners, variant = world.winners(), run.mode.variant(run.options)
        if world.status is Status.PLAYING:
            return _("The match is over")
        if not (variant and variant.competitive):
            return _("You win!") if world.status is Status.WON else _("Game over")
        if set(winners) & set(self._match.seats) and len(self._match.seats) == 1:
            return _("You win!")
        if len(winners) == 1:
            return _("{name} wins!").format(name=seat_names(run.seats)[winners[0]])
        return _("The match is over")

    def rows(self) -> list[Row]:
        watch = Row(_("Watch the replay"), self._watch, enabled=self._match.run.ticks > 0)
        if self._room.closed is not None:
            return [watch, Row(_("Leave"), self.back)]
        return [Row(_("Rematch"), self._rematch), watch, Row(_("Back to the room"), self.back)]

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        run, winners = self._match.run, self._world.winners()
        for seat, result in enumerate(self._world.seat_results()):
            line = Rect(box.left, box.top - (seat + 1) * _LINE, box.width, _LINE - 4)
            widgets.plate(canvas, line, palette.NIGHT)
            if seat in winners:
                canvas.picture("pages/trophy", (line.left + 32, line.centre[1]), 2)
            else:
                number = _("P{number}").format(number=seat + 1)
                canvas.label(number, (line.left + 32, line.centre[1]), palette.ASH)
            name = Rect(line.left + 68, line.bottom, 260, line.height)
            colour = palette.GOLD if seat in winners else palette.WHITE
            canvas.text(seat_name(run.seats[seat], seat), name, colour, shorten=True)
            score = Rect(name.right, line.bottom, line.right - name.right - 12, line.height)
            words = run.mode.score_text(run.options, result.score)
            canvas.text(words, score, palette.MIST, align="right", shorten=True)

    def back(self) -> None:
        self.shell.screens.remove(self._beneath)

    def _rematch(self) -> None:
        self.back()
        set_ready(self.shell, self._ui.navigator, self._room, True)

    def _watch(self) -> None:
        self._ui.navigator.watch(Playback(self._match.replay()))
