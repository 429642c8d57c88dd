"""A room as its screens and commands see it, whether this machine is the host or a guest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from shared.files import write_atomically
from shared.mode import Mode
from shared.mods import installed_modes
from shared.net.codes import new_secret, stored_secret
from shared.net.match import DivergenceLog, Hands, Match, no_hands
from shared.net.messages import Reason, Roster, SeatInfo
from shared.net.transport import Network, Reach, Transport
from shared.party.cup import Cup
from shared.party.seats import Seat, seat_name
from shared.storage.folders import Folders
from shared.text.i18n import N_, _
from shared.world import Options

_LOGS_KEPT = 5  # the names are fixed, so no peer can choose one or fill the disk

BLACKOUT = 0.5  # seconds between updates, from which this machine is taken to have been asleep

REASONS = {
    Reason.LEFT: N_("The host has closed the room."),
    Reason.WRONG_CODE: N_("That is not this room's code."),
    Reason.NOT_LET_IN: N_("The host did not let you in."),
    Reason.NO_ANSWER: N_("The host did not answer your knock."),
    Reason.SENT_AWAY: N_("The host has sent you away."),
    Reason.FULL: N_("The room is full."),
    Reason.OTHER_VERSION: N_("The host has another version of Bumpcade. You both need the same."),
    Reason.OTHER_ARITHMETIC: N_(
        "Your computer and the host's work out the same game differently, so they cannot play "
        "together. Run `bumpcade doctor` on both."
    ),
    Reason.NONSENSE: N_("The connection was closed, because what came over it made no sense."),
    Reason.NO_SUCH_GAME: N_("The host has chosen a game that this computer does not have."),
    Reason.OTHER_RULES: N_("The host has another version of this game. You both need the same."),
    Reason.CANNOT_PLAY: N_("The host's game cannot be played here."),
    Reason.TOO_SLOW: N_("You were dropped, because this computer kept holding the game up."),
    Reason.DROPPED: N_("The connection to the host was lost."),
}
"""What a guest is told when it is turned away, dropped, or cannot play."""
_DEPARTURES = {
    Reason.LEFT: N_("{name} has left."),
    Reason.SENT_AWAY: N_("{name} was sent away."),
    Reason.DROPPED: N_("{name} has lost the connection."),
    Reason.NONSENSE: N_("{name} was dropped: their computer sent data that made no sense."),
    Reason.OTHER_ARITHMETIC: N_(
        "{name} was dropped: their computer works the game out differently."
    ),
    Reason.CANNOT_PLAY: N_("{name} has left: their computer cannot play the host's game."),
    Reason.TOO_SLOW: N_("{name} was dropped: their computer kept holding the game up."),
}
"""What the others are told when a guest goes."""


class DivergenceFiles:
    """Keeps both states of a game that diverged, for a bug report."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._written = folder, 0

    def __call__(self, tick: int, hosts: bytes, guests: bytes) -> None:
        number = self._written % _LOGS_KEPT + 1
        self._written += 1
        with suppress(OSError):  # the game has been mended, and goes on without its log
            for side, state in (("host", hosts), ("guest", guests)):
                path = self._folder / f"divergence-{number}-{side}.log"
                write_atomically(path, b"tick %d\n%s\n" % (tick, state))


def games() -> dict[str, Mode]:
    """The modes that a peer may ask for. The playground's options can name code to run."""
    return {name: mode for name, mode in installed_modes().items() if mode.variants()}


@dataclass
class Machine:
    """What a room needs of the machine that it runs on."""

    network: Network
    names: Sequence[str]
    """A name for each seat that is played here."""
    modes: Mapping[str, Mode] = field(default_factory=games)
    hands: Hands = no_hands
    notify: Callable[[str], object] = lambda _text: None
    log: DivergenceLog = lambda _tick, _hosts, _guests: None
    began: Callable[[Match], object] = lambda _match: None
    """Told of each new match, before its first tick."""
    secret: bytes = field(default_factory=new_secret, repr=False)
    """A room gives a seat back to the computer that has this, and to no other."""
    attended: bool = True
    """A person is at it."""

    def keep_files_in(self, folders: Folders) -> None:
        self.secret, self.log = stored_secret(folders), DivergenceFiles(folders.logs)


def name_of(seat: SeatInfo, number: int) -> str:
    return seat_name(Seat(seat.name, seat.skill), number)


class Room(ABC):
    match: Match | None
    """The one being played, or else the last."""

    def __init__(self, machine: Machine, transport: Transport, reach: Reach) -> None:
        self.machine, self.transport, self.reach = machine, transport, reach
        self.seats: Sequence[SeatInfo | None] = ()
        self.member = 0
        """This machine's number, as `SeatInfo.member` gives it."""
        self.choice: tuple[Mode, Options] | None = None
        self.cup: Cup | None = None
        """The Cup of which `choice` is the next round."""
        self.ended_cup: Cup | None = None
        """The Cup that the last round ended."""
        self.playing = False
        self.ready = self.pausing = False
        self.left_paused_by: Sequence[str] = ()
        """Those who paused and then went. The pause holds until anyone who is here resumes."""
        self.may_resume_everyone = False
        self.closed: str | None = None
        """Why the room is no more, in words; empty if this machine left it."""
        self._updated_at = machine.network.now()

    @property
    @abstractmethod
    def ping(self) -> float:
        """Seconds: a guest's to the host, or the host's to its farthest guest."""

    @property
    def in_match(self) -> bool:
        """This machine has seats in the match that is being played."""
        return self.playing

    @property
    @abstractmethod
    def obstacle(self) -> str:
        """Why no match can start, if none can."""

    @abstractmethod
    def set_ready(self, on: bool) -> None: ...

    @abstractmethod
    def set_names(self, names: Sequence[str]) -> None:
        """Asks for a seat for each name. More seats are given only while some are free."""

    @abstractmethod
    def set_pausing(self, on: bool) -> None:
        """The game runs while no machine is pausing. Call it only for a person's own press."""

    @abstractmethod
    def resume_everyone(self) -> None:
        """Lifts every pause, if this machine `may_resume_everyone`."""

    @abstractmethod
    def leave(self) -> None: ...

    @abstractmethod
    def _update(self, now: float, seconds: float) -> None: ...

    @abstractmethod
    def _forgive(self, seconds: float) -> None:
        """Puts off every time limit, since this machine was not listening."""

    def update(self) -> None:
        """Call it on every frame."""
        if self.closed is None:
            now = self.machine.network.now()
            seconds, self._updated_at = now - self._updated_at, now
            if seconds > BLACKOUT:
                self._forgive(seconds)
            self._update(now, seconds)

    def names_where(self, wanted: Callable[[SeatInfo], bool]) -> str:
        names = [name_of(s, number) for number, s in enumerate(self.seats) if s and wanted(s)]
        return _(", ").join(names)

    def waiting_line(self) -> str:
        """What to tell a player who is ready, while the others are not."""
        unready = self.names_where(lambda seat: not seat.ready)
        return _("Waiting for {names}...").format(names=unready or _("more players"))

    def _close(self, why: str) -> None:
        self.closed, self.playing = why, False
        self.transport.close()

    def _begin(self, match: Match) -> None:
        self.match, match.hands = match, self.machine.hands
        self.playing, self.ready, self.pausing = True, False, False
        self.machine.began(match)

    def _show(self, roster: Roster) -> None:
        """Takes in the roster, and says who has come and gone."""
        before, self.seats = self._people(), roster.seats
        after, self.left_paused_by = self._people(), roster.left_paused_by
        for member in sorted((before.keys() | after.keys()) - {self.member}) if before else ():
            name, away = after.get(member) or before[member]
            if member not in after:
                reason = dict(roster.gone).get(member, Reason.DROPPED)
                text = "" if away else _(_DEPARTURES.get(reason, _DEPARTURES[Reason.DROPPED]))
            elif member not in before:
                text = _("{name} has joined.")
            elif away == before[member][1]:
                continue
            else:
                text = (
                    _("{name} is gone. A bot holds the seat.")
                    if away
                    else _("{name} has come back.")
                )
            if text:
                self.machine.notify(text.format(name=name))

    def _people(self) -> dict[int, tuple[str, bool]]:
        return {
            seat.member: (name_of(seat, number), seat.away)
            for number, seat in reversed(list(enumerate(self.seats)))
            if seat and seat.member is not None
        }
