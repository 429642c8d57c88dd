"""The real transport: iroh's encrypted QUIC, with a stream for messages and datagrams for packets.

The methods of `Transport` are called on the main thread; the coroutines run in the background.
"""

import asyncio
import socket
import time
from collections import deque
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

import iroh

from shared.net import background, lan
from shared.net.addresses import split_address
from shared.net.transport import (
    MAX_LINKS,
    MAX_MESSAGE_BYTES,
    Closed,
    Happening,
    News,
    Opened,
    Reach,
    Received,
)

ALPN = b"bumpcade"

_LENGTH_BYTES = 4  # before each message
_ATTEMPT = 5.0  # seconds; iroh itself gives up after 30
_BETWEEN_ATTEMPTS = 0.3
_RELAY_WITHIN = 8.0
_GOODBYE = 2.0
_PATH_PERIOD = 1.0
_MOST_PACKETS = 1000  # of one link between two polls; more are dropped
_MOST_MESSAGES = 32  # likewise; more wait, so that no frame has too many to read
_MOST_UNSENT_BYTES = 200_000_000


class _Link:
    def __init__(self, connection: iroh.Connection) -> None:
        self.connection = connection
        self.outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.unsent = self.packets = self.messages = 0
        self.relayed = False
        self.idle_space = connection.datagram_send_buffer_space()


def identity_of(secret: bytes) -> bytes:
    return iroh.SecretKey.from_bytes(secret).public().to_bytes()


def endpoint_options(secret: bytes, reach: Reach, *, hosting: bool) -> iroh.EndpointOptions:
    """Only a public reach gets the preset that contacts iroh's own servers."""
    if reach.relay:
        preset, relays = iroh.preset_minimal(), iroh.RelayMode.custom_from_urls([reach.relay])
    elif reach.public:
        preset, relays = iroh.preset_n0(), None
    else:
        preset, relays = iroh.preset_minimal(), iroh.RelayMode.disabled()
    return iroh.EndpointOptions(
        preset=preset,
        relay_mode=relays,
        secret_key=secret,
        alpns=[ALPN] if hosting else [],
        bind_addr=f"0.0.0.0:{reach.port}",
    )


class QuicTransport:
    def __init__(self, secret: bytes, reach: Reach, host_name: str | None = None) -> None:
        """With a `host_name` it accepts links, and announces itself on the LAN."""
        self.identity, self.port = identity_of(secret), 0
        self.addresses: Sequence[str] = ()
        self._reach = reach
        self._happenings: deque[Happening] = deque()
        self._links: dict[int, _Link] = {}
        self._numbers = count(1)
        self._arriving = 0
        self._endpoint: iroh.Endpoint | None = None
        self._bound = asyncio.Event()
        self._chores: set[asyncio.Task[None]] = set()
        self._serving: set[asyncio.Task[None]] = set()
        self._browser: lan.LanBrowser | None = None
        self._closed = False
        self._later(self._open(secret, host_name))

    def poll(self) -> Sequence[Happening]:
        for link in self._links.copy().values():
            link.packets = link.messages = 0
        return [self._happenings.popleft() for _each in range(len(self._happenings))]

    def dial(self, room: bytes) -> None:
        self._later(self._dial(room))

    def send_message(self, link: int, data: bytes) -> None:
        background.start(self._queue(link, len(data).to_bytes(_LENGTH_BYTES, "big") + data))

    def send_packet(self, link: int, data: bytes) -> None:
        if known := self._links.get(link):
            with suppress(iroh.IrohError):
                # Each packet repeats the last, so one that would have to queue is better unsent.
                if known.connection.datagram_send_buffer_space() >= known.idle_space:
                    known.connection.send_datagram(data)

    def is_relayed(self, link: int) -> bool:
        known = self._links.get(link)
        return bool(known and known.relayed)

    def hang_up(self, link: int) -> None:
        background.start(self._queue(link, None))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            background.finish(self._close())

    def _later(self, work: Coroutine[Any, Any, None]) -> None:
        async def start() -> None:
            _keep(self._chores, work)

        background.start(start())

    async def _queue(self, link: int, data: bytes | None) -> None:
        if known := self._links.get(link):
            known.unsent += len(data or b"")
            known.outbox.put_nowait(data if known.unsent < _MOST_UNSENT_BYTES else None)
            if data is None:  # a peer that reads nothing would otherwise keep the link for ever
                asyncio.get_running_loop().call_later(_GOODBYE, known.connection.close, 0, b"")

    async def _open(self, secret: bytes, host_name: str | None) -> None:
        try:
            options = endpoint_options(secret, self._reach, hosting=host_name is not None)
            endpoint = self._endpoint = await iroh.Endpoint.bind(options)
        except iroh.IrohError:
            self._happenings.append(News.CANNOT_LISTEN)
            return
        self.port = next(split_address(a)[1] for a in endpoint.bound_sockets() if "[" not in a)
        self._happenings.append(News.LISTENING)
        self._bound.set()
        if self._reach.internet:
            _keep(self._chores, self._watch_relay(endpoint))
        if host_name is not None:
            _keep(self._chores, self._announce(endpoint, host_name))
            while incoming := await endpoint.accept_next():
                if len(self._links) + self._arriving < MAX_LINKS:
                    self._arriving += 1
                    _keep(self._chores, self._accept(incoming))
                else:
                    await incoming.refuse()

    async def _close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        if self._browser:
            self._browser.close()
        for link in list(self._links):
            await self._queue(link, None)
        if unfinished := self._chores | self._serving:
            await asyncio.wait(unfinished, timeout=_GOODBYE)
        if self._endpoint:
            with suppress(iroh.IrohError, TimeoutError):
                await asyncio.wait_for(self._endpoint.close(), _BETWEEN_ATTEMPTS)

    async def _watch_relay(self, endpoint: iroh.Endpoint) -> None:
        online = _keep(self._chores, endpoint.online())
        await asyncio.wait([online], timeout=_RELAY_WITHIN)
        if not online.done():
            self._happenings.append(News.RELAY_UNREACHABLE)
        await online
        self._happenings.append(News.RELAY_REACHED)

    async def _announce(self, endpoint: iroh.Endpoint, name: str) -> None:
        while not (addresses := local_addresses(endpoint)):
            await asyncio.sleep(_BETWEEN_ATTEMPTS)
        self.addresses = tuple(f"{address}:{self.port}" for address in addresses)
        await lan.announce(self.identity, name, addresses, self.port)

    async def _accept(self, incoming: iroh.Incoming) -> None:
        try:
            async with asyncio.timeout(2 * _ATTEMPT):
                connection = await (await incoming.accept()).connect()
                connection.set_max_concurrent_bi_streams(1)
                connection.set_max_concurrent_uni_streams(0)
                connection.set_receive_window(2 * MAX_MESSAGE_BYTES)
                _keep(self._serving, self._serve(connection, await connection.accept_bi()))
        except (iroh.IrohError, TimeoutError):
            pass
        finally:
            self._arriving -= 1

    async def _dial(self, room: bytes) -> None:
        """An attempt is given up at once when the LAN tells of a better address."""
        self._browser = browser = lan.LanBrowser()
        await self._bound.wait()

        def announced() -> tuple[str, ...]:
            return next((found.addresses for found in browser.rooms() if found.room == room), ())

        while True:
            if near := announced():
                self._happenings.append(News.SEEN_ON_LAN)
            attempt = _keep(self._chores, self._attempt(room, near))
            deadline = time.perf_counter() + _ATTEMPT
            while not attempt.done() and time.perf_counter() < deadline and announced() == near:
                await asyncio.wait([attempt], timeout=0.05)
            if attempt.done() and not attempt.exception():
                browser.close()
                return
            attempt.cancel()
            await asyncio.sleep(_BETWEEN_ATTEMPTS * (announced() == near))

    async def _attempt(self, room: bytes, near: Sequence[str]) -> None:
        assert self._endpoint
        addresses = [*near, *await _resolved(self._reach.addresses)]
        where = iroh.EndpointAddr(
            iroh.EndpointId.from_bytes(room), self._reach.relay or None, addresses
        )
        connection = await self._endpoint.connect(where, ALPN)
        _keep(self._serving, self._serve(connection, await connection.open_bi()))

    async def _serve(self, connection: iroh.Connection, stream: iroh.BiStream) -> None:
        number, link = next(self._numbers), _Link(connection)
        self._links[number] = link
        self._happenings.append(Opened(number, connection.remote_id().to_bytes()))
        helpers: set[asyncio.Task[None]] = set()
        _keep(helpers, self._write(link, stream.send()))
        _keep(helpers, self._read_packets(number, link))
        _keep(helpers, self._watch_path(link))
        try:
            await self._read_messages(number, link, stream.recv())
        except iroh.IrohError:
            pass
        finally:
            for helper in helpers:
                helper.cancel()
            del self._links[number]
            connection.close(0, b"")
            self._happenings.append(Closed(number))

    async def _write(self, link: _Link, stream: iroh.SendStream) -> None:
        with suppress(iroh.IrohError):
            while (data := await link.outbox.get()) is not None:
                await stream.write_all(data)
                link.unsent -= len(data)
            await stream.finish()

    async def _read_messages(self, number: int, link: _Link, stream: iroh.RecvStream) -> None:
        while True:
            size = int.from_bytes(await stream.read_exact(_LENGTH_BYTES), "big")
            too_long = size > MAX_MESSAGE_BYTES
            data = b"" if too_long else await stream.read_exact(size)  # which is nonsense too
            self._happenings.append(Received(number, data, True, time.perf_counter()))
            if too_long:
                await link.connection.closed()
                return
            link.messages += 1
            while link.messages >= _MOST_MESSAGES and not self._closed:
                await asyncio.sleep(0.01)

    async def _read_packets(self, number: int, link: _Link) -> None:
        with suppress(iroh.IrohError):
            while True:
                data = await link.connection.read_datagram()
                if link.packets < _MOST_PACKETS:
                    link.packets += 1
                    self._happenings.append(Received(number, data, False, time.perf_counter()))

    async def _watch_path(self, link: _Link) -> None:
        while True:
            link.relayed = any(p.is_selected and p.is_relay for p in link.connection.paths())
            await asyncio.sleep(_PATH_PERIOD)


def local_addresses(endpoint: iroh.Endpoint) -> list[str]:
    """The likeliest first: 172.x is more often a virtual machine's than the LAN's."""
    hosts = {split_address(address)[0] for address in endpoint.addr().direct_addresses()}
    return sorted(
        (host for host in hosts if ":" not in host),
        key=lambda host: (not host.startswith("192.168."), not host.startswith("10."), host),
    )


async def _resolved(addresses: Sequence[str]) -> list[str]:
    found = []
    for address in addresses:
        with suppress(OSError, UnicodeError):
            answers = await asyncio.get_running_loop().getaddrinfo(
                *split_address(address), type=socket.SOCK_DGRAM
            )
            for *_kind, (host, port, *_scope) in answers:
                found.append(f"[{host}]:{port}" if ":" in str(host) else f"{host}:{port}")
    return found


def _keep(tasks: set[asyncio.Task[None]], work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """asyncio holds a task only weakly."""
    task = asyncio.create_task(work)
    tasks.add(task)
    task.add_done_callback(tasks.discard)
    return task
