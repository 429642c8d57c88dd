"""The way into a room: host or join. Nothing is sent or heard until one is chosen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from resources import palette, sheets
from shared.app.game_ui import game_ui_of
from shared.app.mode_ui import Navigator
from shared.app.party.joining import describe
from shared.app.rooms.room_screen import RoomScreen
from shared.app.setup import chosen_options
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.net.codes import read_code
from shared.net.guest import GuestRoom
from shared.net.host import HostRoom, House
from shared.net.room import Machine, Room
from shared.net.sockets import RealNetwork
from shared.net.transport import (
    Listing,
    Network,
    Reach,
    internet_notice,
    read_relay,
    split_address,
    with_own_relay,
)
from shared.party.seats import Seat
from shared.rules.geometry import Rect
from shared.storage.profile import Profile
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import Confirm, MenuScreen, Message
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen
from shared.world import Options

_LONGEST_CODE, _LONGEST_ADDRESS = 200, 120  # letters; a code may be pasted in its sentence
_STAGE = Rect(40, 324, 1200, 300)
_LIST = Rect(40, 56, 620, 256)
_NOTE = Rect(672, 56, 568, 256)
_ZOOM = 7


@dataclass
class Lobby:
    """Opens a room or joins one, for the screens here and for the `host` and `join` commands."""

    shell: Shell
    profile: Profile
    navigator: Navigator
    network: Network

    def host(
        self,
        reach: Reach,
        game: tuple[Mode, Options] | None = None,
        bots: Mapping[int, Seat] | None = None,
    ) -> None:
        seats = self.shell.devices.party.seats()
        own_bots = {number: seat for number, seat in enumerate(seats[1:], 1) if seat.bot}

        def open_room(machine: Machine, reach: Reach) -> Room:
            room = HostRoom(machine, reach, House(), bots or own_bots)
            first = next(iter(machine.modes.values()))
            room.choose(*game or (first, chosen_options(game_ui_of(self.navigator, first), 2)))
            return room

        self._enter(reach, open_room)

    def join(self, room: str | Listing, reach: Reach) -> None:
        self._enter(reach, lambda machine, reach: GuestRoom(machine, room, reach))

    def _enter(self, reach: Reach, make: Callable[[Machine, Reach], Room]) -> None:
        """Internet play starts only once the player has agreed to what it does."""
        shell = self.shell
        try:
            reach = with_own_relay(reach, shell.settings.relay)
        except BumpcadeError as problem:
            shell.screens.push(Message(shell, _("Your own relay"), str(problem)))
            return

        def enter() -> None:
            machine = Machine(self.network, shell.devices.party.names(), notify=shell.notify)
            machine.keep_files_in(self.profile.folders)
            try:
                room = make(machine, reach)
                shell.screens.push(RoomScreen(shell, self.profile, self.navigator, room))
            except BumpcadeError as problem:
                shell.screens.push(Message(shell, _("Play together"), str(problem)))

        if reach.internet:
            title, notice = _("Play over the internet?"), internet_notice(reach)
            question = Confirm(shell, title, notice, _("Go online"), enter)
            question.width = Message.width
            shell.screens.push(question)
        else:
            enter()


def open_rooms(
    shell: Shell, profile: Profile, navigator: Navigator, network: Network | None = None
) -> None:
    try:
        lobby = Lobby(shell, profile, navigator, network or RealNetwork())
    except BumpcadeError as problem:
        shell.screens.push(Message(shell, _("Play together"), str(problem)))
    else:
        shell.screens.push(HostOrJoinScreen(lobby))


class LobbyScreen(MenuScreen):
    """Its rows each have a picture, beside their note."""

    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby.shell)
        self.lobby = lobby

    def entries(self) -> list[tuple[str, Row]]:
        raise NotImplementedError

    def rows(self) -> list[Row]:
        return [row for _picture, row in self.entries()]

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, self.title(), self.subtitle())
        widgets.panel(canvas, _LIST)
        self.menu.draw(canvas, _LIST.inset(16))
        picture, _row = self.entries()[self.menu.index]
        widgets.panel(canvas, _STAGE, palette.NAVY, palette.BLUE)
        floor = Rect(_STAGE.left + 2, _STAGE.bottom + 2, _STAGE.width - 4, 44)
        canvas.rect(floor, palette.DUSK)
        canvas.rect(Rect(floor.left, floor.top, floor.width, 4), palette.SLATE)
        height = _ZOOM * sheets.picture(f"rooms/{picture}").height
        canvas.picture(f"rooms/{picture}", (_STAGE.centre[0], floor.top - 28 + height / 2), _ZOOM)
        widgets.panel(canvas, _NOTE, palette.NIGHT)
        self.draw_aside(canvas, _NOTE.inset(20))

    def ask(self, title: str, text: str, longest: int, use: Callable[[str], object]) -> None:
        """Asks again, with the text as it was typed, for as long as `use` refuses it."""

        def check(typed: str) -> None:
            try:
                use(typed)
            except BumpcadeError as problem:
                self.ask(title, typed, longest, use)
                self.shell.audio.play("ui/error")
                self.shell.notify(str(problem))

        self.shell.screens.push(TextEntryScreen(self.shell, title, text, check, longest))


class HostOrJoinScreen(LobbyScreen):
    def title(self) -> str:
        return _("Play with other computers")

    def subtitle(self) -> str:
        return describe(self.shell.devices.party)

    def entries(self) -> list[tuple[str, Row]]:
        lobby, settings = self.lobby, self.shell.settings
        near = Row(
            _("Host on this network"),
            partial(lobby.host, Reach()),
            note=_("Friends on the same Wi-Fi or cable see your room listed. No server is used."),
        )
        far = Row(
            _("Host on the internet"),
            partial(lobby.host, Reach(public=True)),
            note=_("You get a short code to give to friends anywhere."),
        )
        join = Row(
            _("Join a room"),
            lambda: self.shell.screens.push(JoinScreen(lobby)),
            note=_("Pick a room on this network, or type the code that its host gave you."),
        )
        relay = Row(
            _("Your own relay"),
            lambda: self.ask(_("Your own relay"), settings.relay, _LONGEST_ADDRESS, self._relay),
            settings.relay or _("None"),
            note=_(
                "The address of an iroh relay to use for internet play, in place of the public "
                "ones. Everyone in the room must name the same."
            ),
        )
        return [("lan", near), ("internet", far), ("door", join), ("relay", relay)]

    def _relay(self, url: str) -> None:
        self.shell.settings.relay = url and read_relay(url)
        self.shell.settings.save()


class JoinScreen(LobbyScreen):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self._browser = lobby.network.browse()
        self._rooms: list[Listing] = []
        self._code = self._address = ""

    def title(self) -> str:
        return _("Join a room")

    def entries(self) -> list[tuple[str, Row]]:
        listed = [
            Row(
                _("{name}'s room").format(name=room.name) if room.name else _("A room"),
                partial(self.lobby.join, room, Reach()),
                room.addresses[0].rpartition(":")[0],
                note=_("It is on this network. Knock, and its host can let you in."),
            )
            for room in self._rooms
        ]
        looking = Row(
            _("Looking for rooms..."),
            note=_("Rooms on this network appear here. Some networks hide them: use a code."),
            enabled=False,
        )
        far = Row(
            _("Type a code: internet"),
            partial(self._ask_code, public=True),
            note=_("For a room that was opened on the internet."),
        )
        near = Row(
            _("Type a code: this network"),
            partial(self._ask_code, public=False),
            note=_("With the code you need not knock. No server is used."),
        )
        address = Row(
            _("The host's address"),
            lambda: self.ask(_("The host's address"), self._address, _LONGEST_ADDRESS, self._at),
            self._address or _("Automatic"),
            note=_("Only for a network that hides rooms. The host's screen shows it."),
        )
        rooms = [("door", row) for row in listed] or [("lan", looking)]
        return [*rooms, ("internet", far), ("lan", near), ("relay", address)]

    def on_update(self, seconds: float) -> None:
        if (rooms := list(self._browser.rooms())) != self._rooms:
            # The focus stays on its row, so that a press meant for it does not knock at a room.
            if self.menu.index >= max(1, len(self._rooms)):
                self.menu.index += max(1, len(rooms)) - max(1, len(self._rooms))
            self._rooms = rooms
            self.shell.redraw()

    def closed(self) -> None:
        self._browser.close()

    def _at(self, address: str) -> None:
        if address:
            split_address(address)
        self._address = address

    def _ask_code(self, *, public: bool) -> None:
        def join(code: str) -> None:
            self._code = code
            addresses = (self._address,) if self._address else ()
            self.lobby.join(read_code(code), Reach(public=public, addresses=addresses))

        self.ask(_("The room's code"), self._code, _LONGEST_CODE, join)
