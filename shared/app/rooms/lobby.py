"""Opens a room or joins one, for the screens and for the `host` and `join` commands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from shared.app.game_ui import game_ui_of
from shared.app.mode_ui import Navigator
from shared.app.rooms.room_screen import RoomScreen
from shared.app.setup import chosen_options
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.net.addresses import internet_notice, with_own_relay
from shared.net.divergence_log import DivergenceFiles
from shared.net.guest import GuestRoom
from shared.net.host import HostRoom, House
from shared.net.room import Machine, Room
from shared.net.secret import stored_secret
from shared.net.transport import Listing, Network, Reach
from shared.party.seats import Seat
from shared.storage.profile import Profile
from shared.text.i18n import _
from shared.ui.menu_screens import Confirm, Message
from shared.ui.shell import Shell
from shared.world import Options


class RelayNotice(Confirm):
    width = 760


@dataclass
class Lobby:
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
            machine.secret = stored_secret(self.profile.folders)
            machine.log = DivergenceFiles(self.profile.folders.logs)
            try:
                room = make(machine, reach)
                shell.screens.push(RoomScreen(shell, self.profile, self.navigator, room))
            except BumpcadeError as problem:
                shell.screens.push(Message(shell, _("Play together"), str(problem)))

        if reach.internet:
            title, notice = _("Play over the internet?"), internet_notice(reach)
            shell.screens.push(RelayNotice(shell, title, notice, _("Go online"), enter))
        else:
            enter()
