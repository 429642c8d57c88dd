"""What can be checked of the real transport without opening a socket."""

import struct
import subprocess
import sys
from ipaddress import IPv4Address
from types import SimpleNamespace

import pytest

from devtools.net.router import request_in
from shared.errors import BumpcadeError
from shared.net import interfaces, permission, sockets
from shared.net.quic_lan import identity_of
from shared.net.transport import Listing, Reach, read_relay, split_address, with_own_relay


def test_sockets_need_a_real_start_and_no_switch(monkeypatch):
    for allowed, switches in ((False, ()), (True, ()), *((True, [s]) for s in permission.SWITCHES)):
        monkeypatch.setattr(permission, "_allowed", allowed)
        environment = SimpleNamespace(environ=dict.fromkeys(switches, "1"))
        monkeypatch.setattr(permission, "os", environment)
        assert permission.sockets_allowed() == (allowed and not switches)


def test_a_room_on_the_lan_needs_no_iroh_and_internet_play_says_that_it_does(monkeypatch):
    monkeypatch.setattr(sockets, "sockets_allowed", lambda: True)
    monkeypatch.setattr("shared.net.quic.QuicTransport", lambda near, far, *_rest: (near.port, far))
    monkeypatch.setitem(sys.modules, "iroh", None)
    monkeypatch.delitem(sys.modules, "shared.net.quic_internet", raising=False)
    network = sockets.RealNetwork()
    assert network.listen(bytes(32), "Ada", Reach(port=4000)) == (4000, None)
    assert network.dialler(Reach(addresses=("203.0.113.7:4000",))) == (0, None)
    for reach in (Reach(public=True), Reach(relay="https://relay.example.org")):
        with pytest.raises(BumpcadeError, match="Intel Macs"):
            network.dialler(reach)


def test_the_address_of_the_default_route_comes_first(monkeypatch):
    found = [
        "127.0.0.1",
        "169.254.3.3",
        "192.168.56.1",
        ("fe80::1", 0, 0),
        "10.0.0.7",
        "172.17.0.1",
    ]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in found]
    monkeypatch.setattr(interfaces.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(interfaces, "_address_of_default_route", lambda: "10.0.0.7")
    assert interfaces.own_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1", "169.254.3.3"]


@pytest.mark.parametrize(
    ("to", "port", "data", "heard"),
    [
        ("239.255.255.250", 1900, b"M-SEARCH", "UPnP"),
        ("198.18.0.1", 5351, b"\0\0", "NAT-PMP"),
        ("198.18.0.1", 5351, b"\2\1", "PCP"),
        ("203.0.113.7", 53, b"", "a route to 203.0.113.7"),
        ("224.0.0.251", 5353, b"", ""),
    ],
)
def test_the_checks_router_tells_requests_apart(to, port, data, heard):
    header = struct.pack("!B8xB6x4s2xH4x", 0x45, 17, IPv4Address(to).packed, port)
    assert request_in(header + data) == heard


def test_the_network_libraries_are_not_loaded_until_they_are_wanted():
    program = (
        "import sys, shared.cli.arguments as a, shared.cli.rooms_headless; a.build_parser();"
        "sys.exit(bool({'aioquic', 'iroh', 'zeroconf'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize(
    ("reach", "preset", "relays"),
    [
        (Reach(relay="https://relay.example.org"), "minimal", ["https://relay.example.org/"]),
        (Reach(public=True), "public", None),
    ],
)
def test_only_a_public_room_gets_the_preset_with_irohs_servers(monkeypatch, reach, preset, relays):
    iroh = pytest.importorskip("iroh", reason="it has no wheel for this system")
    from shared.net.quic_internet import endpoint_options

    monkeypatch.setattr(iroh, "preset_n0", lambda: "public")
    monkeypatch.setattr(iroh, "preset_minimal", lambda: "minimal")
    options = endpoint_options(bytes(32), reach, hosting=False)
    assert (options.preset, options.alpns) == (preset, [])
    assert (options.relay_mode and options.relay_mode.relay_map().urls()) == relays
    secret = bytes(range(32))
    assert identity_of(secret) == iroh.SecretKey.from_bytes(secret).public().to_bytes()


def test_an_announcement_is_read_with_care():
    from zeroconf import ServiceInfo

    from shared.net.lan import SERVICE, listing_of

    def read(address="192.168.1.20", **properties):
        name = f"x.{SERVICE}"
        info = ServiceInfo(
            SERVICE, name, 4000, properties=properties, parsed_addresses=address.split()
        )
        return listing_of(info)

    key = "ab" * 32
    found = Listing(bytes.fromhex(key), "Ada\ufffd" + "x" * 8, ("192.168.1.20:4000",))
    assert read(room=key, name=b"\x1bAda\xff" + b"x" * 200, via="quic-1") == found
    assert read(room=key).other_version
    two = read("10.0.0.7 192.168.1.20", room=key, first="192.168.1.20")
    assert two.addresses == ("192.168.1.20:4000", "10.0.0.7:4000")
    assert read(room=key, address="fe80::1") is None
    assert [read(room=room) for room in (b"\xff", "ab", "no", None)] == [None] * 4


def test_addresses_and_relays_are_read_as_people_type_them():
    for typed in ("10.0.0.2:40", " 10.0.0.2 40", "10。0。0。2：40"):
        assert split_address(typed) == ("10.0.0.2", 40)
    assert split_address("[fe80::1]:40") == ("fe80::1", 40)
    for typed in ("", "host", "host:0", "host:99999", "[:1", "a/b:1"):
        with pytest.raises(BumpcadeError):
            split_address(typed)
    assert read_relay("relay.example.org") == "https://relay.example.org"
    assert with_own_relay(Reach(), "relay.example.org") == Reach()
