"""Real `bumpcade host` and `bumpcade join` processes, each on a sealed test host."""

from __future__ import annotations

import gzip
import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from devtools.net.sealed import Host
from shared.replay import Playback, read_replay
from shared.storage.folders import HOME_VARIABLE
from shared.world import TICK_RATE

BUMPCADE = (sys.executable, "-c", "import sys; from shared.cli.main import main; sys.exit(main())")
PATIENCE = 120.0
"""Seconds allowed beyond what a step should take, since the machine may be very busy."""

_RELAY_PORT = 3340


class CheckFailedError(Exception):
    pass


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckFailedError(otherwise)


def wait_until(done: Callable[[], object], what: str, seconds: float = 0) -> None:
    deadline = time.monotonic() + seconds + PATIENCE
    while not done():
        expect(time.monotonic() < deadline, f"gave up waiting for {what}")
        time.sleep(0.05)


class Tool:
    """A module of `devtools.net` on a sealed host, with the lines that it has printed."""

    def __init__(self, host: Host, module: str, *arguments: str) -> None:
        self.host = host
        self.lines: list[str] = []
        command = [sys.executable, "-m", f"devtools.net.{module}", *arguments]
        self.process = host.start(command, {}, stdout=subprocess.PIPE, text=True)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        wait_until(lambda: self.lines or not self._reader.is_alive(), f"{module} to start")
        expect(self.lines, f"{module} {' '.join(arguments)} failed")

    def prints(self, start: str) -> float:
        """Waits until its last line starts so. Returns the seconds that this took."""
        since = time.monotonic()
        wait_until(lambda: self.lines[-1].startswith(start), f"{start!r} after {self.lines}")
        return time.monotonic() - since

    def _read(self) -> None:
        for line in self.process.stdout:
            self.lines.append(line.strip() or "nothing")


def start_relay(host: Host) -> str:
    """Returns its URL."""
    Tool(host, "relay", host.address, str(_RELAY_PORT))
    return f"http://{host.address}:{_RELAY_PORT}"


class Side:
    """One headless player, with a data folder of its own."""

    def __init__(
        self, host: Host, folder: Path, *arguments: str, program: Sequence[str] = BUMPCADE
    ) -> None:
        self.host, self.name = host, folder.name
        folder.mkdir(parents=True, exist_ok=True)
        self.replay = folder / "match.bumpreplay"
        self._out, self._errors = folder / "out", folder / "errors"
        command = [*program, *arguments, "--headless", "--bot", "--record", str(self.replay)]
        with self._out.open("wb") as out, self._errors.open("wb") as errors:
            home = {HOME_VARIABLE: str(folder)}
            self.process = host.start(command, home, stdout=out, stderr=errors)

    @property
    def said(self) -> str:
        return self._errors.read_text(encoding="utf-8", errors="replace")

    def lines(self) -> list[Any]:
        complete = self._out.read_text(encoding="utf-8").split("\n")[:-1]
        return [json.loads(line) for line in complete]

    def room(self) -> Any:
        """A host's code and port."""
        wait_until(lambda: self.lines() or self.process.poll() is not None, "the room to open")
        expect(self.lines(), f"the room did not open: {self.said}")
        return self.lines()[0]

    def finish(self, seconds: float = 0, status: int = 0) -> list[Any]:
        """The final state of each match."""
        wait_until(lambda: self.process.poll() is not None, f"{self.name} to end", seconds)
        clean = self.process.returncode == status and "Traceback" not in self.said
        expect(clean, f"{self.name} ended with {self.process.returncode}: {self.said}")
        return [line for line in self.lines() if "net" in line]

    def verified_hash(self) -> str:
        playback = Playback(read_replay(self.replay))
        playback.verify()
        return playback.world.hash()


def expect_one_game(sides: Sequence[Side], seconds: float) -> list[list[Any]]:
    """Waits for all of them. Returns each one's matches."""

    def ended() -> list[Side]:
        return [side for side in sides if side.process.poll() is not None]

    wait_until(ended, f"any of {[side.name for side in sides]} to end", seconds)
    ended()[0].finish()  # If it has failed, the others would only wait for it.
    results = [side.finish() for side in sides]
    hashes = [[match["hash"] for match in matches] for matches in results]
    expect(hashes[0] and all(each == hashes[0] for each in hashes), f"states differ: {hashes}")
    replays = {gzip.decompress(side.replay.read_bytes()) for side in sides}
    expect(len(replays) == 1, "the replays differ")
    expect(sides[-1].verified_hash() == hashes[0][-1], "the replay ends in another state")
    expect(not any(m["net"]["resyncs"] for matches in results for m in matches), "a resync")
    return results


def total(matches: Sequence[Any], figure: str) -> float:
    return float(sum(match["net"][figure] for match in matches))


def speed(results: Sequence[Sequence[Any]]) -> float:
    return min(total(each, "ticks") / TICK_RATE / total(each, "seconds") for each in results)


def describe(results: Sequence[Sequence[Any]]) -> str:
    ticks, last = total(results[0], "ticks"), [each[-1]["net"] for each in results]
    return (
        f"{ticks:.0f} ticks in {len(results[0])} matches, speed {speed(results):.1%}, "
        f"ping {max(net['ping_ms'] for net in last)} ms, "
        f"delay {max(net['input_delay'] for net in last)} ticks, "
        f"rollbacks on {max(total(each, 'rollbacks') for each in results) / ticks:.0%} of ticks"
    )
