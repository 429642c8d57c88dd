"""Connections beyond the LAN, by iroh. Only internet play may import this.

Every iroh endpoint asks the router to forward a port, and its Python binding cannot stop that.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import iroh

from shared.net.background import Chores
from shared.net.quic import ALPN, ARRIVE_WITHIN, Address, Connection
from shared.net.transport import MAX_LINKS, MAX_MESSAGE_BYTES, News, Reach

_RELAY_WITHIN = 8.0  # seconds
_CLOSE_WITHIN = 0.3
_PATH_PERIOD = 1.0

T = TypeVar("T")


def endpoint_options(secret: bytes, reach: Reach, *, hosting: bool) -> iroh.EndpointOptions:
    """With a relay of the player's own, the preset that contacts iroh's servers is left out."""
    assert reach.internet
    return iroh.EndpointOptions(
        preset=iroh.preset_minimal() if reach.relay else iroh.preset_n0(),
        relay_mode=iroh.RelayMode.custom_from_urls([reach.relay]) if reach.relay else None,
        secret_key=secret,
        alpns=[ALPN.encode()] if hosting else [],
        bind_addr=f"0.0.0.0:{reach.port}",
    )


async def _done(work: Awaitable[T]) -> T:
    """Turns iroh's error into the one that the transport expects."""
    with suppress(iroh.IrohError):
        return await work
    raise ConnectionError("iroh failed")


class IrohConnection:
    def __init__(self, connection: iroh.Connection, stream: iroh.BiStream) -> None:
        self.identity, self.relayed = connection.remote_id().to_bytes(), False
        self._connection, self._out, self._in = connection, stream.send(), stream.recv()
        self._idle_space = connection.datagram_send_buffer_space()

    async def read(self, size: int) -> bytes:
        return await _done(self._in.read_exact(size))

    async def write(self, data: bytes) -> None:
        await _done(self._out.write_all(data))

    async def finish(self) -> None:
        await _done(self._out.finish())

    async def hear_packets(self, hear: Callable[[bytes], None]) -> None:
        loop, look_at = asyncio.get_running_loop(), 0.0
        with suppress(iroh.IrohError):
            while True:
                if loop.time() > look_at:
                    look_at = loop.time() + _PATH_PERIOD
                    paths = self._connection.paths()
                    self.relayed = any(path.is_selected and path.is_relay for path in paths)
                hear(await self._connection.read_datagram())

    def send_packet(self, data: bytes) -> None:
        with suppress(iroh.IrohError):
            # Each packet repeats the last, so one that would have to queue is better unsent.
            if self._connection.datagram_send_buffer_space() >= self._idle_space:
                self._connection.send_datagram(data)

    def close(self) -> None:
        self._connection.close(0, b"")


class IrohCarrier:
    def __init__(self, secret: bytes, reach: Reach, *, hosting: bool) -> None:
        self._secret, self._reach, self._hosting = secret, reach, hosting
        self._endpoint: iroh.Endpoint | None = None
        self._watching, self._arriving = Chores(), Chores()

    async def open(self, tell: Callable[[News], None]) -> None:
        options = endpoint_options(self._secret, self._reach, hosting=self._hosting)
        self._endpoint = await _done(iroh.Endpoint.bind(options))
        self._watching.add(self._watch_relay(self._endpoint, tell))

    async def accept(self, serve: Callable[[Connection], None]) -> None:
        while self._endpoint and (incoming := await self._endpoint.accept_next()):
            if len(self._arriving) < MAX_LINKS:
                self._arriving.add(self._accept(incoming, serve))
            else:
                await incoming.refuse()

    async def connect(self, room: bytes, addresses: Sequence[Address]) -> IrohConnection:
        assert self._endpoint
        written = [
            f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host, port in addresses
        ]
        key = iroh.EndpointId.from_bytes(room)
        where = iroh.EndpointAddr(key, self._reach.relay or None, written)
        connection = await _done(self._endpoint.connect(where, ALPN.encode()))
        return IrohConnection(connection, await _done(connection.open_bi()))

    async def close(self) -> None:
        await self._watching.stop()
        await self._arriving.stop()
        if self._endpoint:
            with suppress(iroh.IrohError, TimeoutError):
                await asyncio.wait_for(self._endpoint.close(), _CLOSE_WITHIN)
        self._endpoint = None  # iroh keeps its ports until the last of its objects has gone

    async def _watch_relay(self, endpoint: iroh.Endpoint, tell: Callable[[News], None]) -> None:
        online = self._watching.add(endpoint.online())
        await asyncio.wait([online], timeout=_RELAY_WITHIN)
        if not online.done():
            tell(News.RELAY_UNREACHABLE)
        await online
        tell(News.RELAY_REACHED)

    async def _accept(self, incoming: iroh.Incoming, serve: Callable[[Connection], None]) -> None:
        with suppress(iroh.IrohError, TimeoutError):
            async with asyncio.timeout(ARRIVE_WITHIN):
                connection = await (await incoming.accept()).connect()
                connection.set_max_concurrent_bi_streams(1)
                connection.set_max_concurrent_uni_streams(0)
                connection.set_receive_window(2 * MAX_MESSAGE_BYTES)
                serve(IrohConnection(connection, await connection.accept_bi()))
