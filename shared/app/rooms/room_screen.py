"""A room between matches. It also keeps the room served beneath whatever is on top of it."""

from functools import partial
from math import ceil

from resources import palette
from shared.app.game_ui import GameUI, game_ui_of
from shared.app.mode_ui import Navigator
from shared.app.rooms.cards import draw_seat
from shared.app.rooms.cup import RoomCup, RoomStandings
from shared.app.rooms.dialogs import KnockDialog, SeatsDialog, set_ready
from shared.app.rooms.match_dialogs import PauseDialog, ResultDialog
from shared.app.rooms.match_screen import MatchScreen
from shared.app.setup import SetupScreen, chosen_options
from shared.app.words import DIFFICULTY_NAMES
from shared.draw.canvas import SCREEN, Canvas
from shared.net.guest import GuestRoom, Standing
from shared.net.host import HostRoom
from shared.net.match import Match
from shared.net.room import Room
from shared.rules.geometry import Rect
from shared.storage.profile import Profile
from shared.text.crockford import grouped
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row, choice_row
from shared.ui.menu_screens import Confirm, MenuScreen, Message
from shared.ui.shell import Shell
from shared.world import Options

_CARD = Rect(40, 424, 288, 200)
_CARD_PITCH = 304  # px
_LIST = Rect(40, 52, 500, 360)
_GAME = Rect(552, 52, 304, 360)
_ASIDE = Rect(868, 52, 372, 360)
_PICTURE = Rect(_GAME.left + 16, _GAME.top - 192, 272, 176)
_NEW_CUP, _SAVED_CUP = "cup.new", "cup.saved"  # no mode's id has a dot
_WAITING = Rect.around(SCREEN.centre[0], 350, 760, 420)


class RoomScreen(MenuScreen):
    open_to_phones = True

    def __init__(self, shell: Shell, profile: Profile, navigator: Navigator, room: Room) -> None:
        super().__init__(shell)
        self._navigator, self.room = navigator, room
        self._match_screen: MatchScreen | None = None
        self._cup = RoomCup(shell, profile, navigator, room)
        self._drawn: object = None
        self._age = 0.0
        self._party = shell.devices.party
        self._names = self._party.names()
        room.machine.began = self._begin

    @property
    def _outside(self) -> bool:
        return isinstance(self.room, GuestRoom) and self.room.standing is not Standing.INSIDE

    @property
    def _ui(self) -> GameUI | None:
        return game_ui_of(self._navigator, self.room.choice[0]) if self.room.choice else None

    @property
    def _variant(self) -> str:
        return self.room.choice[0].variant_id(self.room.choice[1]) if self.room.choice else ""

    def title(self) -> str:
        if self._outside:
            return _("Join a room")
        if isinstance(self.room, HostRoom):
            return _("Your room")
        host = next((seat.name for seat in self.room.seats if seat and seat.member == 0), "")
        return _("{name}'s room").format(name=host) if host else _("A room")

    def subtitle(self) -> str:
        return _("On the internet") if self.room.reach.internet else _("On this network")

    def rows(self) -> list[Row]:
        room, ui = self.room, self._ui
        if self._outside:
            return []
        rows = [
            Row(_("The Cup's table"), self._cup.show_table)
            if room.cup
            else Row(_("Not ready after all") if room.ready else _("Ready!"), self._toggle_ready),
            Row(
                _("Players here"),
                self._navigator.party,
                str(len(self._names)),
                note=_("Several people can share this computer, on its keyboard and gamepads."),
            ),
            Row(_("Seats"), self._open_seats, note=_("Names, bots, and who may stay.")),
            Row(
                _("How to play"),
                partial(ui.show_help, self._variant) if ui else None,
                note=_("The rules, in pictures."),
                enabled=ui is not None,
            ),
        ]
        if isinstance(room, HostRoom):
            rows.insert(1, self._game_row(room))
            note = _("To paste into a message. Whoever has the code can come in.")
            rows.append(
                Row(_("Copy the code"), partial(self._copy, room.code), note=note, for_phones=False)
            )
        return [*rows, Row(_("Leave the room"), self.back)]

    def on_update(self, seconds: float) -> None:
        self.in_background(seconds)
        self._age += seconds
        if self.shell.screens.top is self:
            self._cup.show_news()

    def in_background(self, seconds: float) -> None:
        room, playing = self.room, self._match_screen
        room.update()
        self._follow_the_party()
        self._cup.store()
        if playing and playing not in self.shell.screens:
            playing = self._match_screen = None
        top = self.shell.screens.top
        at_leisure = top is self or isinstance(top, PauseDialog | ResultDialog | RoomStandings)
        if at_leisure and isinstance(room, HostRoom) and room.door.knocking:
            self.shell.screens.push(KnockDialog(self.shell, room, room.door.knocking[0]))
        dots = self._outside and int(3 * self._age)
        waiting = (room.ready, room.playing, room.obstacle)
        state = (room.seats, room.choice, waiting, room.transport.addresses, dots)
        if state != self._drawn:
            self._drawn = state
            self.shell.redraw()
        cut_short = playing is not None and not (playing.match.finished or room.in_match)
        if room.closed and (cut_short or not playing):
            kept = "\n" + _("The replay has been kept.") if cut_short else ""
            self.shell.screens.remove(self)
            self.shell.screens.push(RoomMessage(self.shell, _("Play together"), room.closed + kept))
        elif cut_short:
            self.shell.screens.pop_to(self)
            self.shell.notify(_("The match went on without you. The replay has been kept."))

    def back(self) -> None:
        room = self.room
        if self.shell.devices.phone_pressing:
            self.shell.refuse_phone()
            return
        if self._outside or not any(s and s.member not in (None, room.member) for s in room.seats):
            super().back()
            return
        message = _("It closes for everyone.") if isinstance(room, HostRoom) else ""
        self.shell.screens.push(
            Confirm(self.shell, _("Leave the room?"), message, _("Leave"), super().back)
        )

    def closed(self) -> None:
        self._party.room_seats = None
        self.room.leave()

    def draw(self, canvas: Canvas) -> None:
        room = self.room
        widgets.page(canvas, self.title(), self.subtitle())
        if isinstance(room, GuestRoom) and self._outside:
            self._draw_waiting(canvas, room)
            return
        for number, seat in enumerate(room.seats):
            card = _CARD.moved(number * _CARD_PITCH, 0)
            draw_seat(canvas, card, number, seat, bool(seat and seat.member == room.member))
            canvas.hotspot(card, partial(self._open_seats, number))
        widgets.panel(canvas, _LIST)
        self.menu.draw(canvas, _LIST.inset(12, 16))
        self._draw_game(canvas)
        widgets.panel(canvas, _ASIDE, palette.NIGHT)
        words = _ASIDE.inset(16)
        head = Rect(words.left, words.top - 132, words.width, 132)
        if isinstance(room, HostRoom):
            self._draw_code(canvas, room, head)
        else:
            canvas.picture(f"rooms/{'internet' if room.reach.internet else 'lan'}", head.centre, 3)
        words = Rect(words.left, words.bottom, words.width, words.height - 148)
        row = self.menu.focused
        widgets.note(canvas, (row and row.note) or self._status(), words)

    def _status(self) -> str:
        room = self.room
        if room.playing:
            return _("A match is under way. You can play in the next.")
        if room.obstacle:
            return room.obstacle
        if not room.ready:
            return _("The match starts when everyone is ready.")
        return room.waiting_line()

    def _draw_code(self, canvas: Canvas, room: HostRoom, box: Rect) -> None:
        canvas.text(_("The room's code"), Rect(box.left, box.top - 28, box.width, 28), palette.ASH)
        plate = Rect(box.left, box.bottom + 36, box.width, 64)
        widgets.panel(canvas, plate, palette.NAVY, palette.SKY)
        canvas.text(grouped(room.code), plate, palette.CREAM, 4, align="centre")
        canvas.hotspot(plate, partial(self._copy, room.code))
        address = " ".join(room.transport.addresses[:1])
        line = Rect(box.left, box.bottom, box.width, 32)
        canvas.text(address, line, palette.ASH, align="centre", shorten=True)

    def _draw_game(self, canvas: Canvas) -> None:
        widgets.panel(canvas, _GAME)
        if not (self.room.choice and (ui := self._ui)):
            canvas.text("?", _GAME, palette.SLATE, 10, align="centre")
            return
        mode, options = self.room.choice
        canvas.rect(_PICTURE, palette.INK)
        with canvas.zoomed((0, 0), 1, clip=_PICTURE):
            ui.draw_variant(canvas, self._variant, _PICTURE)
        variant = mode.variant(options)
        title, subtitle = _(mode.title), _(variant.title) if variant else ""
        if self.room.cup:
            title, subtitle = _("The Cup"), title
        lines = (
            (title, palette.GOLD, 3),
            (subtitle, palette.WHITE, 2),
            (_(DIFFICULTY_NAMES[options.difficulty]), palette.MIST, 2),
            (mode.describe_setting(options), palette.MIST, 2),
        )
        for place, (text, colour, size) in enumerate(lines):
            line = Rect(_PICTURE.left, _PICTURE.bottom - 46 - 34 * place, _PICTURE.width, 34)
            canvas.text(text, line, colour, size, align="centre", shorten=True)

    def _draw_waiting(self, canvas: Canvas, room: GuestRoom) -> None:
        widgets.panel(canvas, _WAITING)
        knocking = room.standing is Standing.KNOCKING
        picture = "door" if knocking else "internet" if room.reach.internet else "lan"
        canvas.picture(f"rooms/{picture}", (_WAITING.centre[0], _WAITING.top - 140), 6)
        if knocking:
            words = _("Waiting for the host to let you in")
        elif room.standing is Standing.RETURNING:
            words = _("Reconnecting ({seconds} s)").format(seconds=ceil(room.seconds_left))
        else:
            words = _("Looking for the room")
        line = Rect(_WAITING.left, _WAITING.bottom + 84, _WAITING.width, 48)
        canvas.text(words, line, palette.WHITE, 3, align="centre")
        for dot in range(3):
            lit = dot == int(3 * self._age) % 3
            place = Rect.around(line.centre[0] + 28 * (dot - 1), line.bottom - 32, 12, 12)
            widgets.plate(canvas, place, palette.GOLD if lit else palette.SLATE)

    def _game_row(self, room: HostRoom) -> Row:
        modes = room.machine.modes
        current = room.choice[0].id if room.choice else ""

        if room.cup:
            current = _SAVED_CUP if room.cup.rounds else _NEW_CUP

        def switch(name: str) -> None:
            if name in modes:
                room.choose(modes[name], chosen_options(self._ui_of(name), self._players()))
            else:
                self._cup.choose(saved=name == _SAVED_CUP)

        def choose(options: Options) -> None:
            room.choose(modes[current], options)
            self.shell.screens.pop_to(self)

        def set_up() -> None:
            self.shell.screens.push(SetupScreen(self._ui_of(current), choose, self._players()))

        titles = {name: _(mode.title) for name, mode in modes.items()}
        titles[_NEW_CUP] = _("The Cup")
        if (room.cup and room.cup.rounds) or self._cup.can_go_on:
            titles[_SAVED_CUP] = _("The saved Cup")
        row = choice_row(_("Game"), titles, current, switch)
        if room.cup:
            return row
        note = _("Select to choose the way to play, the stage and the difficulty.")
        return Row(row.label, set_up, row.value, row.change, note)

    def _ui_of(self, name: str) -> GameUI:
        return game_ui_of(self._navigator, self.room.machine.modes[name])

    def _players(self) -> int:
        return max(2, sum(1 for seat in self.room.seats if seat))

    def _follow_the_party(self) -> None:
        """The room seats whoever is in the party, as far as it has room."""
        room, names = self.room, self._party.names()
        own = [n for n, seat in enumerate(room.seats) if seat and seat.member == room.member]
        self._party.room_seats = own
        if names != self._names and not (room.playing or self._outside):
            self._names = names
            room.set_ready(False)
            room.set_names(names)

    def _toggle_ready(self) -> None:
        set_ready(self.shell, self._navigator, self.room, not self.room.ready)

    def _open_seats(self, focus: int = 0) -> None:
        self.shell.screens.push(SeatsDialog(self.shell, self.room, focus))

    def _copy(self, code: str) -> None:
        self.shell.window.set_clipboard_text(grouped(code))
        self.shell.notify(_("The code has been copied."))

    def _begin(self, match: Match) -> None:
        self.shell.screens.pop_to(self)
        self.menu.index = 0
        ui = game_ui_of(self._navigator, match.run.mode)
        self._match_screen = MatchScreen(ui, self.room, match, self._leave_now)
        self.shell.screens.push(self._match_screen)

    def _leave_now(self) -> None:
        self.shell.screens.remove(self)


class RoomMessage(Message):
    appears_by_itself = True
