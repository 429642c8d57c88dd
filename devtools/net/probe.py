"""Uses the real transport with no room on it, on a sealed test host, and prints what it sees."""

import gc
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import psutil

from devtools.net.processes import expect, wait_until
from devtools.net.sealed import refuse_unless_sealed
from shared.net.permission import allow_sockets
from shared.net.sockets import RealNetwork
from shared.net.transport import MAX_MESSAGE_BYTES, Opened, Reach, Received, Transport

_SECRET = bytes(range(32))

Kind = TypeVar("Kind")


def host(network: RealNetwork) -> None:
    """Prints the address that the host's screen would show."""
    transport = network.listen(_SECRET, "Ada", Reach())
    _follow(lambda: " ".join(transport.addresses[:1]))


def browse(network: RealNetwork) -> None:
    """Prints the address of each listed room."""
    browser = network.browse()
    _follow(lambda: " ".join(room.addresses[0] for room in browser.rooms()))


def leave(network: RealNetwork, relay: str = "") -> None:
    """A host sends a guest some long messages and leaves. Prints how long their ports stay."""
    gc.disable()
    reach, sent = Reach(relay=relay), [bytes([n]) * MAX_MESSAGE_BYTES for n in range(3)]
    hosting, joining = network.listen(_SECRET, "Ada", reach), network.dialler(reach)
    joining.dial(hosting.identity)
    joining.send_message(_next(joining, Opened, 1)[0].link, b"hello")
    (opened,) = _next(hosting, Opened, 1)
    expect(opened.identity == joining.identity, "the host mistakes its guest")
    for message in sent:
        hosting.send_message(opened.link, message)
    expect([each.data for each in _next(joining, Received, 3)] == sent, "a message was changed")
    expect(bool(relay) == ("iroh" in sys.modules), "iroh is loaded for the wrong kind of room")
    hosting.close()
    joining.close()
    left = time.monotonic()
    while (ports := psutil.Process().net_connections("udp")) and time.monotonic() < left + 10:
        time.sleep(0.01)
    expect(not ports, f"still bound: {[port.laddr for port in ports]}")
    print(f"{time.monotonic() - left:.2f}")


def _next(transport: Transport, kind: type[Kind], count: int) -> list[Kind]:
    found: list[Kind] = []

    def enough() -> bool:
        found.extend(each for each in transport.poll() if isinstance(each, kind))
        return len(found) >= count

    wait_until(enough, kind.__name__)
    return found


def _follow(look: Callable[[], str]) -> None:
    last = None
    while True:
        if (seen := look()) != last:
            print(last := seen, flush=True)
        time.sleep(0.05)


if __name__ == "__main__":
    refuse_unless_sealed()
    allow_sockets()
    jobs: dict[str, Callable[..., None]] = {"host": host, "browse": browse, "leave": leave}
    jobs[sys.argv[1]](RealNetwork(), *sys.argv[2:])
