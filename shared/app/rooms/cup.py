"""The Cup in a room. The host sends the table, and every computer stores and shows it."""

from shared.app.cup.arena import Entrant, entrants
from shared.app.cup.held import Held, held_cup, hold
from shared.app.cup.podium import PodiumScreen
from shared.app.cup.standings import StandingsScreen
from shared.app.mode_ui import Navigator
from shared.app.rooms.dialogs import set_ready
from shared.net.host import HostRoom
from shared.net.room import Room
from shared.party.cup import Cup
from shared.party.seats import Seat
from shared.rules.rng import random_seed
from shared.run import Run
from shared.skill import Skill
from shared.storage.profile import Profile
from shared.text.i18n import _
from shared.ui.shell import Shell
from shared.world import MAX_SEATS


class RoomCup:
    def __init__(self, shell: Shell, profile: Profile, navigator: Navigator, room: Room) -> None:
        self.shell, self.navigator, self.room = shell, navigator, room
        self._library = profile.replays
        self.saved: Held | None = held_cup(self._library, navigator.modes)
        """An unfinished Cup, which a host can offer to continue."""
        self._stored: tuple[Cup, Run] | None = None
        self._shown: tuple[Cup | None, Cup | None] = None, None

    @property
    def can_go_on(self) -> bool:
        people = sum(1 for seat in self.room.seats if seat and seat.member is not None)
        return self.saved is not None and people <= self.saved.cup.players

    def choose(self, *, saved: bool) -> None:
        assert isinstance(self.room, HostRoom)
        if saved and self.saved:
            self.room.choose_cup(self.saved.cup, self.saved.header.seats())
        else:
            self.room.choose_cup(Cup.new(self.navigator.modes, 2, random_seed()))

    def seats(self, cup: Cup) -> list[Seat]:
        """A room that is short of players shows bots in their place."""
        taken = [Seat(seat.name, seat.skill) for seat in self.room.seats if seat]
        return [*taken, *[Seat(bot=Skill.CASUAL)] * MAX_SEATS][: cup.players]

    def entrants(self, cup: Cup) -> list[Entrant]:
        return entrants(self.navigator, self.seats(cup), range(MAX_SEATS))

    def store(self) -> None:
        """Call it on every frame. It replaces the stored table whenever the host sends a later."""
        cup, ended = self.room.cup, self.room.ended_cup
        latest = cup if cup and cup.rounds else ended
        if not latest or (self._stored and self._stored[0] == latest):
            return
        modes, earlier = self.navigator.modes, self._stored and self._stored[1]
        if self._stored and self._stored[0].seed != latest.seed:
            earlier = None
        if not earlier and self.saved and self.saved.cup.seed == latest.seed:
            earlier = self.saved.resume(self._library, modes)
        self._stored = self.saved = None
        if not latest.over:
            run = hold(self._library, modes, latest, self.seats(latest), range(latest.players))
            self._stored = latest, run
            self.saved = Held(latest, range(latest.players), run.replay().header)
        if earlier:
            self._library.discard_suspended(earlier)

    def show_news(self) -> None:
        """Call it while the room's own screen is on top. It opens each new table, or the podium."""
        cup, ended = self.room.cup, self.room.ended_cup
        (cup_shown, ended_shown), self._shown = self._shown, (cup, ended)
        if ended and ended != ended_shown:
            screens, seated = self.shell.screens, self.entrants(ended)
            screens.push(
                PodiumScreen(self.shell, self.navigator, ended, seated, self._another, screens.pop)
            )
        elif cup and cup.rounds and cup != cup_shown:
            self.show_table()

    def show_table(self) -> None:
        if self.room.cup:
            self.shell.screens.push(RoomStandings(self, self.room.cup))

    def _another(self) -> None:
        self.shell.screens.pop()
        self.show_table()
        set_ready(self.shell, self.navigator, self.room, True)


class RoomStandings(StandingsScreen):
    joinable = True

    def __init__(self, keeper: RoomCup, cup: Cup) -> None:
        super().__init__(keeper.shell, keeper.navigator, cup)
        self._keeper, self._room = keeper, keeper.room

    def entrants(self) -> list[Entrant]:
        return self._keeper.entrants(self.cup)

    def button_label(self) -> str:
        room = self._room
        if room.playing:
            return _("A round is under way")
        if not room.ready:
            return _("Ready!")
        return room.waiting_line()

    def go(self) -> None:
        set_ready(self.shell, self.navigator, self._room, not self._room.ready)

    def on_update(self, seconds: float) -> None:
        cup = self._room.cup
        if not cup or len(cup.rounds) != len(self.cup.rounds):
            self.shell.screens.remove(self)
        elif cup != self.cup:
            self.show(cup)
        super().on_update(seconds)
