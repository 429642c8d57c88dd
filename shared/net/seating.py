"""Who sits where in the host's room."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from shared.errors import BumpcadeError
from shared.net.messages import SeatInfo
from shared.net.peer import WARN_AFTER, Peer
from shared.party.seats import Seat
from shared.skill import Skill
from shared.text.i18n import _
from shared.text.names import short_name


@dataclass(eq=False)
class Member:
    """A machine that has been let in."""

    number: int
    identity: bytes
    """The identity of the member's endpoint, which is new each time that it joins."""
    claim: bytes = b""
    """Identifies the member's computer, and is the same each time that it joins."""
    peer: Peer | None = None
    attended: bool = True
    ready: bool = False
    lacks_game: bool = False
    pausing: bool = False
    dropped_at: float | None = None
    """When the link was lost. While this is set, a bot holds the member's seats."""
    hold_ups: int = 0
    """How often it has answered and yet kept everyone waiting."""
    seats: tuple[int, ...] = ()
    """The member's seats in the match under way; none if it came after that began."""


@dataclass
class Place:
    seat: Seat
    member: Member | None = None
    """None for a bot of the host's."""
    kept_for: bytes = b""
    """The claim of the computer whose seat in a Cup this bot is holding."""

    def info(self, now: float) -> SeatInfo:
        seat, member = self.seat, self.member
        if member is None:
            return SeatInfo(seat.name, skill=seat.skill, ready=True)
        peer = member.peer
        return SeatInfo(
            seat.name,
            member.number,
            ready=member.ready,
            ping=min(9999, round(1000 * peer.ping)) if peer else 0,
            relayed=bool(peer and peer.relayed),
            pausing=member.pausing,
            silent=bool(peer and member.seats and now - peer.heard_at > WARN_AFTER),
            away=member.dropped_at is not None,
            lacks_game=member.lacks_game,
        )


@dataclass
class Seating:
    places: list[Place | None] = field(default_factory=list)
    fixed: bool = False
    """A Cup is under way, and its table goes by seat, so no place is added, emptied or moved."""

    @property
    def taken(self) -> list[Place]:
        return [place for place in self.places if place]

    def of(self, member: Member) -> list[Place]:
        return [place for place in self.taken if place.member is member]

    def free(self, *, bots_yield: bool) -> list[int]:
        """The free places, empty ones first."""
        empty = [number for number, place in enumerate(self.places) if place is None]
        bots = [number for number, place in enumerate(self.places) if place and not place.member]
        if self.fixed:
            kept = [n for n, place in enumerate(self.places) if place and place.kept_for]
            return [n for n in bots if n not in kept] * bots_yield + kept
        return empty + bots[::-1] * bots_yield

    def sit(self, member: Member, names: Sequence[str], *, bots_yield: bool) -> None:
        """Gives the member a place for each name, as far as there are places."""
        places = {number: place for number, place in enumerate(self.places) if place}
        own = [number for number, place in places.items() if place.member is member]
        for number in own[len(names) :]:
            stand_in = Place(Seat(places[number].seat.name, Skill.CASUAL), kept_for=member.claim)
            self.places[number] = stand_in if self.fixed else None
        kept = [n for n, place in places.items() if member.claim and place.kept_for == member.claim]
        free = sorted(
            self.free(bots_yield=bots_yield), key=lambda n: n not in (*member.seats, *kept)
        )
        numbers = sorted([*own, *free][: len(names)])
        for number, name in zip(numbers, names, strict=False):
            self.places[number] = Place(Seat(short_name(name)), member)

    def seat_as_before(self, seats: Sequence[Seat]) -> None:
        """Seats a saved Cup: people get their seats by name, and bots hold the rest."""
        people = [place for place in self.taken if place.member]
        if len(people) > len(seats):
            raise BumpcadeError(_("That Cup has only {count} seats.").format(count=len(seats)))
        places: list[Place | None] = [None] * len(self.places)
        for number, seat in enumerate(seats):
            if seat.bot is None and (known := [p for p in people if p.seat.name == seat.name]):
                places[number] = known[0]
                people.remove(known[0])
        for number in sorted(range(len(seats)), key=lambda number: seats[number].bot is not None):
            stand_in = Place(Seat(seats[number].name, seats[number].bot or Skill.CASUAL))
            places[number] = places[number] or (people.pop(0) if people else stand_in)
        self.places = places

    def close_up(self) -> None:
        """A match has no empty seats."""
        taken = self.taken
        self.places = [*taken, *[None] * (len(self.places) - len(taken))]
