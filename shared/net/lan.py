"""Rooms on the LAN, announced and found by multicast DNS. The code is never part of it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import zeroconf
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from shared.net import background
from shared.net.interfaces import on_each_network
from shared.net.transport import Listing
from shared.text.names import short_name

SERVICE = "_bumpcade._udp.local."

_VIA = "quic-1"  # changes when one version's guests can no longer connect to another's hosts
_MOST_ROOMS = 32
_MOST_ADDRESSES = 8
_KEY_BYTES = 32
_LOOK_EVERY = 0.1  # seconds between looks at the answers
_LOOKS_A_QUESTION = 15
_FORGET_AFTER = 10_000  # ms without an answer, as from a host that has crashed
_QUERY, _POINTER, _INTERNET = 0, 12, 1  # a DNS message's flags, and a record's type and class
_UNUSABLE = (OSError, RuntimeError, zeroconf.Error)  # the LAN is optional: addresses can be typed


async def announce(room: bytes, name: str, addresses: Sequence[str], port: int) -> None:
    """Answers for the room until it is cancelled. The first address is the one to show."""
    if not addresses:
        return
    label = room.hex()[:16]  # also as the server's name, where the computer's own would go
    info = AsyncServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port=port,
        properties={"room": room.hex(), "name": name, "first": addresses[0], "via": _VIA},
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

    def text(key: bytes) -> str:
        return (info.properties.get(key) or b"").decode(errors="replace")

    try:
        room = bytes.fromhex(text(b"room"))
    except ValueError:
        return None
    near = info.parsed_addresses(zeroconf.IPVersion.V4Only)
    if len(room) != _KEY_BYTES or not (info.port and near):
        return None
    near.sort(key=lambda address: (address != text(b"first"), address))
    addresses = tuple(f"{address}:{info.port}" for address in near[:_MOST_ADDRESSES])
    return Listing(room, short_name(text(b"name")), addresses, text(b"via") != _VIA)


class LanBrowser:
    """Asks for rooms for as long as it is open.

    zeroconf's own browser falls silent after 14 s, which can be before a firewall lets it hear.
    """

    def __init__(self) -> None:
        self._rooms: dict[bytes, Listing] = {}
        self._work = background.start(on_each_network(lambda _own: self._browse()))

    def rooms(self) -> Sequence[Listing]:
        return list(self._rooms.values())

    def close(self) -> None:
        self._work.cancel()

    async def _browse(self) -> None:
        question = zeroconf.DNSOutgoing(_QUERY)
        question.add_question(zeroconf.DNSQuestion(SERVICE, _POINTER, _INTERNET))
        with suppress(*_UNUSABLE):
            async with AsyncZeroconf(ip_version=zeroconf.IPVersion.V4Only) as mdns:
                await mdns.zeroconf.async_wait_for_start()
                while True:
                    mdns.zeroconf.async_send(question)
                    for _look in range(_LOOKS_A_QUESTION):
                        await asyncio.sleep(_LOOK_EVERY)
                        heard = _heard(mdns.zeroconf)
                        # A room keeps its place in the list, under the player's focus.
                        self._rooms = {
                            key: heard[key] for key in self._rooms if key in heard
                        } | heard


def _heard(mdns: zeroconf.Zeroconf) -> dict[bytes, Listing]:
    now, rooms = zeroconf.current_time_millis(), {}
    for record in mdns.cache.get_all_by_details(SERVICE, _POINTER, _INTERNET)[:_MOST_ROOMS]:
        fresh = now - record.created < _FORGET_AFTER and not record.is_expired(now)
        if fresh and isinstance(record, zeroconf.DNSPointer):
            with suppress(zeroconf.BadTypeInNameException):
                info = AsyncServiceInfo(SERVICE, record.alias)
                if info.load_from_cache(mdns) and (listing := listing_of(info)):
                    rooms[listing.room] = listing
    return rooms
