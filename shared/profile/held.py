"""The suspended games of one mode: which there are, and in what order they were saved."""

import contextlib
from pathlib import Path

from shared.profile.order import Order
from shared.replay.journal import SUFFIX


class HeldFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.order = Order(folder.with_name(f"{folder.name}.order"))

    def path_of(self, run_id: str) -> Path:
        return self.folder / (run_id + SUFFIX)

    def paths(self) -> list[Path]:
        """Newest first."""
        ranks = self.order.ranks(self._names())
        return [self.folder / name for name in sorted(ranks, key=ranks.__getitem__, reverse=True)]

    def put_first(self, path: Path) -> None:
        if self.paths()[:1] != [path]:
            self.order.put_last(path.name, self._names())

    def _names(self) -> list[str]:
        dated = []
        with contextlib.suppress(OSError):
            for path in self.folder.glob(f"*{SUFFIX}"):
                with contextlib.suppress(OSError):
                    dated.append((path.stat().st_mtime_ns, path.name))
        return [name for _time, name in sorted(dated)]
