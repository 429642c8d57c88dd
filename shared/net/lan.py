"""Rooms on the LAN, announced and found by multicast DNS. The code is never part of it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from shared.net import background
from shared.net.transport import Listing
from shared.storage.names import short_name

SERVICE = "_bumpcade._udp.local."

_MOST_ROOMS = 32
_MOST_ADDRESSES = 8
_ANSWER_WITHIN = 3000  # ms
_KEY_BYTES = 32
_UNUSABLE = (OSError, RuntimeError, zeroconf.Error)  # the LAN is optional: addresses can be typed


async def announce(room: bytes, name: str, addresses: Sequence[str], port: int) -> None:
    """Until it is cancelled."""
    label = room.hex()[:16]  # also as the server's name, where the computer's own would go
    info = AsyncServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port=port,
        properties={"room": room.hex(), "name": name},
        server=f"{label}.local.",
        parsed_addresses=list(addresses),
    )
    with suppress(*_UNUSABLE):
        async with AsyncZeroconf(ip_version=zeroconf.IPVersion.V4Only) as responder:
            # The name is a fresh public key, so there is no need to probe for a clash.
            await responder.async_register_service(info, cooperating_responders=True)
            await asyncio.Event().wait()


def listing_of(info: zeroconf.ServiceInfo) -> Listing | None:
    """None for an announcement that is not a room's."""
    try:
        room = bytes.fromhex((info.properties.get(b"room") or b"").decode())
    except ValueError:
        return None
    near = info.parsed_addresses(zeroconf.IPVersion.V4Only)
    if len(room) != _KEY_BYTES or not (info.port and near):
        return None
    name = short_name((info.properties.get(b"name") or b"").decode(errors="replace"))
    return Listing(room, name, tuple(f"{a}:{info.port}" for a in near[:_MOST_ADDRESSES]))


class LanBrowser:
    def __init__(self) -> None:
        self._rooms: dict[str, Listing] = {}
        self._asking: dict[str, asyncio.Task[None]] = {}
        self._work = background.start(self._browse())

    def rooms(self) -> Sequence[Listing]:
        return list(self._rooms.copy().values())

    def close(self) -> None:
        self._work.cancel()

    async def _browse(self) -> None:
        with suppress(*_UNUSABLE):
            async with (
                AsyncZeroconf(ip_version=zeroconf.IPVersion.V4Only) as mdns,
                AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[self._changed]),
            ):
                await asyncio.Event().wait()

    def _changed(
        self,
        zeroconf: zeroconf.Zeroconf,
        service_type: str,
        name: str,
        state_change: zeroconf.ServiceStateChange,
    ) -> None:
        """zeroconf passes these by name."""
        if state_change is state_change.Removed:
            self._rooms.pop(name, None)
        elif name not in self._asking and len(self._rooms) + len(self._asking) < _MOST_ROOMS:
            self._asking[name] = asyncio.create_task(self._ask(zeroconf, name))

    async def _ask(self, mdns: zeroconf.Zeroconf, name: str) -> None:
        try:
            info = AsyncServiceInfo(SERVICE, name)
            if await info.async_request(mdns, _ANSWER_WITHIN) and (listing := listing_of(info)):
                self._rooms[name] = listing
        finally:
            del self._asking[name]
