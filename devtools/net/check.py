"""Plays real processes against each other over the real transports, on sealed test hosts.

No packet can leave them. It needs Linux and root, and says so and passes without them only with
--short. Speed and ping are judged only in the full form, which wants a quiet machine.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from devtools.net.against_build import play_against
from devtools.net.processes import (
    PATIENCE,
    CheckFailedError,
    Side,
    Tool,
    describe,
    expect,
    expect_one_game,
    speed,
    start_relay,
    total,
    wait_until,
)
from devtools.net.sealed import SUBNET, CannotSealError, Host, Lan
from devtools.packaging.unpacked import unpacked
from devtools.xvfb import start_server
from shared.net.codes import new_code
from shared.net.peer import DROP_AFTER
from shared.storage.folders import HOME_VARIABLE
from shared.world import TICK_RATE

_PROJECT = Path(__file__).resolve().parents[2]
_BAD_LINK = {"round_trip": 0.150, "jitter": 0.020, "loss": 0.05}
_AWFUL_LINK = {"round_trip": 0.300, "jitter": 0.020, "loss": 0.20}
_MOST_BYTES_A_SECOND = 12_000
_LEAST_SPEED = 0.99
_NO_LISTING = """
table ip filter {
  chain in { type filter hook input priority 0; udp dport 5353 drop; }
}
"""
_TANKS = ("tanks", "--difficulty", "easy")


@dataclass
class Plan:
    folder: Path
    seconds: float
    """Of play, in a check of ordinary length."""
    minutes: float
    """Of each game, in the long checks."""
    timed: bool
    pictures: Path | None = None

    def room(
        self, hosts: Sequence[Host], game: Sequence[str], seconds: float, *flags: str
    ) -> list[Side]:
        """`flags` are for all. A guest is given the host's address where no LAN could list it."""
        ticks = str(round(seconds * TICK_RATE))
        options = ("--seed", "7", "--players", str(len(hosts)), "--ticks", ticks, "--keep-playing")
        host = Side(hosts[0], self.folder / "host", "host", *game, *options, *flags)
        code = host.room()["code"].lower()
        return [
            host,
            *(
                Side(guest, self.folder / f"guest{number}", "join", code, *flags)
                for number, guest in enumerate(hosts[1:], 1)
            ),
        ]


def _four_on_a_bad_link(plan: Plan, game: Sequence[str], seconds: float) -> str:
    with Lan(**_BAD_LINK) as lan:  # type: ignore[arg-type]
        results = expect_one_game(plan.room([lan.host() for _ in range(4)], game, seconds), seconds)
    # All that was sent, from the first handshake on, against the time of play alone.
    traffic = max(lan.carried.values()) / total(results[0], "seconds")
    figures = f"{describe(results)}, {traffic / 1000:.1f} KB/s"
    if plan.timed:
        expect(speed(results) >= _LEAST_SPEED, f"too slow: {figures}")
        expect(traffic < _MOST_BYTES_A_SECOND, f"too much traffic: {figures}")
    return figures


def lossy(plan: Plan) -> str:
    """Four players at 150 ms, with 20 ms of jitter and 5% loss, who find the room by its code."""
    return _four_on_a_bad_link(plan, _TANKS, plan.seconds)


def awful(plan: Plan) -> str:
    """Four players at 300 ms and 20% loss."""
    with Lan(**_AWFUL_LINK) as lan:  # type: ignore[arg-type]
        sides = plan.room([lan.host() for _ in range(4)], _TANKS, plan.seconds)
        return describe(expect_one_game(sides, 4 * plan.seconds))


def address(plan: Plan) -> str:
    """With multicast blocked, a code alone finds nothing and says why; an address works."""
    with Lan(multicast=False) as lan:
        here, there = lan.host(), lan.host()
        host = Side(here, plan.folder / "host", "host", "down100", "--ticks", "120")
        room = host.room()
        lost = Side(there, plan.folder / "lost", "join", room["code"])
        lost.finish(status=1)
        expect("type the host's address" in lost.said, f"no advice: {lost.said}")
        at = f"{here.address}:{room['port']}"
        guest = Side(there, plan.folder / "guest", "join", room["code"], "--address", at)
        return describe(expect_one_game([host, guest], 2))


def router(plan: Plan) -> str:
    """A room on the LAN asks nothing of the router. Internet play does, so a request is heard."""
    with Lan() as lan:
        gateway = Tool(lan.host(), "router")
        here, there, beside = (lan.host(gateway.host) for _ in range(3))
        game = ("down100", "--players", "3", "--ticks", "120")
        host = Side(here, plan.folder / "host", "host", *game)
        code, at = host.room()["code"], f"{here.address}:{host.room()['port']}"
        by_code = Side(there, plan.folder / "code", "join", code)
        by_address = Side(beside, plan.folder / "address", "join", code, "--address", at)
        expect_one_game([host, by_code, by_address], 2)
        expect(not gateway.lines[1:], f"the router was asked for {sorted(set(gateway.lines[1:]))}")
        Side(here, plan.folder / "far", "host", "down100", "--relay", start_relay(lan.host()))
        wait_until(lambda: "UPnP" in gateway.lines, "iroh's request")
    return f"nothing on the LAN; {', '.join(sorted(set(gateway.lines[1:])))} in internet play"


def listing(plan: Plan) -> str:
    """The list of rooms follows a firewall that opens late, a new address, and a host's crash."""
    with Lan(multicast=False) as lan:
        gateway = lan.host()
        here, there = lan.host(gateway), lan.host(gateway)
        here.configure(  # as VirtualBox does
            "link add virtual type veth peer name machine",
            "address add 192.168.56.1/24 dev virtual",
            "link set virtual up",
        )
        host, browser = Tool(here, "probe", "host"), Tool(there, "probe", "browse")
        host.prints(f"{here.address}:")
        time.sleep(20)
        lan.multicast = True
        listed = browser.prints(f"{here.address}:")
        here.configure(f"address delete {here.address}/24 dev lan")
        here.configure(
            f"address add {SUBNET}.99/24 dev lan", f"route add default via {gateway.address}"
        )
        moved = host.prints(f"{SUBNET}.99:") + browser.prints(f"{SUBNET}.99:")
        host.process.kill()
        gone = browser.prints("nothing")
    figures = f"listed in {listed:.1f} s, moved in {moved:.1f} s, gone in {gone:.1f} s"
    expect(max(listed, moved) < 10, figures)
    return figures


def ports(plan: Plan) -> str:
    """Leaving a room closes its ports at once, on the LAN and in internet play."""
    with Lan() as lan:
        near, far = lan.host(), lan.host()
        far.run(["nft", "-f", "-"], _NO_LISTING)  # so that iroh carries the link
        relay = start_relay(lan.host())
        (on_the_lan,) = Tool(near, "probe", "leave").lines
        (beyond,) = Tool(far, "probe", "leave", relay).lines
    return f"closed in {on_the_lan} s, and in {beyond} s with iroh"


def nat(plan: Plan) -> str:
    """Behind two routers that choose random ports, the game goes through the relay."""
    with Lan(round_trip=0.040) as lan:
        relay = start_relay(lan.host())
        hosts = [lan.behind_nat(random_ports=True) for _ in range(2)]
        sides = plan.room(hosts, ("down100",), plan.seconds, "--relay", relay)
        results = expect_one_game(sides, plan.seconds)
    expect(all(each[-1]["net"]["relayed"] for each in results), "it is not shown as relayed")
    return describe(results)


def punch(plan: Plan) -> str:
    """A guest behind a router meets an open host at the relay, and then goes direct."""
    with Lan(round_trip=0.040, multicast=False) as lan:
        relay = start_relay(lan.host())
        hosts = [lan.host(), lan.behind_nat(random_ports=False)]
        sides = plan.room(hosts, _TANKS, plan.seconds, "--relay", relay)
        results = expect_one_game(sides, plan.seconds)
    expect(not any(each[-1]["net"]["relayed"] for each in results), "it is still relayed")
    return describe(results)


def unreachable(plan: Plan) -> str:
    """A relay that is down, and a code that no room has."""
    with Lan() as lan:
        relay = start_relay(lan.host())
        wanted = {f"{relay}0": "relay cannot be reached", relay: "No room has this code"}
        guests = [
            (Side(lan.host(), plan.folder / str(n), "join", new_code(), "--relay", url), words)
            for n, (url, words) in enumerate(wanted.items())
        ]
        for guest, words in guests:
            guest.finish(status=1)
            expect(words in guest.said, f"expected {words!r}: {guest.said}")
    return "each says why"


def _wait_for_play(lan: Lan, host: Host, guest: Host) -> None:
    before = lan.carried[guest.address, host.address]
    wait_until(lambda: lan.carried[guest.address, host.address] > before + 40_000, "play")


def rejoin(plan: Plan) -> str:
    """A 3 s outage is ridden out; after a longer one, or a crash, a guest gets its seat back."""
    seconds = 35
    with Lan(round_trip=0.060, loss=0.02) as lan:
        host, guest = sides = plan.room([lan.host(), lan.host()], _TANKS, seconds)
        for outage, drops in ((3, 0), (DROP_AFTER + 3, 1)):
            _wait_for_play(lan, host.host, guest.host)
            guest.host.unplugged = True
            time.sleep(outage)
            guest.host.unplugged = False
            _wait_for_play(lan, host.host, guest.host)
            expect(host.said.count("has come back") == drops, f"after {outage} s: {host.said}")
        guest.process.kill()
        sides[1] = Side(guest.host, guest.replay.parent, "join", host.room()["code"])
        figures = describe(expect_one_game(sides, seconds)[:1])
    # A computer that restarts quickly takes its own seat before the host has given up on it.
    joined, gone, back = map(host.said.count, ("has joined", "is gone", "has come back"))
    expect((joined, gone) == (1, back), f"after a crash: {host.said}")
    return figures


def host_dies(plan: Plan) -> str:
    """The guest says so, and keeps a replay of all that was confirmed."""
    with Lan() as lan:
        host, guest = plan.room([lan.host(), lan.host()], _TANKS, 600)
        _wait_for_play(lan, host.host, guest.host)
        host.process.kill()
        (last,) = guest.finish(status=1)
    expect("was lost" in guest.said, f"no reason is given: {guest.said}")
    expect(guest.verified_hash() == last["hash"], "the replay ends in another state")
    return f"{last['tick']} ticks kept"


def windows(plan: Plan) -> str:
    """Two real windows, from the launcher through a match and a rematch. See --pictures."""
    pictures = plan.pictures or plan.folder
    pictures.mkdir(parents=True, exist_ok=True)
    with Lan(round_trip=0.080, jitter=0.010, loss=0.02) as lan, ExitStack() as servers:
        sides = []
        for role in ("host", "guest"):
            # An X server in a namespace cannot see which displays are taken, so it starts out
            # here, and an empty PATH keeps the window from starting one of its own.
            server, display = start_server()
            servers.callback(server.terminate)
            command = [sys.executable, "-m", "devtools.net.window", role, plan.folder / role]
            environment = {"DISPLAY": display, "PATH": ""}
            sides.append(
                lan.host().start(
                    [*map(str, command), pictures], environment, stdout=subprocess.PIPE
                )
            )
        hosts, guests = (side.communicate()[0].split() for side in sides)
    expect(not any(side.returncode for side in sides), "a window failed")
    expect(hosts == guests and len(set(hosts)) == 2, f"states: {hosts} and {guests}")
    return "both matches end alike"


def phones(plan: Plan) -> str:
    """Four Chromium pages are pads for a real window, at 80 ms and 5% loss. See --pictures."""
    pictures = plan.pictures or plan.folder
    pictures.mkdir(parents=True, exist_ok=True)
    with Lan(round_trip=0.080, jitter=0.010, loss=0.05) as lan, ExitStack() as servers:
        server, display = start_server()
        servers.callback(server.terminate)
        window = lan.host().start(
            [sys.executable, "-m", "devtools.phones.window", pictures],
            {"DISPLAY": display, HOME_VARIABLE: str(plan.folder), "BUMPCADE_NO_SOUND": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        command = [sys.executable, "-m", "devtools.phones.browsers", str(pictures)]
        browsers = lan.host().start(command, {}, stdin=window.stdout, stdout=window.stdin)
        window.stdin.close()
        expect(browsers.wait() == 0, "the pages did not play as they should")
        expect(window.wait(PATIENCE) == 0, "the window failed")
    return "every tap counts, and a seat outlasts a reload and a lock"


def wine(plan: Plan) -> str:
    """Plays Linux against the newest Windows build in dist/, under Wine. Runs only if named."""
    runtime, archives = os.environ.get("WINE_RUNTIME"), list(_PROJECT.glob("dist/*-windows-*.zip"))
    expect(runtime, "run it through scripts/check-network, which sets Wine up")
    expect(archives, "there is no build: run scripts/build-app --windows")
    with unpacked(max(archives, key=os.path.getmtime), Path(str(runtime))) as build:
        return play_against(build, plan.folder, plan.seconds)


def long_down100(plan: Plan) -> str:
    """Runs the `lossy` check with this game, for --minutes."""
    return _four_on_a_bad_link(plan, ("down100", "--variant", "adventure"), 60 * plan.minutes)


def long_tanks(plan: Plan) -> str:
    """Runs the `lossy` check with this game, for --minutes."""
    return _four_on_a_bad_link(plan, _TANKS, 60 * plan.minutes)


_SHORT = [lossy, nat, router, ports]
_FULL = [*_SHORT, awful, address, listing, punch, unreachable, rejoin, host_dies, windows, phones]
_FULL += [long_down100, long_tanks]
CHECKS: dict[str, Callable[[Plan], str]] = {c.__name__.replace("_", "-"): c for c in (*_FULL, wine)}


def main() -> int:
    listed = "\n".join(f"  {name:14}{check.__doc__}" for name, check in CHECKS.items())
    parser = argparse.ArgumentParser(
        prog="scripts/check-network",
        description=__doc__,
        epilog=f"checks:\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("checks", nargs="*", metavar="CHECK", help="default: all")
    parser.add_argument("--short", action="store_true", help="four quick ones, with no timing")
    parser.add_argument("--seconds", type=float, help="of play in each (default: 30; short: 5)")
    parser.add_argument("--minutes", type=float, default=10, help="of each long one (default: 10)")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="keep the screenshots")
    args = parser.parse_args()
    if unknown := set(args.checks) - set(CHECKS):
        parser.error(f"no such check: {', '.join(unknown)}")
    checks = [CHECKS[name] for name in args.checks] or (_SHORT if args.short else _FULL)
    seconds, failures = args.seconds or (5 if args.short else 30), 0
    for check in checks:
        with tempfile.TemporaryDirectory() as folder:
            try:
                plan = Plan(Path(folder), seconds, args.minutes, not args.short, args.pictures)
                verdict = f"ok: {check(plan)}"
            except CheckFailedError as problem:
                verdict, failures = f"FAILED: {problem}", failures + 1
            except CannotSealError as problem:
                print(f"check-network: nothing was run: {problem}.", file=sys.stderr)
                return int(not args.short)
        print(f"{check.__name__.replace('_', '-'):14}{verdict}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
