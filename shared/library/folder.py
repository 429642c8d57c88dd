"""The replays folder. Pinned replays lie in it; the rest lie in `recent/`, which is pruned."""

import contextlib
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from shared.replay.file import SUFFIX, read_header, write_replay
from shared.replay.model import Header, Replay, ReplayError
from shared.world import Options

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


class ReplayFolder:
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
        """The best run on a seed stays while that seed is being played, since it is the ghost."""
        entries = self._entries_in(self._recent)
        entries.sort(key=lambda entry: (entry.modified, entry.when), reverse=True)
        runs = [(entry.header, entry.path) for entry in entries if entry.header]
        in_play = [header for header, _path in runs[:KEEP_RECENT]]
        ghosts = [e.path for h in in_play for e in best_first(entries, h.mode, h.options)[:1]]
        for header, path in runs[KEEP_RECENT:]:
            if header.id not in protected_ids and path not in ghosts:
                path.unlink(missing_ok=True)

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


def best_first(entries: list[Entry], mode_id: str, options: Options) -> list[Entry]:
    """The fair runs on these very options, by score and then by how long they lasted."""
    ranked = [
        ((header.score, header.ticks), entry)
        for entry in entries
        if (header := entry.header)
        and header.is_a_fair_rival
        and (header.mode, header.options) == (mode_id, options)
    ]
    return [entry for _rank, entry in sorted(ranked, key=lambda pair: pair[0], reverse=True)]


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
