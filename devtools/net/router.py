"""Listens on a sealed LAN's router, and prints what it is asked. It answers nothing."""

import socket
import struct
from ipaddress import IPv4Address, IPv4Network

from devtools.net.sealed import SUBNET, refuse_unless_sealed

_IP, _UDP = 0x0800, 17
_SSDP = 1900
_PORT_CONTROL = 5351  # NAT-PMP is version 0 of what is spoken there, and PCP version 2


def request_in(packet: bytes) -> str:
    """What an IPv4 packet asks of a router, if anything."""
    to, body = IPv4Address(packet[16:20]), packet[4 * (packet[0] & 0xF) :]
    port = struct.unpack("!H", body[2:4])[0] if packet[9] == _UDP else 0
    if port == _SSDP:
        return "UPnP"
    if port == _PORT_CONTROL:
        return "PCP" if body[8] else "NAT-PMP"
    return "" if to.is_multicast or to in IPv4Network(f"{SUBNET}.0/24") else f"a route to {to}"


def main() -> None:
    refuse_unless_sealed()
    with (
        socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(_IP)) as wire,
        socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as control,
    ):
        control.bind(("", _PORT_CONTROL))  # or the first request is refused, and none follows
        print("listening", flush=True)
        while True:
            if request := request_in(wire.recv(65536)):
                print(request, flush=True)


if __name__ == "__main__":
    main()
