"""Test hosts that can reach each other and nothing else, on a slow and lossy LAN.

Each is a new network namespace, which goes when this ends. Frames are carried between them here,
since some kernels lack netem. It needs Linux, root and iproute2; a NAT also needs nftables.
"""

from __future__ import annotations

import ctypes
import heapq
import os
import random
import select
import shutil
import struct
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from shared.net.permission import SWITCHES

SUBNET = "198.18.0"
_SEALED = "BUMPCADE_SEALED_IN"
"""Names, for a process started here, the namespace that it was meant to run in."""

_CLONE_NEWNET, _TUNSETIFF, _TAP_WITHOUT_HEADER = 0x40000000, 0x400454CA, 0x1002
_ARP = b"\x08\x06"
_SETPRIV = shutil.which("setpriv") or "setpriv"
_PROXIES = ("http_proxy", "https_proxy", "all_proxy")

_NAT = """
table ip nat {{
  chain out {{ type nat hook postrouting priority 100; oifname "lan" masquerade {ports}; }}
}}
table ip filter {{
  chain in {{ type filter hook input priority 0; iifname "lan" ct state new drop; }}
}}
"""


class CannotSealError(Exception):
    """This machine cannot make network namespaces, so no real socket may be opened."""


class Host:
    """A namespace belongs to a thread, and the processes that it starts inherit it."""

    def __init__(self) -> None:
        self.address = ""
        self.unplugged = False
        """Set it to drop everything to and from this host."""
        self._processes: list[subprocess.Popen[Any]] = []
        self._thread = ThreadPoolExecutor(1)
        self.thread_id = self._thread.submit(_seal).result()
        self._namespace = self._thread.submit(_own_namespace).result()
        self.configure("link set lo up")

    def plug_in(self, address: str) -> int:
        """Returns the file from which its frames are read, and to which others' are written."""
        self.address = address
        tap = self._thread.submit(_open_tap).result()
        self.configure(
            f"address add {address}/24 dev lan", "link set lan up", "route add 224.0.0.0/4 dev lan"
        )
        return tap

    def configure(self, *steps: str) -> None:
        self.run(["ip", "-batch", "-"], "\n".join(steps))

    def run(self, command: Sequence[str], text: str = "") -> None:
        self._thread.submit(subprocess.run, command, input=text, text=True, check=True).result()

    def start(self, command: Sequence[str | Path], env: dict[str, str], **options: Any) -> Any:
        """The process may open sockets, since they lead nowhere."""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in SWITCHES and name.lower() not in _PROXIES
        }
        env = inherited | env | {_SEALED: self._namespace}
        # Linux shares its cores between sessions, so with one each they are more like machines
        # of their own. Ctrl-C then misses them, so they are told to end with this thread.
        command = [_SETPRIV, "--pdeathsig", "KILL", *command]
        start = partial(subprocess.Popen, command, env=env, start_new_session=True, **options)
        self._processes.append(self._thread.submit(start).result())
        return self._processes[-1]

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()
        self._thread.shutdown()


def refuse_unless_sealed() -> None:
    """Stops a program that is not on a sealed host, before it opens a socket."""
    if os.environ.get(_SEALED) != _own_namespace():
        sys.exit("This is no sealed host. Run it through scripts/check-network.")


def _own_namespace() -> str:
    return str(Path("/proc/thread-self/ns/net").readlink())


def _seal() -> int:
    if sys.platform != "linux":
        raise CannotSealError("network namespaces need Linux")
    if ctypes.CDLL(None, use_errno=True).unshare(_CLONE_NEWNET):
        raise CannotSealError(f"cannot make a network namespace: {os.strerror(ctypes.get_errno())}")
    return threading.get_native_id()


def _open_tap() -> int:
    import fcntl

    try:
        tap = os.open("/dev/net/tun", os.O_RDWR)
    except OSError as problem:
        raise CannotSealError(f"cannot open /dev/net/tun: {problem.strerror}") from None
    fcntl.ioctl(tap, _TUNSETIFF, struct.pack("16sH", b"lan", _TAP_WITHOUT_HEADER))
    return tap


@dataclass
class Lan:
    """Hosts at 198.18.0.1 and up. Jitter and loss apply in each direction, and jitter reorders."""

    round_trip: float = 0.0
    jitter: float = 0.0
    loss: float = 0.0
    multicast: bool = True

    def __enter__(self) -> Lan:
        self.carried = Counter[tuple[str, str]]()
        """Bytes from one address to another, headers included."""
        self._hosts: list[Host] = []
        self._taps: dict[int, Host] = {}
        self._stop = threading.Event()
        self._carrier = threading.Thread(target=self._carry)
        self._carrier.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stop.set()
        self._carrier.join()
        for host in self._hosts:
            host.close()
        for tap in self._taps:
            os.close(tap)

    def host(self, router: Host | None = None) -> Host:
        """Makes a host whose default route leads to `router`, which passes nothing on."""
        self._hosts.append(host := Host())
        self._taps = self._taps | {host.plug_in(f"{SUBNET}.{len(self._taps) + 1}"): host}
        if router:
            host.configure(f"route add default via {router.address}")
        return host

    def behind_nat(self, *, random_ports: bool) -> Host:
        """A host behind a home router of its own, which lets in only answers."""
        router = self.host()
        self._hosts.append(host := Host())
        subnet = f"192.168.{len(self._taps)}"
        host.address = f"{subnet}.2"
        router.configure(
            f"link add home type veth peer name lan netns {host.thread_id}",
            f"address add {subnet}.1/24 dev home",
            "link set home up",
        )
        router.run(["sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"])
        router.run(["nft", "-f", "-"], _NAT.format(ports="fully-random" * random_ports))
        host.configure(
            f"address add {host.address}/24 dev lan",
            "link set lan up",
            f"route add default via {subnet}.1",
        )
        return host

    def _carry(self) -> None:
        dice = random.Random(0)
        by_mac: dict[bytes, int] = {}
        in_flight: list[tuple[float, int, bytes]] = []
        while not self._stop.is_set():
            taps = self._taps
            wait = max(0, in_flight[0][0] - time.monotonic()) if in_flight else 0.05
            for source in select.select(list(taps), [], [], wait)[0]:
                frame, sender = os.read(source, 65536), taps[source]
                by_mac[frame[6:12]] = source
                is_arp, addressed = frame[12:14] == _ARP, by_mac.get(frame[:6])
                if not (addressed or is_arp or self.multicast):
                    continue
                for tap in [addressed] if addressed else taps.keys() - {source}:
                    self.carried[sender.address, taps[tap].address] += len(frame)
                    lost = not is_arp and dice.random() < self.loss
                    if not (lost or taps[tap].unplugged or sender.unplugged):
                        delay = self.round_trip / 2 + dice.uniform(-self.jitter, self.jitter)
                        heapq.heappush(in_flight, (time.monotonic() + delay, tap, frame))
            while in_flight and in_flight[0][0] <= time.monotonic():
                os.write(*heapq.heappop(in_flight)[1:])
