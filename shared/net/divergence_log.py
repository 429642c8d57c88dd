"""Keeps both states of a game that diverged, for a bug report."""

from contextlib import suppress
from pathlib import Path

from shared.files import write_atomically

_KEPT = 5  # the names are fixed, so no peer can choose one or fill the disk


class DivergenceFiles:
    def __init__(self, folder: Path) -> None:
        self._folder, self._written = folder, 0

    def __call__(self, tick: int, hosts: bytes, guests: bytes) -> None:
        number = self._written % _KEPT + 1
        self._written += 1
        with suppress(OSError):  # the game has been mended, and goes on without its log
            self._folder.mkdir(parents=True, exist_ok=True)
            for side, state in (("host", hosts), ("guest", guests)):
                path = self._folder / f"divergence-{number}-{side}.log"
                write_atomically(path, b"tick %d\n%s\n" % (tick, state))
