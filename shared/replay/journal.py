"""A suspended game: a replay's lines in a file that only ever grows.

Each save appends the new keyframes and then a header, which commits them. A save therefore costs
the same six hours into a run, and a kill in the middle of one leaves the save before it whole.
"""

import contextlib
import io
import os
from pathlib import Path

from msgspec.structs import replace

from shared.files import write_atomically
from shared.replay import lines
from shared.replay.file import add_keyframe, assemble, first_header, opened
from shared.replay.lines import BrokenReplayError, Line
from shared.replay.model import Header, Keyframe, KeyframeLine, Replay, pack_line

SUFFIX = ".suspended"
_TAIL_BYTES = 64 * 1024
# Rewinds and suspensions leave superseded lines behind. This many, and the file is written afresh.
_MAX_WASTED_LINES = 20_000


class Journal:
    """Writes one run's file. Only one thread may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._replaces: tuple[Path, int] | None = None  # and its size
        self._written: tuple[Keyframe, ...] = ()
        self._size = 0
        self._lines = 0

    def take_over_from(self, path: Path) -> None:
        """Deletes `path` once this journal is safely written, unless it has grown meanwhile."""
        with contextlib.suppress(OSError):
            self._replaces = path, path.stat().st_size

    def save(self, replay: Replay) -> None:
        """Raises `OSError`, and the file then still holds the last save that worked."""
        kept = min(len(self._written), len(replay.keyframes))
        while kept and self._written[kept - 1] is not replay.keyframes[kept - 1]:
            kept -= 1
        header = pack_line(replay.header)
        if kept and self._lines - kept < _MAX_WASTED_LINES and self._is_intact():
            self._append(b"".join([*(k.packed for k in replay.keyframes[kept:]), header]))
            self._lines += len(replay.keyframes) - kept + 1
        else:
            data = b"".join([header, *(k.packed for k in replay.keyframes), header])
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, data)
            self._size, self._lines = len(data), len(replay.keyframes)
        self._written = replay.keyframes
        self._remove_replaced()

    def remove(self) -> None:
        self._remove_replaced()
        if self.path.exists():  # in an unusable folder, even unlinking nothing fails
            self.path.unlink(missing_ok=True)

    def _remove_replaced(self) -> None:
        if self._replaces:
            path, size = self._replaces
            with contextlib.suppress(FileNotFoundError):
                if path.stat().st_size == size:
                    path.unlink()
            self._replaces = None

    def _is_intact(self) -> bool:
        """Another copy of the app may have resumed this game and taken the file away."""
        try:
            return self.path.stat().st_size == self._size
        except OSError:
            return False

    def _append(self, data: bytes) -> None:
        try:
            with self.path.open("r+b") as file:
                file.seek(self._size)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            with contextlib.suppress(OSError):
                os.truncate(self.path, self._size)
            raise
        self._size += len(data)


def read_journal(path: Path) -> tuple[Replay, bool]:
    """The last save that is whole, and whether the file held later ones that are damaged."""
    keyframes: list[Keyframe] = []
    pending: list[tuple[KeyframeLine, Line]] = []
    saved: Header | None = None
    with opened(path) as file:
        source = lines.read_lines(file)
        opening = first_header(source)
        try:
            for line in source:
                parsed = lines.parse_line(line.text)
                if isinstance(parsed, KeyframeLine):
                    pending.append((_without_state(parsed), line))
                else:
                    _commit(keyframes, pending, parsed)
                    saved, pending = parsed, []
        except BrokenReplayError:
            if saved is None:
                raise
        if saved is None:  # a replay has no closing header, and is as good as one save
            _commit(keyframes, pending, opening)
            saved = opening
        replay = assemble(saved, keyframes)
    latest = _header_at_end(path)
    return replay, latest is not None and latest != saved


def latest_header(path: Path) -> Header:
    """Quick, however long the run is."""
    with opened(path) as file:
        first_header(lines.read_lines(file))
    return _header_at_end(path) or read_journal(path)[0].header


def _without_state(line: KeyframeLine) -> KeyframeLine:
    """Thousands may wait for one commit, which only needs to know that each has a state."""
    return replace(line, state=line.state and {}, checks=b"")


def _commit(
    keyframes: list[Keyframe], pending: list[tuple[KeyframeLine, Line]], header: Header
) -> None:
    """Changes `keyframes` only if the whole save fits on to them."""
    kept = header.keyframes - len(pending)
    if not 0 <= kept <= len(keyframes):
        raise lines.cut_short()
    tail = keyframes[kept - 1 : kept] if kept else []
    for parsed, line in pending:
        add_keyframe(tail, parsed, line, header)
    if not tail or tail[-1].tick != header.ticks:
        raise lines.cut_short()
    keyframes[max(0, kept - 1) :] = tail


def _header_at_end(path: Path) -> Header | None:
    with opened(path) as file:
        file.seek(max(1, file.seek(0, os.SEEK_END) - _TAIL_BYTES))  # never the opening header
        tail = file.read()
    start = len(tail)
    while (start := tail.rfind(lines.GZIP_MAGIC, 0, start)) >= 0:
        with contextlib.suppress(BrokenReplayError):
            return first_header(lines.read_lines(io.BytesIO(tail[start:])))
    return None
