"""Serves the pad's page and its WebSocket, in the network's thread, to those who have the secret.

It knows nothing of seats: what the pages say is queued, for `Phones` to take on the main thread.
"""

import asyncio
import hmac
import logging
import secrets
import socket
import time
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from shared.desktop.phones import messages, site
from shared.desktop.phones.messages import FromPhone, Hello, Parting, Rumble, Seated
from shared.net import background
from shared.net.interfaces import on_each_network, own_addresses

LOOPBACK = "127.0.0.1"
MOST_CONNECTIONS = 128
MOST_FROM_ONE_ADDRESS = 32  # a browser opens six to load the page

_SECRET_LETTERS, _SECRET_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12  # 59 bits, none alike
_SPEAK_WITHIN = 10.0  # seconds for a request, and again for a hello
_BYTES_A_SECOND, _BURST = 16_000, 48_000  # of one connection; two busy thumbs send about 7,000
_MOST_UNSENT = 64  # messages to a phone that does not read them
_POLICY = "default-src 'self'; connect-src 'self' ws://{host}; frame-ancestors 'none'"
_HEADERS = {
    "Cache-Control": "no-store",
    "Connection": "close",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

# A stranger's bad request must not print a traceback.
_LOG = logging.Logger(__name__, logging.CRITICAL + 1)


class Link(ServerConnection):
    """One connection from a phone. `tell` and `part` are for the main thread."""

    def __init__(self, crowd: Counter[str], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.may_join = False
        """The phone has the current secret. With an older one it can only retake its seat."""
        self._crowd, self._from = crowd, ""
        self._spent, self._spent_at = 0.0, time.perf_counter()
        self._sending = background.Chores()

    def tell(self, message: Seated | Rumble) -> None:
        background.call(self._tell, msgspec.json.encode(message).decode())

    def part(self, why: Parting) -> None:
        background.start(self.close(why))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._from = (transport.get_extra_info("peername") or ("",))[0]
        self._crowd[self._from] += 1
        if (
            self._crowd[self._from] > MOST_FROM_ONE_ADDRESS
            or self._crowd.total() > MOST_CONNECTIONS
        ):
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._crowd -= Counter([self._from])
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Counting bytes bounds every kind of flood: messages, pings and headers alike."""
        now = time.perf_counter()
        self._spent = max(0, self._spent - (now - self._spent_at) * _BYTES_A_SECOND) + len(data)
        self._spent_at = now
        if self._spent > _BURST:
            self.transport.abort()
        else:
            super().data_received(data)

    def _tell(self, text: str) -> None:
        async def send() -> None:
            with suppress(ConnectionClosed):
                await self.send(text)

        if len(self._sending) < _MOST_UNSENT:
            self._sending.add(send())


class Heard(NamedTuple):
    link: Link
    message: FromPhone | None
    """None when the link has closed."""
    at: float


class Server:
    def __init__(self, port: int = 0, *, loopback: bool = False) -> None:
        """Listens at once, on any port if it is 0. Raises `OSError` if it cannot."""
        listener = socket.create_server((LOOPBACK if loopback else "0.0.0.0", port))
        self.port: int = listener.getsockname()[1]
        self.address = LOOPBACK if loopback else _first(own_addresses())
        self.heard: deque[Heard] = deque()
        self._secrets: list[str] = []
        self.change_secret()
        self._closing = asyncio.Event()
        self._work = background.start(self._serve(listener, follow=not loopback))

    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.port}/{self._secrets[-1]}/"

    @property
    def on_a_network(self) -> bool:
        return self.address != LOOPBACK

    def change_secret(self) -> None:
        secret = "".join(secrets.choice(_SECRET_LETTERS) for _letter in range(_SECRET_LENGTH))
        self._secrets = [*self._secrets, secret]

    def close(self) -> None:
        async def stop() -> None:
            self._closing.set()
            await asyncio.wrap_future(self._work)

        background.finish(stop())

    async def _serve(self, listener: socket.socket, *, follow: bool) -> None:
        async def note(own: Sequence[str]) -> None:
            self.address = _first(own)

        chores = background.Chores()
        async with serve(
            self._listen,  # type: ignore[arg-type]
            sock=listener,
            create_connection=partial(Link, Counter()),  # type: ignore[arg-type]
            process_request=self._answer,  # type: ignore[arg-type]
            compression=None,
            max_size=messages.MAX_BYTES,
            open_timeout=_SPEAK_WITHIN,
            close_timeout=1,
            ping_interval=None,
            server_header=None,
            logger=_LOG,
        ):
            if follow:
                chores.add(on_each_network(note))
            await self._closing.wait()
            await chores.stop()

    def _answer(self, link: Link, request: Request) -> Response | None:
        """None lets the request become a WebSocket."""
        said = partial(_header, request)
        secret, slash, name = request.path.partition("?")[0][1:].lower().partition("/")
        given = secret.encode(errors="replace")
        matches = [hmac.compare_digest(given, each.encode()) for each in self._secrets]
        # Any page on the LAN may send requests here, or have a name of its own lead here.
        host = f"{link.local_address[0]}:{self.port}".removesuffix(":80")
        if said("Host") == host and any(matches):
            if not slash:
                return _response(HTTPStatus.TEMPORARY_REDIRECT, b"", Location=f"/{secret}/")
            if name == "socket" and said("Origin") == f"http://{host}":
                link.may_join = matches[-1]
                return None
            if found := site.file(name or "index.html", said("Accept-Language")):
                policy = _POLICY.format(host=host)
                more = {"Content-Type": found[0], "Content-Security-Policy": policy}
                return _response(HTTPStatus.OK, found[1], **more)
        advice = site.translated(site.NOT_FOUND, said("Accept-Language"))
        return _response(HTTPStatus.FORBIDDEN, advice.encode())

    async def _listen(self, link: Link) -> None:
        greeted = False
        try:
            while True:
                data = await asyncio.wait_for(link.recv(), None if greeted else _SPEAK_WITHIN)
                message = messages.read(data)
                if isinstance(message, Hello) == greeted:
                    raise msgspec.ValidationError("a hello comes first, and once")
                greeted = True
                self.heard.append(Heard(link, message, time.perf_counter()))
        except ConnectionClosed:
            why = None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            why = Parting.NONSENSE
        except TimeoutError:
            why = Parting.SILENT
        self.heard.append(Heard(link, None, time.perf_counter()))
        if why:
            await link.close(why)


def _first(own: Sequence[str]) -> str:
    return own[0] if own else LOOPBACK


def _header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


def _response(status: HTTPStatus, body: bytes, **more: str) -> Response:
    plain = {"Content-Type": "text/plain; charset=utf-8", "Content-Length": str(len(body))}
    return Response(status, status.phrase, Headers(_HEADERS | plain | more), body)
