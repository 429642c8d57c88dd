"""Unsaved work. Each open editor has a draft of its own, which no other can touch."""

import hashlib
import os
import sqlite3
import weakref
from contextlib import suppress
from pathlib import Path

from shared.files import FileNews, Notify, cause, set_aside, write_atomically
from shared.storage.folders import Folders
from tanks.stages import Stage, StageError, read_stage, stage_text
from tanks.stages.grid_text import FORMAT

_MOST_DRAFTS = 8  # of one stage


def key_of(origin: Path | None) -> str:
    """An `origin` is the file that a stage was opened from, or None for a new stage."""
    return hashlib.sha256(os.fsencode(origin.resolve())).hexdigest()[:16] if origin else "new"


class Draft:
    """One place for a draft. Its name has the stage's format, so no version meets a newer one's."""

    def __init__(self, folders: Folders, notify: Notify, origin: Path | None, number: int) -> None:
        stem = key_of(origin) + (f"-{number}" if number > 1 else "")
        folder = folders.data / "editor"
        self._paths = {n: folder / f"{stem}.draft-{n}" for n in range(FORMAT, 0, -1)}
        self._lock_path = folders.data / "locks" / stem
        self._notify, self._news = notify, FileNews(folder, notify)
        self._unlock: weakref.finalize[[], Draft] | None = None

    @classmethod
    def all_of(cls, folders: Folders, notify: Notify, origin: Path | None) -> list["Draft"]:
        return [cls(folders, notify, origin, number) for number in range(1, _MOST_DRAFTS + 1)]

    @property
    def file(self) -> Path | None:
        return next(filter(os.path.exists, self._paths.values()), None)

    def claim(self) -> bool:
        """False if another editor has it. SQLite locks on every system, and a kill unlocks."""
        try:
            self._lock_path.parent.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(self._lock_path, timeout=0, check_same_thread=False)
            self._unlock = weakref.finalize(self, lock.close)
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as problem:
            self.release()
            # Where no lock can be had at all, editing must still go on.
            return getattr(problem, "sqlite_errorcode", 0) != sqlite3.SQLITE_BUSY
        return True

    def release(self) -> None:
        if self._unlock:
            self._unlock()

    def read(self) -> Stage | None:
        """Raises `OSError` if there is one that cannot be read just now."""
        if not (path := self.file):
            return None
        path.read_bytes()
        try:
            return read_stage(path)
        except StageError:
            FileNews(path, self._notify).set_aside_as(set_aside(path))
            return None

    def keep(self, stage: Stage) -> bool:
        path = self._paths[stage.format]
        try:
            write_atomically(path, stage_text(stage).encode())
        except OSError as problem:
            self._news.unsaved(cause(problem))
            return False
        self._news.saved()
        self.drop(but=path)
        return True

    def drop(self, but: Path | None = None) -> None:
        for path in self._paths.values():
            if path != but:
                with suppress(OSError):
                    path.unlink()
