"""The real network. iroh and zeroconf are imported only when a room is opened or looked for."""

import secrets
import time
from importlib import import_module

from shared.errors import BumpcadeError
from shared.net.permission import OFF_SWITCH, sockets_allowed
from shared.net.transport import Browser, Reach, Transport
from shared.text.i18n import _


class RealNetwork:
    def __init__(self) -> None:
        """Raises `BumpcadeError` if there can be no network play here. It opens nothing."""
        if not sockets_allowed():
            raise BumpcadeError(
                _("Network play is switched off here ({switch}).").format(switch=OFF_SWITCH)
            )
        try:
            import_module("shared.net.quic")
        except (ImportError, OSError):
            raise BumpcadeError(
                _(
                    "Network play needs the iroh library, which this computer cannot load. "
                    "It is not made for Intel Macs, or for Linux older than 2018."
                )
            ) from None

    def now(self) -> float:
        return time.perf_counter()

    def identity_of(self, secret: bytes) -> bytes:
        from shared.net.quic import identity_of

        return identity_of(secret)

    def listen(self, secret: bytes, name: str, reach: Reach) -> Transport:
        from shared.net.quic import QuicTransport

        return QuicTransport(secret, reach, name)

    def dialler(self, reach: Reach) -> Transport:
        from shared.net.quic import QuicTransport

        return QuicTransport(secrets.token_bytes(32), reach)

    def browse(self) -> Browser:
        from shared.net.lan import LanBrowser

        return LanBrowser()
