"""This computer's addresses on the networks that it is connected to."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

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


def _address_of_default_route() -> str:
    """Connecting a UDP socket only looks up the route. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_BEYOND_THE_ROUTER)
        return str(probe.getsockname()[0])
    return ""
