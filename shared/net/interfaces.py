"""This computer's addresses on the networks that it is connected to."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from shared.net import background

_ADDRESSES_EVERY = 2.0  # seconds
_BEYOND_THE_ROUTER = ("192.0.2.1", 9)  # an address kept for examples


def own_addresses() -> list[str]:
    """The default route's is first: a virtual machine's or a hotspot's reaches fewer friends."""
    found = {
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    }
    usual = _address_of_default_route()
    usable = [address for address in found if not address.is_loopback]
    usable.sort(key=lambda address: (str(address) != usual, address.is_link_local, -int(address)))
    return [str(address) for address in usable]


async def on_each_network(work: Callable[[Sequence[str]], background.Work]) -> None:
    """Runs `work` with this computer's addresses, and starts it afresh whenever they change."""
    chores, known = background.Chores(), None
    try:
        while True:
            if (own := await asyncio.to_thread(own_addresses)) != known or not chores:
                await chores.stop()
                chores.add(work(known := own))
            await asyncio.sleep(_ADDRESSES_EVERY)
    finally:
        await chores.stop()


def _address_of_default_route() -> str:
    """Connecting a UDP socket only looks up the route. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_BEYOND_THE_ROUTER)
        return str(probe.getsockname()[0])
    return ""
