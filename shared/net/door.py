"""Who gets into the host's room: those who prove the code, and those whom the host lets in."""

import hmac
from dataclasses import dataclass

from shared.net.codes import proof
from shared.net.messages import Edition, Hello, Knocking, NonsenseError, Reason
from shared.net.peer import Peer
from shared.storage.names import short_name

_HELLO_WITHIN = 5.0  # seconds
_ANSWER_WITHIN = 60.0
_PEACE = 10.0  # from knocks after a refusal, so that nobody can keep the host answering
_MOST_KNOCKING = 3


@dataclass(eq=False)
class Visitor:
    peer: Peer
    identity: bytes
    deadline: float
    hello: Hello | None = None
    welcome: bool = False
    """It may come in, once there is a seat."""

    @property
    def name(self) -> str:
        return short_name(self.hello.names[0]) if self.hello else ""


class Door:
    def __init__(self, room: bytes, admission: bytes, edition: Edition, *, attended: bool) -> None:
        """Nobody can knock at a door that is not `attended`."""
        self._room, self._admission, self._edition = room, admission, edition
        self._attended = attended
        self.visitors: dict[int, Visitor] = {}
        """By link."""
        self.known: set[bytes] = set()
        """Those who have been let in, and so may come back."""
        self._barred: dict[bytes, Reason] = {}
        self._now = self._peace_until = 0.0

    @property
    def knocking(self) -> list[Visitor]:
        return [v for v in self.visitors.values() if v.hello and not v.welcome]

    @property
    def _may_knock(self) -> bool:
        disturbed = len(self.knocking) >= _MOST_KNOCKING or self._now < self._peace_until
        return self._attended and not disturbed

    def arrive(self, peer: Peer, identity: bytes, now: float) -> None:
        self.visitors[peer.link] = Visitor(peer, identity, now + _HELLO_WITHIN)

    def hear(self, visitor: Visitor, hello: Hello, now: float) -> None:
        if visitor.hello:
            raise NonsenseError("a second hello")
        identity = visitor.identity
        proved = hmac.compare_digest(hello.proof, proof(self._admission, self._room, identity))
        # One who was sent away still knows the code, and can come back under another key.
        code_suffices = Reason.SENT_AWAY not in self._barred.values()
        welcome = identity in self.known or (proved and code_suffices)
        if identity in self._barred:
            self.turn_away(visitor, self._barred[identity])
        elif hello.proof and not proved:
            self.turn_away(visitor, Reason.WRONG_CODE)
        elif not (welcome or self._may_knock):
            self.turn_away(visitor, Reason.NOT_LET_IN)
        elif reason := difference(hello.edition, self._edition):
            self.turn_away(visitor, reason)
        else:
            visitor.hello, visitor.welcome, visitor.deadline = hello, welcome, now + _ANSWER_WITHIN
            if not welcome:
                visitor.peer.send(Knocking())

    def answer(self, visitor: Visitor, *, let_in: bool) -> None:
        if let_in:
            visitor.welcome = True
        else:
            self._peace_until = self._now + _PEACE
            self.turn_away(visitor, Reason.NOT_LET_IN)

    def bar(self, identity: bytes, reason: Reason) -> None:
        self._barred[identity] = reason
        self.known.discard(identity)

    def let_through(self, visitor: Visitor) -> None:
        del self.visitors[visitor.peer.link]
        self.known.add(visitor.identity)

    def turn_away(self, visitor: Visitor, reason: Reason) -> None:
        if self.visitors.pop(visitor.peer.link, None):
            visitor.peer.hang_up(reason)

    def update(self, now: float) -> None:
        self._now = now
        for visitor in list(self.visitors.values()):
            if now > visitor.deadline:
                self.turn_away(visitor, Reason.NOT_LET_IN if visitor.hello else Reason.DROPPED)
            elif visitor.hello and visitor.peer.is_due(now, playing=False):
                visitor.peer.send_packet(now, None)


def difference(theirs: Edition, ours: Edition) -> Reason | None:
    if (theirs.protocol, theirs.rules) != (ours.protocol, ours.rules):
        return Reason.OTHER_VERSION
    return Reason.OTHER_ARITHMETIC if theirs.arithmetic != ours.arithmetic else None
