"""Who gets into the host's room: those who prove the code, and those whom the host lets in."""

import hmac
from dataclasses import dataclass

from shared.net.codes import proof
from shared.net.messages import PROTOCOL, Hello, Knocking, NonsenseError, Reason
from shared.net.peer import DROP_AFTER, Peer
from shared.text.names import short_name

_HELLO_WITHIN = 5.0  # seconds
_ANSWER_WITHIN = 60.0
_PEACE = 10.0  # from knocks after a refusal, so that nobody can keep the host answering
_MOST_KNOCKING = 3


@dataclass(eq=False)
class Visitor:
    peer: Peer
    identity: bytes
    came_at: float
    deadline: float
    hello: Hello | None = None
    welcome: bool = False
    """The visitor may come in, once there is a seat."""

    @property
    def name(self) -> str:
        return short_name(self.hello.names[0]) if self.hello else ""

    @property
    def claim(self) -> bytes:
        return (self.hello and self.hello.claim) or self.identity


class Door:
    def __init__(self, room: bytes, admission: bytes, *, attended: bool) -> None:
        """Nobody can knock at a door that is not `attended`."""
        self._room, self._admission = room, admission
        self._attended = attended
        self.visitors: dict[int, Visitor] = {}
        """Those who are not in yet, by link."""
        self._known: set[bytes] = set()  # the claims of those who were let in, and may come back
        self._barred: dict[bytes, Reason] = {}
        self._now = self._peace_until = 0.0

    @property
    def knocking(self) -> list[Visitor]:
        return [v for v in self.visitors.values() if v.hello and not v.welcome]

    @property
    def _may_knock(self) -> bool:
        disturbed = len(self.knocking) > _MOST_KNOCKING or self._now < self._peace_until
        return self._attended and not disturbed

    def arrive(self, peer: Peer, identity: bytes, now: float) -> None:
        self.visitors[peer.link] = Visitor(peer, identity, now, now + _HELLO_WITHIN)

    def hear(self, visitor: Visitor, hello: Hello, now: float) -> None:
        if visitor.hello:
            raise NonsenseError("a second hello")
        visitor.hello, identity = hello, visitor.identity
        proved = hmac.compare_digest(hello.proof, proof(self._admission, self._room, identity))
        # One who was sent away still knows the code, and can come back under another key.
        code_suffices = Reason.SENT_AWAY not in self._barred.values()
        welcome = visitor.claim in self._known or (proved and code_suffices)
        if identity in self._barred:
            self.turn_away(visitor, self._barred[identity])
        elif hello.edition.protocol != PROTOCOL:
            self.turn_away(visitor, Reason.OTHER_VERSION)
        elif hello.proof and not proved:
            self.turn_away(visitor, Reason.WRONG_CODE)
        elif not (welcome or self._may_knock):
            self.turn_away(visitor, Reason.NOT_LET_IN)
        else:
            visitor.welcome, visitor.deadline = welcome, now + _ANSWER_WITHIN
            if not welcome:
                visitor.peer.send(Knocking())

    def answer(self, visitor: Visitor, *, let_in: bool) -> None:
        if let_in:
            visitor.welcome = True
        else:
            self._peace_until = self._now + _PEACE
            self.turn_away(visitor, Reason.NOT_LET_IN)

    def bar(self, identity: bytes, claim: bytes, reason: Reason) -> None:
        """Bars this endpoint, and forgets its computer, which must then join as a stranger."""
        self._barred[identity] = reason
        self._known.discard(claim)

    def let_through(self, visitor: Visitor) -> None:
        del self.visitors[visitor.peer.link]
        self._known.add(visitor.claim)

    def turn_away(self, visitor: Visitor, reason: Reason) -> None:
        if self.visitors.pop(visitor.peer.link, None):
            visitor.peer.hang_up(reason)

    def update(self, now: float, *, busy: bool) -> None:
        """While the host is `busy` with a match, a knock waits for as long as that takes."""
        self._now = now
        for visitor in list(self.visitors.values()):
            if busy and visitor.hello:
                visitor.deadline = now + _ANSWER_WITHIN
            if now - visitor.peer.heard_at > DROP_AFTER:
                self.turn_away(visitor, Reason.DROPPED)
            elif now > visitor.deadline:
                self.turn_away(visitor, Reason.NO_ANSWER if visitor.hello else Reason.DROPPED)
            elif visitor.hello and visitor.peer.is_due(now, playing=False):
                visitor.peer.send_packet(now, None)
