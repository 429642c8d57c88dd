"""The machines in the host's room: how they come, drop out, come back and are sent away."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from shared.net.door import Door, Visitor
from shared.net.host_match import HostMatch
from shared.net.messages import MOST_GONE, Reason
from shared.net.peer import DROP_AFTER, HOLD_FOR, WARN_AFTER, Peer
from shared.net.seating import Member, Seating
from shared.party.seats import seat_name

_MOST_HOLD_UPS = 2


class Absence(NamedTuple):
    """A computer that has seats in the latest match, and is no longer in the room."""

    seats: tuple[int, ...]
    dropped: bool


class Members:
    def __init__(
        self,
        identity: bytes,
        door: Door,
        seating: Seating,
        under_way: Callable[[], HostMatch | None],
        *,
        attended: bool,
    ) -> None:
        self._door, self._seating, self._under_way = door, seating, under_way
        self._attended = attended
        self._numbers = count()
        self.host = Member(next(self._numbers), identity)
        self.guests: list[Member] = []
        """The guests, including those who have dropped and whose seats are held."""
        self.absent: dict[bytes, Absence] = {}
        """The computers that have left seats behind, by claim."""
        self.left_pauses: dict[bytes, str] = {}
        """The names of those who paused and then went, by claim."""
        self.gone: deque[tuple[int, Reason]] = deque(maxlen=MOST_GONE)

    def connected(self) -> list[tuple[Member, Peer]]:
        return [(member, member.peer) for member in self.guests if member.peer]

    def peers(self) -> list[Peer]:
        """The far end of every link, whether a member or a visitor."""
        visiting = [visitor.peer for visitor in self._door.visitors.values()]
        return [*(peer for _member, peer in self.connected()), *visiting]

    def sit(self, member: Member, names: Sequence[str]) -> None:
        """A bot gives up its place at once, and still plays the match under way to its end."""
        if not (self._under_way() and self._seating.of(member)):
            self._seating.sit(member, names, bots_yield=self._attended)

    def admit(self, visitor: Visitor, now: float) -> Member | None:
        """None if there is no seat, or none yet."""
        assert visitor.hello
        same_computer = [member for member in self.guests if member.claim == visitor.claim]
        member = next((m for m in same_computer if m.identity == visitor.identity), None)
        member = member or next((m for m in same_computer if _is_missing(m, now)), None)
        if member:
            self.drop(member, now)
        elif not all(_is_heard_after(twin, visitor) for twin in same_computer):
            return None  # it is either back from a crash before it was missed, or a second copy
        names: Sequence[str] = visitor.hello.names
        if member is None or member not in self.guests:
            if not self._seating.free(bots_yield=self._attended):
                self._door.turn_away(visitor, Reason.FULL)
                return None
            member = Member(next(self._numbers), visitor.identity, visitor.claim)
            self.guests.append(member)
            if (match := self._under_way()) and member.claim in self.absent:
                member.seats = self.absent.pop(member.claim).seats
                names = [match.run.seats[seat].name for seat in member.seats]
        self._door.let_through(visitor)
        member.identity, member.peer, member.dropped_at = visitor.identity, visitor.peer, None
        member.attended = visitor.hello.attended
        self.sit(member, names)
        return member

    def set_pausing(self, member: Member, on: bool, *, own_only: bool) -> None:
        """Anyone who resumes also lifts the pauses of those who have gone."""
        member.pausing = on
        self.left_pauses.pop(member.claim, None)
        if not (on or own_only):
            self.left_pauses.clear()

    def hold_the_game(self) -> bool:
        """Whether a guest is pausing the match, or has left it paused."""
        players = [member for member in self.guests if member.seats]
        if not (self._attended or any(member.attended for member in players)):
            self.left_pauses.clear()  # only programs are left, and they would wait for ever
        return bool(self.left_pauses) or any(member.pausing for member in players)

    def begin_match(self) -> None:
        places = self._seating.taken
        self.absent.clear()
        for member in (self.host, *self.guests):
            member.seats = tuple(n for n, place in enumerate(places) if place.member is member)
            member.ready, member.hold_ups = False, 0

    def end_match(self) -> None:
        self.left_pauses.clear()
        for member in list(self.guests):
            if member.peer:
                member.seats, member.pausing = (), False
            else:
                self.dismiss(member, Reason.DROPPED)

    def forgive(self, seconds: float) -> None:
        """Puts off every time limit, the visitors' too, since the host was not listening."""
        for peer in self.peers():
            peer.heard_at += seconds
        for member in self.guests:
            if member.dropped_at is not None:
                member.dropped_at += seconds
        for visitor in self._door.visitors.values():
            visitor.deadline += seconds

    def drop_the_silent(self, now: float) -> None:
        match = self._under_way()
        for member in list(self.guests):
            if peer := member.peer:
                follower = match.followers.get(peer.link) if match else None
                overdue = match and follower and match.is_overdue(follower)
                member.hold_ups += bool(overdue and now - peer.heard_at < WARN_AFTER)
                if member.hold_ups > _MOST_HOLD_UPS:
                    self.expel(member, Reason.TOO_SLOW)
                elif overdue or now - peer.heard_at > DROP_AFTER:
                    self.drop(member, now)
            elif now - (member.dropped_at or 0) > HOLD_FOR:
                self.dismiss(member, Reason.DROPPED)

    def drop(self, member: Member, now: float) -> None:
        """Handles a lost link. During a match, the member's seats are held."""
        if not (self._under_way() and member.seats):
            self.dismiss(member, Reason.DROPPED)
        elif member.peer:
            self._disconnect(member, Reason.DROPPED)
            member.dropped_at = now

    def dismiss(self, member: Member, reason: Reason) -> None:
        self._disconnect(member, reason)
        self.guests.remove(member)
        self.gone.append((member.number, reason))
        if member.seats and reason in (Reason.LEFT, Reason.DROPPED):
            self.absent[member.claim] = Absence(member.seats, reason is Reason.DROPPED)
        self._seating.sit(member, (), bots_yield=False)

    def expel(self, member: Member, reason: Reason) -> None:
        """Dismisses a member, and bars it from coming back."""
        self._door.bar(member.identity, member.claim, reason)
        self.dismiss(member, reason)

    def _disconnect(self, member: Member, reason: Reason) -> None:
        match = self._under_way()
        if member.peer:
            member.peer.hang_up(reason)
            if match:
                match.release(member.peer.link)
        if match and member.pausing:
            first = member.seats[0]
            self.left_pauses[member.claim] = seat_name(match.run.seats[first], first)
        member.peer, member.pausing, member.ready = None, False, False


def _is_missing(member: Member, now: float) -> bool:
    return member.peer is None or now - member.peer.heard_at > WARN_AFTER


def _is_heard_after(member: Member, visitor: Visitor) -> bool:
    """Whether the member spoke well after the visitor came, and so has not crashed."""
    return member.peer is not None and member.peer.heard_at > visitor.came_at + WARN_AFTER / 2
