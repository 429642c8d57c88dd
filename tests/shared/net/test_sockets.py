"""What can be checked of the real transport without opening a socket."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from shared.errors import BumpcadeError
from shared.net import permission, sockets
from shared.net.addresses import read_relay, split_address, with_own_relay
from shared.net.transport import Listing, Reach


def test_sockets_need_a_real_start_and_no_switch(monkeypatch):
    for allowed, switches in ((False, ()), (True, ()), *((True, [s]) for s in permission.SWITCHES)):
        monkeypatch.setattr(permission, "_allowed", allowed)
        environment = SimpleNamespace(environ=dict.fromkeys(switches, "1"))
        monkeypatch.setattr(permission, "os", environment)
        assert permission.sockets_allowed() == (allowed and not switches)


def test_without_iroh_network_play_says_why(monkeypatch):
    monkeypatch.setattr(sockets, "sockets_allowed", lambda: True)
    monkeypatch.setitem(sys.modules, "iroh", None)
    monkeypatch.delitem(sys.modules, "shared.net.quic", raising=False)
    with pytest.raises(BumpcadeError, match="Intel Macs"):
        sockets.RealNetwork()


def test_the_network_libraries_are_not_loaded_until_they_are_wanted():
    program = (
        "import sys, shared.cli.arguments as a, shared.cli.rooms_headless; a.build_parser();"
        "sys.exit(bool({'iroh', 'zeroconf'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize(
    ("reach", "preset", "relays"),
    [
        (Reach(), "minimal", []),
        (Reach(relay="https://relay.example.org"), "minimal", ["https://relay.example.org/"]),
        (Reach(public=True), "public", None),
    ],
)
def test_only_a_public_room_gets_the_preset_with_irohs_servers(monkeypatch, reach, preset, relays):
    iroh = pytest.importorskip("iroh", reason="it has no wheel for this system")
    from shared.net.quic import endpoint_options

    monkeypatch.setattr(iroh, "preset_n0", lambda: "public")
    monkeypatch.setattr(iroh, "preset_minimal", lambda: "minimal")
    options = endpoint_options(bytes(32), reach, hosting=False)
    assert (options.preset, options.alpns) == (preset, [])
    assert (options.relay_mode and options.relay_mode.relay_map().urls()) == relays


def test_an_announcement_is_read_with_care():
    from zeroconf import ServiceInfo

    from shared.net.lan import SERVICE, listing_of

    def read(address="192.168.1.20", **properties):
        name = f"x.{SERVICE}"
        info = ServiceInfo(SERVICE, name, 4000, properties=properties, parsed_addresses=[address])
        return listing_of(info)

    key = "ab" * 32
    found = Listing(bytes.fromhex(key), "Ada\ufffd" + "x" * 8, ("192.168.1.20:4000",))
    assert read(room=key, name=b"\x1bAda\xff" + b"x" * 200) == found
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
