"""The machines in the host's room: how they come, drop out, come back and are sent away."""

from collections.abc import Callable, Sequence
from itertools import count

from shared.net.door import Door, Visitor
from shared.net.host_match import HostMatch
from shared.net.messages import Reason
from shared.net.peer import DROP_AFTER, HOLD_FOR, WARN_AFTER, Peer
from shared.net.seating import Member, Seating

_MOST_HOLD_UPS = 2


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
        """With those whose seats are being held."""

    def connected(self) -> list[tuple[Member, Peer]]:
        return [(member, member.peer) for member in self.guests if member.peer]

    def sit(self, member: Member, names: Sequence[str]) -> None:
        if not (self._under_way() and self._seating.of(member)):
            self._seating.sit(member, names, bots_yield=self._bots_yield)

    def admit(self, visitor: Visitor, now: float) -> Member | None:
        """None if there is no seat, or none yet."""
        assert visitor.hello
        member = self._seat_held_for(visitor, now)
        if member is None:
            if not self._seating.free(bots_yield=self._bots_yield):
                # A guest whose game crashed may be back before it has been missed.
                if all(now - peer.heard_at < WARN_AFTER for _member, peer in self.connected()):
                    self._door.turn_away(visitor, Reason.FULL)
                return None
            member = Member(next(self._numbers), visitor.identity)
            self.guests.append(member)
        self._door.let_through(visitor)
        member.identity, member.peer, member.dropped_at = visitor.identity, visitor.peer, None
        self.sit(member, visitor.hello.names)
        return member

    def drop_the_silent(self, now: float) -> None:
        match = self._under_way()
        for member in list(self.guests):
            if peer := member.peer:
                follower = match.followers.get(peer.link) if match else None
                overdue = match and follower and match.is_overdue(follower)
                member.hold_ups += bool(overdue and now - peer.heard_at < WARN_AFTER)
                if member.hold_ups > _MOST_HOLD_UPS:
                    self.expel(member, Reason.NONSENSE)
                elif overdue or now - peer.heard_at > DROP_AFTER:
                    self.drop(member, now)
            elif not match or now - (member.dropped_at or 0) > HOLD_FOR:
                self.dismiss(member, Reason.DROPPED)

    def drop(self, member: Member, now: float) -> None:
        """In a match, its seats are held for it."""
        if not (self._under_way() and member.seats):
            self.dismiss(member, Reason.DROPPED)
        elif member.peer:
            self._disconnect(member, Reason.DROPPED)
            member.dropped_at = now

    def dismiss(self, member: Member, reason: Reason) -> None:
        self._disconnect(member, reason)
        self.guests.remove(member)
        self._seating.sit(member, (), bots_yield=False)

    def expel(self, member: Member, reason: Reason) -> None:
        """As `dismiss`, and it may not come back."""
        self._door.bar(member.identity, reason)
        self.dismiss(member, reason)

    @property
    def _bots_yield(self) -> bool:
        return self._attended and not self._under_way()

    def _seat_held_for(self, visitor: Visitor, now: float) -> Member | None:
        """Its own; or, since a restarted game has another key, one that was held under its name."""
        for member in self.guests:
            if member.identity == visitor.identity:
                self.drop(member, now)
                return member if member in self.guests else None
        held = [member for member in self.guests if member.dropped_at is not None]
        return next((m for m in held if self._seating.of(m)[0].seat.name == visitor.name), None)

    def _disconnect(self, member: Member, reason: Reason) -> None:
        if member.peer:
            member.peer.hang_up(reason)
            if match := self._under_way():
                match.release(member.peer.link)
        member.peer, member.paused_at, member.ready = None, None, False
