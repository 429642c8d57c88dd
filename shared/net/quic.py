"""The real transport: encrypted QUIC, with a stream for messages and datagrams for packets.

A `Carrier` makes the connections: `quic_lan` in every room, and `quic_internet` beside it in
internet play. The methods of `Transport` are called on the main thread, and all else runs in the
background.
"""

import asyncio
import socket
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from shared.net import background, lan
from shared.net.background import Chores
from shared.net.interfaces import on_each_network
from shared.net.transport import (
    MAX_LINKS,
    MAX_MESSAGE_BYTES,
    Closed,
    Happening,
    Listing,
    News,
    Opened,
    Reach,
    Received,
    split_address,
)

ALPN = "bumpcade"
ARRIVE_WITHIN = 10.0  # seconds from a stranger's first packet to the proof of its key

_LENGTH_BYTES = 4  # before each message
_ATTEMPT = 5.0  # seconds
_BETWEEN_ATTEMPTS = 0.3
_GOODBYE = 2.0
_MOST_PACKETS = 1000  # of one link between two polls; more are dropped
_MOST_MESSAGES = 32  # likewise; more wait, so that no frame has too many to read
_MOST_UNSENT_BYTES = 200_000_000

Address = tuple[str, int]


class Connection(Protocol):
    """An encrypted connection to one peer. When it ends, its coroutines raise `ConnectionError`."""

    identity: bytes
    """The peer's public key, which it has proved."""
    relayed: bool

    async def read(self, size: int) -> bytes: ...

    async def write(self, data: bytes) -> None: ...

    async def finish(self) -> None:
        """Ends the stream, after what was written."""

    async def hear_packets(self, hear: Callable[[bytes], None]) -> None:
        """Passes on each datagram, until it is cancelled."""

    def send_packet(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class Carrier(Protocol):
    """A library that makes connections."""

    async def open(self, tell: Callable[[News], None]) -> None:
        """Raises `OSError` if it cannot."""

    async def accept(self, serve: Callable[[Connection], None]) -> None:
        """Passes on each guest that connects, until it is cancelled."""

    async def connect(self, room: bytes, addresses: Sequence[Address]) -> Connection:
        """Raises `OSError` if it cannot."""

    async def close(self) -> None:
        """Frees its ports before it returns."""


class LanCarrier(Carrier, Protocol):
    identity: bytes
    port: int


@dataclass
class _Link:
    connection: Connection
    outbox: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)
    unsent: int = 0
    packets: int = 0
    messages: int = 0


class QuicTransport:
    def __init__(
        self, near: LanCarrier, far: Carrier | None, reach: Reach, host_name: str | None = None
    ) -> None:
        """With a `host_name` it accepts links, and announces itself on the LAN."""
        self.identity, self.port = near.identity, 0
        self.addresses: Sequence[str] = ()
        self._near, self._reach = near, reach
        self._carriers: list[Carrier] = [near, far] if far else [near]
        self._happenings: deque[Happening] = deque()
        self._links: dict[int, _Link] = {}
        self._numbers = count(1)
        self._opened = asyncio.Event()
        self._chores, self._serving = Chores(), Chores()
        self._closed = False
        background.call(self._chores.add, self._open(host_name))

    def poll(self) -> Sequence[Happening]:
        for link in self._links.copy().values():
            link.packets = link.messages = 0
        return [self._happenings.popleft() for _each in range(len(self._happenings))]

    def dial(self, room: bytes) -> None:
        if not self._closed:
            background.call(self._chores.add, self._dial(room))

    def send_message(self, link: int, data: bytes) -> None:
        background.call(self._queue, link, len(data).to_bytes(_LENGTH_BYTES, "big") + data)

    def send_packet(self, link: int, data: bytes) -> None:
        if known := self._links.get(link):
            background.call(known.connection.send_packet, data)

    def is_relayed(self, link: int) -> bool:
        known = self._links.get(link)
        return bool(known and known.connection.relayed)

    def hang_up(self, link: int) -> None:
        background.call(self._queue, link, None)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            background.finish(self._close())

    def _queue(self, link: int, data: bytes | None) -> None:
        """None hangs up."""
        if known := self._links.get(link):
            known.unsent += len(data or b"")
            data = data if known.unsent < _MOST_UNSENT_BYTES else None
            known.outbox.put_nowait(data)
            if data is None:  # a peer that reads nothing would otherwise keep the link for ever
                asyncio.get_running_loop().call_later(_GOODBYE, self._cut, link)

    def _cut(self, link: int) -> None:
        if known := self._links.get(link):
            known.connection.close()

    async def _open(self, host_name: str | None) -> None:
        try:
            # The internet's carrier opens first, so that the LAN's cannot take the port it wants.
            for carrier in reversed(self._carriers):
                await carrier.open(self._happenings.append)
        except OSError:
            self._happenings.append(News.CANNOT_LISTEN)
            return
        self.port = self._near.port
        self._happenings.append(News.LISTENING)
        self._opened.set()
        if host_name is not None:
            for carrier in self._carriers:
                self._chores.add(carrier.accept(self._welcome))
            await on_each_network(lambda own: self._announce(host_name, own))

    async def _announce(self, name: str, own: Sequence[str]) -> None:
        self.addresses = tuple(f"{address}:{self.port}" for address in own)
        await lan.announce(self.identity, name, own, self.port)

    async def _close(self) -> None:
        for link in list(self._links):
            self._queue(link, None)
        await asyncio.gather(self._chores.stop(), self._serving.stop(after=_GOODBYE))
        for carrier in self._carriers:
            await carrier.close()

    async def _dial(self, room: bytes) -> None:
        """An attempt is given up at once when the LAN tells of a better address."""
        await self._opened.wait()
        browser = lan.LanBrowser()

        def announced() -> Listing | None:
            return next((found for found in browser.rooms() if found.room == room), None)

        try:
            while True:
                if near := announced():
                    self._happenings.append(
                        News.OTHER_VERSION if near.other_version else News.SEEN_ON_LAN
                    )
                attempt = self._chores.add(self._attempt(room, near.addresses if near else ()))
                deadline = time.perf_counter() + _ATTEMPT
                while not attempt.done() and time.perf_counter() < deadline and announced() == near:
                    await asyncio.wait([attempt], timeout=0.05)
                if attempt.done() and not attempt.exception():
                    return
                attempt.cancel()
                await asyncio.sleep(_BETWEEN_ATTEMPTS * (announced() == near))
        finally:
            browser.close()

    async def _attempt(self, room: bytes, near: Sequence[str]) -> None:
        """Tries every way at once, and keeps the first connection."""
        addresses = await _resolved(list(dict.fromkeys([*near, *self._reach.addresses])))
        ways: list[tuple[Carrier, Sequence[Address]]] = [(self._near, [each]) for each in addresses]
        ways += [(far, addresses) for far in self._carriers[1:]]
        tries = [asyncio.create_task(carrier.connect(room, where)) for carrier, where in ways]
        first = None
        try:
            for each in asyncio.as_completed(tries):
                with suppress(OSError):
                    first = await each
                    self._welcome(first)
                    return
            raise ConnectionError("no way leads to the room")
        finally:
            for other in tries:
                if not (other.cancel() or other.exception()) and other.result() is not first:
                    other.result().close()

    def _welcome(self, connection: Connection) -> None:
        if self._closed or len(self._links) >= MAX_LINKS:
            connection.close()
            return
        number = next(self._numbers)
        self._links[number] = link = _Link(connection)
        self._happenings.append(Opened(number, connection.identity))
        self._serving.add(self._serve(number, link))

    async def _serve(self, number: int, link: _Link) -> None:
        def hear(packet: bytes) -> None:
            if link.packets < _MOST_PACKETS:
                link.packets += 1
                self._happenings.append(Received(number, packet, False, time.perf_counter()))

        helpers = Chores()
        helpers.add(self._write(link))
        helpers.add(link.connection.hear_packets(hear))
        try:
            with suppress(ConnectionError):
                await self._read_messages(number, link)
        finally:
            del self._links[number]
            link.connection.close()
            self._happenings.append(Closed(number))
            await helpers.stop()

    async def _write(self, link: _Link) -> None:
        with suppress(ConnectionError):
            while (data := await link.outbox.get()) is not None:
                await link.connection.write(data)
                link.unsent -= len(data)
            await link.connection.finish()

    async def _read_messages(self, number: int, link: _Link) -> None:
        read = link.connection.read
        while (size := int.from_bytes(await read(_LENGTH_BYTES), "big")) <= MAX_MESSAGE_BYTES:
            self._happenings.append(Received(number, await read(size), True, time.perf_counter()))
            link.messages += 1
            while link.messages >= _MOST_MESSAGES and not self._closed:
                await asyncio.sleep(0.01)
        # An empty message is nonsense too, so the room tells the peer why it hangs up.
        self._happenings.append(Received(number, b"", True, time.perf_counter()))
        await asyncio.sleep(_GOODBYE)


async def _resolved(addresses: Sequence[str]) -> list[Address]:
    found = []
    for address in addresses:
        with suppress(OSError, UnicodeError):
            answers = await asyncio.get_running_loop().getaddrinfo(
                *split_address(address), type=socket.SOCK_DGRAM
            )
            found += [(str(where[0]), int(where[1])) for *_kind, where in answers]
    return found
