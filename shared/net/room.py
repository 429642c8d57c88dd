"""A room as its screens and commands see it, whether this machine is the host or a guest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from shared.mode import Mode, installed_modes
from shared.net.match import DivergenceLog, Hands, Match, no_hands
from shared.net.messages import PROTOCOL, Edition, Reason, SeatInfo
from shared.net.reference_game import reference_hash
from shared.net.transport import Network, Reach, Transport
from shared.plain import digest
from shared.players.seats import Seat, seat_name
from shared.text.i18n import N_, _
from shared.world import Options

_BLACKOUT = 0.5  # seconds between updates, from which this machine is taken to have been asleep

REASONS = {
    Reason.LEFT: N_("The host has closed the room."),
    Reason.WRONG_CODE: N_("That is not this room's code."),
    Reason.NOT_LET_IN: N_("The host did not let you in."),
    Reason.SENT_AWAY: N_("The host has sent you away."),
    Reason.FULL: N_("The room is full."),
    Reason.OTHER_VERSION: N_("The host has another version of Bumpcade. You both need the same."),
    Reason.OTHER_ARITHMETIC: N_(
        "Your computer and the host's work out the same game differently, so they cannot play "
        "together. Run `bumpcade doctor` on both."
    ),
    Reason.NONSENSE: N_("The connection was closed, because what came over it made no sense."),
    Reason.DROPPED: N_("The connection to the host was lost."),
}


def games() -> dict[str, Mode]:
    """Only these may be asked for by a peer: the playground's options can name code to run."""
    return {name: mode for name, mode in installed_modes().items() if mode.variants()}


def edition_of(modes: Mapping[str, Mode]) -> Edition:
    rules = {
        f"{mode.id}/{name}": mode.rules_of(
            Options(players=variant.players[0], extras=mode.with_variant({}, name))
        )
        for mode in modes.values()
        for name, variant in mode.variants().items()
    }
    return Edition(PROTOCOL, digest(rules), reference_hash())


@dataclass
class Machine:
    """What a room needs of the machine that it runs on."""

    network: Network
    names: Sequence[str]
    """One for each seat that is played here."""
    modes: Mapping[str, Mode] = field(default_factory=games)
    hands: Hands = no_hands
    notify: Callable[[str], object] = lambda _text: None
    log: DivergenceLog = lambda _tick, _hosts, _guests: None
    began: Callable[[Match], object] = lambda _match: None
    """Told of each new match, before its first tick."""

    def __post_init__(self) -> None:
        self.edition = edition_of(self.modes)


def name_of(seat: SeatInfo, number: int) -> str:
    return seat_name(Seat(seat.name, seat.skill), number)


class Room(ABC):
    match: Match | None
    """The one being played, or else the last."""

    def __init__(self, machine: Machine, transport: Transport, reach: Reach) -> None:
        self.machine, self.transport, self.reach = machine, transport, reach
        self.seats: Sequence[SeatInfo | None] = ()
        self.member = 0
        """Which of the seats' machines this is."""
        self.choice: tuple[Mode, Options] | None = None
        self.playing = False
        self.ready = self.pausing = False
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

    @abstractmethod
    def set_ready(self, on: bool) -> None: ...

    @abstractmethod
    def set_names(self, names: Sequence[str]) -> None:
        """One for each seat that is played here. More are given only while seats are free."""

    @abstractmethod
    def set_pausing(self, on: bool) -> None:
        """The game runs while no machine is pausing."""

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
            if seconds > _BLACKOUT:
                self._forgive(seconds)
            self._update(now, seconds)

    def names_where(self, wanted: Callable[[SeatInfo], bool]) -> str:
        names = [name_of(s, number) for number, s in enumerate(self.seats) if s and wanted(s)]
        return _(", ").join(names)

    def _close(self, why: str) -> None:
        self.closed, self.playing = why, False
        self.transport.close()

    def _begin(self, match: Match) -> None:
        self.match, match.hands = match, self.machine.hands
        self.playing, self.ready, self.pausing = True, False, False
        self.machine.began(match)

    def _show_seats(self, seats: Sequence[SeatInfo | None]) -> None:
        """Says who has come and gone."""
        before, self.seats = self._people(), seats
        after = self._people()
        for member in sorted((before.keys() | after.keys()) - {self.member}) if before else ():
            name, away = after.get(member) or before[member]
            if member not in after:
                text = "" if away else _("{name} has left.")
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
