"""The replays folder. Pinned replays lie in it; the rest lie in `recent/`, which is pruned."""

import contextlib
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from shared.replay.file import SUFFIX, read_header, write_replay
from shared.replay.model import Header, Replay, ReplayError

KEEP_RECENT = 20


@dataclass(frozen=True)
class Entry:
    path: Path
    pinned: bool
    modified: float
    header: Header | None
    problem: str = ""
    """Why there is no header."""

    @property
    def when(self) -> float:
        return self.header.date.timestamp() if self.header else self.modified


class Shelf:
    """Whatever a player puts into the folder by hand counts as pinned, so it is never pruned."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._recent = folder / "recent"

    def entries(self) -> list[Entry]:
        """Newest first. A file that cannot be read is listed with the reason."""
        found = [*self._entries_in(self.folder), *self._entries_in(self._recent)]
        return sorted(found, key=lambda entry: entry.when, reverse=True)

    def add(self, replay: Replay) -> None:
        """A run that is kept again, having gone on, replaces its earlier replay."""
        name = replay.header.id + SUFFIX
        folder = self.folder if (self.folder / name).exists() else self._recent
        folder.mkdir(parents=True, exist_ok=True)
        write_replay(folder / name, replay)

    def prune(self, protected_ids: Collection[str]) -> None:
        recent = [entry for entry in self._entries_in(self._recent) if entry.header]
        recent.sort(key=lambda entry: (entry.modified, entry.when), reverse=True)
        for entry in recent[KEEP_RECENT:]:
            if entry.header and entry.header.id not in protected_ids:
                entry.path.unlink(missing_ok=True)

    def set_pinned(self, entry: Entry, pinned: bool) -> Path:
        folder = self.folder if pinned else self._recent
        folder.mkdir(parents=True, exist_ok=True)
        return entry.path.rename(free_path(folder / entry.path.name))

    def _entries_in(self, folder: Path) -> list[Entry]:
        entries = []
        with contextlib.suppress(OSError):
            for path in folder.iterdir():
                if path.suffix.lower() == SUFFIX:
                    with contextlib.suppress(OSError):  # another copy of the app has just pruned it
                        entries.append(_entry(path, pinned=folder == self.folder))
        return entries


def _entry(path: Path, pinned: bool) -> Entry:
    modified = path.stat().st_mtime
    try:
        return Entry(path, pinned, modified, read_header(path))
    except ReplayError as problem:
        return Entry(path, pinned, modified, None, problem.cause)


def free_path(wanted: Path) -> Path:
    """`wanted`, numbered if that name is taken."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in numbered if not path.exists()) if wanted.exists() else wanted
