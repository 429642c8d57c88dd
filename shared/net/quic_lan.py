"""Connections on the LAN, by aioquic. It talks to the addresses that it is given, and no others.

The host's TLS certificate holds the room's key. aioquic cannot ask for a guest's certificate, so
a guest that has checked the host's key opens its stream with its own key and a signature.
"""

import asyncio
import ssl
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from aioquic.asyncio.protocol import QuicConnectionProtocol
from aioquic.asyncio.server import QuicServer
from aioquic.quic import events
from aioquic.quic.configuration import SMALLEST_MAX_DATAGRAM_SIZE, QuicConfiguration
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet_builder import QuicSentPacket
from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from shared.net.background import Chores
from shared.net.quic import ALPN, ARRIVE_WITHIN, Address, Connection
from shared.net.transport import MAX_LINKS, MAX_MESSAGE_BYTES, News
from shared.replay.lines import MAX_FILE_BYTES

_STREAM = 0  # the first that a client opens, and the only one that is read
_KEY_BYTES, _SIGNATURE_BYTES = 32, 64
_SIGNED = b"bumpcade guest of "
_ACK_WITHIN = 0.02  # seconds: more than a tick, and less than the 25 ms that aioquic promises
_LEAST_WINDOW = 64_000  # bytes
_IDLE_AFTER = 30.0  # seconds
# aioquic cannot make a sender wait. A host sends whole replays, and a guest next to nothing.
_MOST_UNREAD_OF_HOST, _MOST_UNREAD_OF_GUEST = 2 * MAX_FILE_BYTES, 2 * MAX_MESSAGE_BYTES


class _SteadyReno(RenoCongestionControl):
    """Keeps the window wide enough for a packet on every tick, however many Wi-Fi loses.

    aioquic paces each packet as if it were full, so Reno's least window lets two through in a
    round trip.
    """

    def on_packets_lost(self, *, now: float, packets: Iterable[QuicSentPacket]) -> None:
        super().on_packets_lost(now=now, packets=packets)
        self._widen()

    def on_persistent_congestion(self) -> None:
        super().on_persistent_congestion()
        self._widen()

    def on_packet_sent(self, *, packet: QuicSentPacket) -> None:
        super().on_packet_sent(packet=packet)
        self._widen()

    def _widen(self) -> None:
        self.congestion_window = max(self.congestion_window, _LEAST_WINDOW)


register_congestion_control(ALPN, _SteadyReno)


def identity_of(secret: bytes) -> bytes:
    """The public key, which is the same as iroh derives."""
    return Ed25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()


def _configuration(**options: Any) -> QuicConfiguration:
    return QuicConfiguration(
        alpn_protocols=[ALPN],
        congestion_control_algorithm=ALPN,
        idle_timeout=_IDLE_AFTER,
        max_datagram_frame_size=SMALLEST_MAX_DATAGRAM_SIZE,
        max_datagram_size=SMALLEST_MAX_DATAGRAM_SIZE,
        **options,
    )


def _certificate(key: Ed25519PrivateKey) -> x509.Certificate:
    """Peers check only the certificate's key, so a computer's clock may be wrong."""
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, ALPN)])
    start, end = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)
    return x509.CertificateBuilder(name, name, key.public_key(), 1, start, end).sign(key, None)


class LanConnection(QuicConnectionProtocol):
    identity = b""
    relayed = False

    def __init__(self, quic: QuicConnection) -> None:
        super().__init__(quic)
        self.introduction = b""
        """Goes before the first message, so that a host hears only of the way that a guest took."""
        self._dialled = quic.configuration.is_client
        self._socket: asyncio.BaseTransport | None = None
        self._stream, self._unread = asyncio.StreamReader(), 0
        self._hear: Callable[[bytes], None] | None = None
        self._ended = self._heard_packet = False
        self._ack: asyncio.TimerHandle | None = None

    async def read(self, size: int) -> bytes:
        try:
            data = await self._stream.readexactly(size)
        except EOFError:
            raise ConnectionError("the stream has ended") from None
        self._unread -= size
        return data

    async def write(self, data: bytes) -> None:
        self._write(data, end=False)

    async def finish(self) -> None:
        self._write(b"", end=True)

    async def hear_packets(self, hear: Callable[[bytes], None]) -> None:
        self._hear = hear

    def send_packet(self, data: bytes) -> None:
        quic = self.quic_connection
        if not quic.is_closing() and len(data) <= (quic.get_datagram_frame_capacity() or 0):
            quic.send_datagram_frame(data)
            self.transmit()

    def close(self, error_code: int = 0, reason_phrase: str = "") -> None:
        super().close(error_code, reason_phrase)
        self._end()
        if self._dialled and self._socket:  # a host's socket serves all its guests
            self._socket.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._socket = transport

    def quic_event_received(self, event: events.QuicEvent) -> None:
        if isinstance(event, events.DatagramFrameReceived):
            self._heard_packet = True
            if self._hear and not self._ended:
                self._hear(event.data)
        elif isinstance(event, events.StreamDataReceived) and not self._ended:
            self._unread += len(event.data)
            most = _MOST_UNREAD_OF_HOST if self._dialled else _MOST_UNREAD_OF_GUEST
            if event.stream_id != _STREAM or self._unread > most:
                self.close()
                return
            self._stream.feed_data(event.data)
            if event.end_stream:
                self._end()
        elif isinstance(event, events.StreamReset | events.ConnectionTerminated):
            self._end()

    def transmit(self) -> None:
        """A packet's acknowledgement waits to ride on our next, which halves the traffic."""
        heard, self._heard_packet = self._heard_packet, False
        if self.quic_connection.is_closing():
            self._end()
        elif heard:
            self._ack = self._ack or asyncio.get_running_loop().call_later(
                _ACK_WITHIN, self.transmit
            )
            return
        if self._ack:
            self._ack.cancel()
            self._ack = None
        super().transmit()

    def _write(self, data: bytes, *, end: bool) -> None:
        if self.quic_connection.is_closing():
            raise ConnectionError("the connection is closed")
        self.quic_connection.send_stream_data(_STREAM, self.introduction + data, end)
        self.introduction = b""
        self.transmit()

    def _end(self) -> None:
        self._ended = True
        self._stream.feed_eof()


class AioquicCarrier:
    def __init__(self, secret: bytes, port: int | None) -> None:
        """A host listens on `port`, or on any if it is 0. A guest has None."""
        self._key = Ed25519PrivateKey.from_private_bytes(secret)
        self.identity, self.port = identity_of(secret), port or 0
        self._hosting = port is not None
        self._server: QuicServer | None = None
        self._arriving = Chores()
        self._arrived: asyncio.Queue[LanConnection] = asyncio.Queue()

    async def open(self, tell: Callable[[News], None]) -> None:
        if self._hosting:
            ours = _configuration(
                is_client=False, certificate=_certificate(self._key), private_key=self._key
            )
            socket, self._server = await asyncio.get_running_loop().create_datagram_endpoint(
                lambda: QuicServer(configuration=ours, create_protocol=self._arrive),
                ("0.0.0.0", self.port),
            )
            self.port = socket.get_extra_info("sockname")[1]

    async def accept(self, serve: Callable[[Connection], None]) -> None:
        while True:
            serve(await self._arrived.get())

    async def connect(self, room: bytes, addresses: Sequence[Address]) -> LanConnection:
        (address,) = addresses
        # No authority vouches for a room. TLS still proves the certificate's key, checked below.
        quic = QuicConnection(configuration=_configuration(verify_mode=ssl.CERT_NONE))
        _socket, connection = await asyncio.get_running_loop().create_datagram_endpoint(
            lambda: LanConnection(quic), ("::" if ":" in address[0] else "0.0.0.0", 0)
        )
        try:
            connection.connect(address)
            await connection.wait_connected()
            if quic.tls.peer_certificates[0].public_key() != Ed25519PublicKey.from_public_bytes(
                room
            ):
                raise ConnectionError("another room answers at this address")
        except BaseException:
            connection.close()
            raise
        connection.identity = room
        connection.introduction = self.identity + self._key.sign(_SIGNED + room)
        return connection

    async def close(self) -> None:
        await self._arriving.stop()
        if self._server:
            self._server.close()
            await asyncio.sleep(0)  # asyncio closes a socket on its next turn

    def _arrive(self, quic: QuicConnection, **_unused: object) -> LanConnection:
        connection = LanConnection(quic)
        if len(self._arriving) < MAX_LINKS:
            self._arriving.add(self._identify(connection))
        else:
            quic.close()
        return connection

    async def _identify(self, connection: LanConnection) -> None:
        with suppress(OSError, InvalidSignature):  # a time-out is an OSError
            async with asyncio.timeout(ARRIVE_WITHIN):
                key = await connection.read(_KEY_BYTES)
                signature = await connection.read(_SIGNATURE_BYTES)
            Ed25519PublicKey.from_public_bytes(key).verify(signature, _SIGNED + self.identity)
            connection.identity = key
            self._arrived.put_nowait(connection)
            return
        connection.close()
