"""Where the editor keeps its work: drafts as it goes, and saved stages in the player's folder."""

import hashlib
import os
import sqlite3
import weakref
from contextlib import suppress
from pathlib import Path

from shared.errors import BumpcadeError
from shared.files import FileNews, Notify, cause, set_aside, write_atomically
from shared.storage.folders import Folders
from shared.text.i18n import _
from tanks.stages import Stage, StageError, read_stage, stage_text
from tanks.stages.grid_text import FORMAT
from tanks.stages.library import unused_path

_MOST_DRAFTS = 8  # of one stage


def _key_of(origin: Path | None) -> str:
    """An `origin` is the file that a stage was opened from, or None for a new stage."""
    return hashlib.sha256(os.fsencode(origin.resolve())).hexdigest()[:16] if origin else "new"


class Draft:
    """One place for a draft. Its name has the stage's format, so no version meets a newer one's."""

    def __init__(self, folders: Folders, notify: Notify, origin: Path | None, number: int) -> None:
        stem = _key_of(origin) + (f"-{number}" if number > 1 else "")
        folder = folders.data / "editor"
        self._paths = {n: folder / f"{stem}.draft-{n}" for n in range(FORMAT, 0, -1)}
        self._lock_path = folders.data / "locks" / stem
        self._notify, self._news = notify, FileNews(folder, notify)
        self._unlock: weakref.finalize[[], Draft] | None = None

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


class Store:
    """An `origin` is the file that a stage was opened from, or None for a new stage."""

    def __init__(self, folders: Folders, notify: Notify) -> None:
        self._folders, self._notify = folders, notify
        self._folder = folders.data / "editor"

    def has_draft(self, origin: Path | None) -> bool:
        return any(".draft-" in name and "damaged" not in name for name in self._files_of(origin))

    def open_draft(self, origin: Path | None, *, resume: bool = True) -> tuple[Draft, Stage | None]:
        """A draft that no other editor has open. With `resume`, one with work in it if any."""
        drafts = [Draft(self._folders, self._notify, origin, n + 1) for n in range(_MOST_DRAFTS)]
        for draft in sorted(drafts, key=lambda draft: not draft.file):
            if (resume or not draft.file) and draft.claim():
                try:
                    return draft, draft.read()
                except OSError as problem:
                    FileNews(draft.file or self._folder, self._notify).unreadable(cause(problem))
                    draft.release()
        raise BumpcadeError(_("There are too many unsaved drafts. Save or undo some first."))

    def may_overwrite(self, path: Path) -> bool:
        """Whether the editor wrote this file, and nothing else has changed it since."""
        try:
            return self._copy_of(path).read_bytes() == path.read_bytes()
        except OSError:
            return False

    def save(
        self, stage: Stage, over: Path | None = None, folder: Path | None = None, unnamed: str = ""
    ) -> Path:
        """Over that file, or else to a new one in that folder. Raises `OSError`.

        A new file is called after the stage, or after `unnamed` if the stage has no name.
        """
        path = over or unused_path(folder or self._folders.stages, stage.name or unnamed)
        data = stage_text(stage).encode()
        write_atomically(path, data)
        # Without this copy the next save only makes another new file.
        with suppress(OSError):
            write_atomically(self._copy_of(path), data)
        return path

    def follow(self, old: Path, new: Path) -> None:
        """A stage's file has moved, and its drafts go with it."""
        for name in self._files_of(old):
            moved = self._folder / name.replace(_key_of(old), _key_of(new))
            with suppress(OSError):
                if not moved.exists():
                    (self._folder / name).rename(moved)

    def _files_of(self, origin: Path | None) -> list[str]:
        key = _key_of(origin)
        try:
            with os.scandir(self._folder) as files:
                return [file.name for file in files if file.name.startswith(key)]
        except OSError:
            return []

    def _copy_of(self, path: Path) -> Path:
        return self._folder / f"{_key_of(path)}.saved-1"
