"""The real network. Its libraries are imported only when a room is opened or looked for."""

import secrets
import time

from shared.errors import BumpcadeError
from shared.net.permission import sockets_allowed, why_no_sockets
from shared.net.transport import Browser, Reach, Transport
from shared.text.i18n import _


class RealNetwork:
    def __init__(self) -> None:
        """Raises `BumpcadeError` if network play is switched off. It opens nothing."""
        if not sockets_allowed():
            raise BumpcadeError(why_no_sockets())

    def now(self) -> float:
        return time.perf_counter()

    def identity_of(self, secret: bytes) -> bytes:
        from shared.net.quic_lan import identity_of

        return identity_of(secret)

    def listen(self, secret: bytes, name: str, reach: Reach) -> Transport:
        return _transport(secret, reach, name)

    def dialler(self, reach: Reach) -> Transport:
        return _transport(secrets.token_bytes(32), reach, None)

    def browse(self) -> Browser:
        from shared.net.lan import LanBrowser

        return LanBrowser()


def _transport(secret: bytes, reach: Reach, host_name: str | None) -> Transport:
    """Only internet play loads iroh, which then has the port that the host asked for."""
    from shared.net.quic import QuicTransport
    from shared.net.quic_lan import AioquicCarrier

    hosting, far, port = host_name is not None, None, reach.port
    if reach.internet:
        try:
            from shared.net.quic_internet import IrohCarrier
        except (ImportError, OSError):
            raise BumpcadeError(
                _(
                    "Internet play needs the iroh library, which is not made for Intel Macs, or "
                    "for Linux older than 2018. You can still play on your own network."
                )
            ) from None
        far, port = IrohCarrier(secret, reach, hosting=hosting), 0
    return QuicTransport(AioquicCarrier(secret, port if hosting else None), far, reach, host_name)
