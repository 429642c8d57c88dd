"""This checkout against a build, on two sealed hosts. Each of them hosts one of the games."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from devtools.net.processes import BUMPCADE, Side, describe, expect_one_game
from devtools.net.sealed import Host, Lan
from devtools.packaging.unpacked import Build
from shared.world import TICK_RATE

# Python under Wine needs pipes, and a side writes to files.
_PIPED = ("bash", "-o", "pipefail", "-c", 'true | "$@" 2> >(cat >&2) | cat', "piped")


def play_against(build: Build, folder: Path, seconds: float) -> str:
    options = ("--seed", "7", "--ticks", str(round(seconds * TICK_RATE)), "--keep-playing")
    figures = []
    with Lan(round_trip=0.060, jitter=0.010, loss=0.02) as lan:
        ours, theirs = lan.host(), lan.host()
        with _program(build, theirs) as program:
            machines = [(ours, BUMPCADE), (theirs, program)]
            for game in ("down100", "tanks"):
                (here, hosting), (there, joining) = machines
                host = Side(here, folder / game, "host", game, *options, program=hosting)
                code = host.room()["code"]
                guest = Side(there, folder / f"{game}-guest", "join", code, program=joining)
                figures.append(describe(expect_one_game([host, guest], seconds)))
                machines.reverse()
    return "; ".join(figures)


@contextmanager
def _program(build: Build, host: Host) -> Iterator[Sequence[str]]:
    no_python = ("env", "-u", "PYTHONPATH", "-u", "WINEPATH")
    if not build.wine:
        yield (*no_python, "PATH=", str(build.console))
        return
    # Wine's server makes the sockets, so it must be the sealed host's. Starting it fails if any
    # other is still there.
    stop = ["sh", "-c", "wineserver -k; wineserver -w"]
    host.run(stop)
    host.run(["wineserver", "--persistent"])
    try:
        yield (*no_python, *_PIPED, *build.wine, str(build.console))
    finally:
        host.run(stop)
