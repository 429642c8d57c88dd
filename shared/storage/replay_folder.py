"""The folders of replays and of suspended games, and the order in which their files were saved.

The clock cannot give that order, since it may have been wrong. A `.order` file holds a rank for
each name instead, which is higher the later it was saved.
"""

import contextlib
import os
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import quote

import msgspec

from shared.files import write_atomically
from shared.replay import journal
from shared.replay.file import SUFFIX, read_header, write_replay
from shared.replay.model import Header, Replay, ReplayError
from shared.storage.folders import Folders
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
    """Holds pinned replays, and any that a player adds. The rest, in `recent/`, are pruned."""

    def __init__(self, folders: Folders) -> None:
        self.folder, self._recent = folders.replays, folders.recent_replays
        self._order = folders.data / "replays.order"
        self._seen: dict[str, tuple[tuple[int, int], Entry]] = {}  # so a header is read only once

    def entries(self) -> list[Entry]:
        """Newest first. A file that cannot be read is listed with the reason."""
        return [entry for _rank, entry in self._ranked()]

    def add(self, replay: Replay, *, pinned: bool = False) -> None:
        """A run that is kept again, having gone on, replaces its earlier replay."""
        name = replay.header.id + SUFFIX
        folder = self.folder if pinned or (self.folder / name).exists() else self._recent
        write_replay(folder / name, replay)
        _put_last(self._order, name, _names(self._by_date()))

    def prune(self, protected_ids: Collection[str]) -> None:
        """The best run on a seed stays while that seed is being played, since it is the ghost."""
        runs = [(n, e, e.header) for n, e in self._ranked() if e.header and not e.pinned]
        latest = sorted({rank for rank, _entry, _header in runs})[-KEEP_RECENT:]
        entries = [entry for _rank, entry, _header in runs]
        in_play = [header for rank, _entry, header in runs if rank in latest]
        ghosts = [e for h in in_play for e in best_first(entries, h.mode, h.options)[:1]]
        for rank, entry, header in runs:
            if rank not in latest and header.id not in protected_ids and entry not in ghosts:
                entry.path.unlink(missing_ok=True)

    def set_pinned(self, entry: Entry, pinned: bool) -> Path:
        """However old it is, an unpinned replay stays as long as the latest run's does."""
        folder = self.folder if pinned else self._recent
        folder.mkdir(parents=True, exist_ok=True)
        path = free_path(folder / entry.path.name)
        if not pinned:
            _put_last(self._order, path.name, _names(self._by_date()), tied=True)
        return entry.path.rename(path)

    def _ranked(self) -> list[tuple[int, Entry]]:
        entries = self._by_date()
        ranks = _ranks(self._order, _names(entries))
        ranked = [(ranks[entry.path.name], entry) for entry in entries]
        return sorted(ranked, key=lambda pair: pair[0])[::-1]

    def _by_date(self) -> list[Entry]:
        entries = []
        for folder in (self.folder, self._recent):
            with contextlib.suppress(OSError), os.scandir(folder) as files:
                for file in files:
                    if file.name.lower().endswith(SUFFIX):
                        with contextlib.suppress(OSError):  # another copy has just pruned it
                            entries.append(self._entry(file, pinned=folder is self.folder))
        return sorted(entries, key=lambda entry: entry.when)

    def _entry(self, file: os.DirEntry[str], pinned: bool) -> Entry:
        found = file.stat()
        stamp = found.st_mtime_ns, found.st_size
        if (seen := self._seen.get(file.path)) and seen[0] == stamp:
            return seen[1]
        path = Path(file)
        try:
            entry = Entry(path, pinned, found.st_mtime, read_header(path))
        except ReplayError as problem:
            return Entry(path, pinned, found.st_mtime, None, problem.cause)
        self._seen[file.path] = stamp, entry
        return entry


class HeldFolder:
    """The suspended games of one mode."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._order = folder, folder.with_name(f"{folder.name}.order")
        self._first: Path | None = None

    def path_of(self, run_id: str) -> Path:
        return self._folder / (run_id + journal.SUFFIX)

    def paths(self) -> list[Path]:
        """Newest first."""
        ranks = _ranks(self._order, self._names())
        return [self._folder / name for name in sorted(ranks, key=ranks.__getitem__, reverse=True)]

    def put_first(self, path: Path) -> None:
        """Raises `OSError`. A game that is saved every few seconds is seldom ranked again."""
        if path != self._first or self.paths()[:1] != [path]:
            _put_last(self._order, path.name, self._names())
            self._first = path

    def _names(self) -> list[str]:
        dated = []
        with contextlib.suppress(OSError):
            for path in self._folder.glob(f"*{journal.SUFFIX}"):
                with contextlib.suppress(OSError):
                    dated.append((path.stat().st_mtime_ns, path.name))
        return [name for _time, name in sorted(dated)]


def _ranks(order: Path, names: list[str]) -> dict[str, int]:
    """`names` are oldest first by date. One with no rank yet counts as later than all the rest."""
    try:
        known = msgspec.json.decode(order.read_bytes(), type=dict[str, int])
    except (OSError, ValueError, msgspec.DecodeError):
        known = {}
    latest = max(known.values(), default=0)
    return {name: known.get(_key(name), latest + n) for n, name in enumerate(names, start=1)}


def _put_last(order: Path, name: str, names: list[str], *, tied: bool = False) -> None:
    """`tied` shares the last place, so that nothing else moves further back. Raises `OSError`."""
    ranks = _ranks(order, [other for other in names if other != name])
    ranks[name] = max(ranks.values(), default=0) + (not tied)
    write_atomically(order, msgspec.json.encode({_key(n): rank for n, rank in ranks.items()}))


def _key(name: str) -> str:
    """A file's name need not be valid Unicode, which JSON must be."""
    return quote(name, errors="surrogatepass")


def _names(entries: list[Entry]) -> list[str]:
    return [entry.path.name for entry in entries]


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


def free_path(wanted: Path) -> Path:
    """`wanted`, numbered if that name is taken."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in numbered if not path.exists()) if wanted.exists() else wanted
