"""A network in memory, on its own clock, with seeded delay, loss, reordering and duplicates."""

from __future__ import annotations

import hashlib
import heapq
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from shared.net.transport import (
    MAX_LINKS,
    Closed,
    Happening,
    Listing,
    News,
    Opened,
    Reach,
    Received,
)

WIRE_OVERHEAD = 85
"""Bytes around each packet: Ethernet, IP, UDP and QUIC with its acknowledgements."""

_PORT = 40000


@dataclass
class Wire:
    """What every link suffers, in each direction. Times are in seconds."""

    round_trip: float = 0.0
    jitter: float = 0.0
    loss: float = 0.0
    duplicates: float = 0.0
    multicast: bool = True
    hole_punching: bool = True
    relay: bool = True
    seed: int = 0
    time: float = 0.0
    endpoints: list[MemoryTransport] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.dice = random.Random(self.seed)
        self.numbers = count(1)

    def delay(self) -> float:
        return max(0.0, self.round_trip / 2 + self.dice.uniform(-self.jitter, self.jitter))

    def is_lost(self) -> bool:
        return self.dice.random() < self.loss


@dataclass
class MemoryNetwork:
    """One machine's view of a wire. Machines on different `lan`s need the internet to meet."""

    wire: Wire
    lan: str = "home"
    clock_rate: float = 1.0
    unplugged: bool = False

    def now(self) -> float:
        return self.clock_at(self.wire.time)

    def clock_at(self, time: float) -> float:
        return 1000 + time * self.clock_rate

    def identity_of(self, secret: bytes) -> bytes:
        return hashlib.sha256(secret).digest()

    def listen(self, secret: bytes, name: str, reach: Reach) -> MemoryTransport:
        return MemoryTransport(self, self.identity_of(secret), reach, name)

    def dialler(self, reach: Reach) -> MemoryTransport:
        return MemoryTransport(self, self.wire.dice.randbytes(32), reach)

    def browse(self) -> MemoryNetwork:
        return self

    def rooms(self) -> Sequence[Listing]:
        return [
            Listing(host.identity, host.name, tuple(host.addresses))
            for host in self.wire.endpoints
            if host.name is not None and self.wire.multicast and host.network.lan == self.lan
        ]

    def close(self) -> None:
        """It also serves as the LAN's `Browser`, which has nothing to close."""


@dataclass
class _Link:
    other: MemoryTransport
    relayed: bool
    last_message: float = 0.0  # when it arrives
    sent_bytes: int = 0


class MemoryTransport:
    def __init__(
        self, network: MemoryNetwork, identity: bytes, reach: Reach, name: str | None = None
    ) -> None:
        self.network, self.identity, self.reach, self.name = network, identity, reach, name
        self._wire = wire = network.wire
        self.port = reach.port or _PORT
        self.addresses: Sequence[str] = (f"192.168.1.{20 + len(wire.endpoints)}:{self.port}",)
        self.links: dict[int, _Link] = {}
        self._coming: list[tuple[float, int, Happening]] = []
        self._held: list[tuple[int, _Link, Happening]] = []  # by an outage
        self._dialling: bytes | None = None
        wire.endpoints.append(self)
        self._arrives(0, News.LISTENING)
        if reach.internet:
            self._arrives(0, News.RELAY_REACHED if wire.relay else News.RELAY_UNREACHABLE)

    def poll(self) -> Sequence[Happening]:
        self._try_dialling()
        held, self._held = self._held, []
        for waiting in held:
            self._send_reliably(*waiting)
        arrived: list[Happening] = []
        while self._coming and self._coming[0][0] <= self._wire.time:
            time, _order, happening = heapq.heappop(self._coming)
            if isinstance(happening, Received):
                happening = happening._replace(at=self.network.clock_at(time))
            elif isinstance(happening, Closed):
                self.links.pop(happening.link, None)
            arrived.append(happening)
        return arrived

    def dial(self, room: bytes) -> None:
        self._dialling = room

    def send_message(self, link: int, data: bytes) -> None:
        if known := self.links.get(link):
            known.sent_bytes += len(data) + WIRE_OVERHEAD
            self._send_reliably(link, known, Received(link, data, True, 0))

    def send_packet(self, link: int, data: bytes) -> None:
        wire = self._wire
        if known := self.links.get(link):
            known.sent_bytes += len(data) + WIRE_OVERHEAD
            for _copy in range(1 + (wire.dice.random() < wire.duplicates)):
                if not (wire.is_lost() or self._is_cut_off_from(known.other)):
                    known.other._arrives(wire.time + wire.delay(), Received(link, data, False, 0))

    def is_relayed(self, link: int) -> bool:
        return link in self.links and self.links[link].relayed

    def hang_up(self, link: int) -> None:
        """What an outage holds back is lost with the link."""
        if (known := self.links.pop(link, None)) and not self._is_cut_off_from(known.other):
            self._send_reliably(link, known, Closed(link))
        self._held = [waiting for waiting in self._held if waiting[0] != link]

    def break_links(self) -> None:
        """Closes every link at both ends at once, as when a network goes away."""
        for link in list(self.links):
            self.hang_up(link)
            self._arrives(self._wire.time, Closed(link))

    def close(self) -> None:
        for link in list(self.links):
            self.hang_up(link)
        if self in self._wire.endpoints:
            self._wire.endpoints.remove(self)

    def _arrives(self, time: float, happening: Happening) -> None:
        heapq.heappush(self._coming, (time, next(self._wire.numbers), happening))

    def _is_cut_off_from(self, other: MemoryTransport) -> bool:
        return self.network.unplugged or other.network.unplugged

    def _send_reliably(self, number: int, link: _Link, happening: Happening) -> None:
        wire = self._wire
        if self._is_cut_off_from(link.other) or any(held[0] == number for held in self._held):
            self._held.append((number, link, happening))
            return
        time = wire.time + wire.delay()
        while wire.is_lost():
            time += 1.5 * wire.round_trip  # until it is sent again
        link.last_message = max(link.last_message, time)
        link.other._arrives(link.last_message, happening)

    def _try_dialling(self) -> None:
        wire = self._wire
        for host in wire.endpoints if self._dialling else ():
            if host.identity != self._dialling or self._is_cut_off_from(host):
                continue
            told = wire.multicast or set(host.addresses) & set(self.reach.addresses)
            near = bool(told) and host.network.lan == self.network.lan
            same_relay = self.reach.relay == host.reach.relay
            far = wire.relay and self.reach.internet and host.reach.internet and same_relay
            if (near or far) and len(host.links) < MAX_LINKS:
                self._dialling = None
                number, relayed = next(wire.numbers), not (near or wire.hole_punching)
                opens = wire.time + wire.round_trip
                for one, other in ((self, host), (host, self)):
                    one.links[number] = _Link(other, relayed, opens)
                    one._arrives(opens, Opened(number, other.identity))
