"""Where the editor keeps its work: drafts as it goes, and saved stages in the player's folder."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from shared.storage.files import FileNews, Notify, cause, set_aside, write_atomically
from shared.storage.folders import Folders
from tanks.stages import Stage, StageError, read_stage, stage_text
from tanks.stages.grid_text import FORMAT
from tanks.stages.library import unused_path


class Store:
    """An `origin` is the file that a stage was opened from, or None for a new stage."""

    def __init__(self, folders: Folders, notify: Notify) -> None:
        self._stages, self._folder = folders.stages, folders.data / "editor"
        self._news = FileNews(self._folder, notify)
        self._notify = notify

    def has_draft(self, origin: Path | None) -> bool:
        return os.path.exists(self._path(origin, "draft"))  # noqa: PTH110 - this one never raises

    def draft(self, origin: Path | None) -> Stage | None:
        if not self.has_draft(origin):
            return None
        path = self._path(origin, "draft")
        try:
            return read_stage(path)
        except StageError:
            news = FileNews(path, self._notify)
            try:
                news.set_aside_as(set_aside(path))
            except OSError as problem:
                news.unreadable(cause(problem))
            return None

    def keep_draft(self, origin: Path | None, stage: Stage) -> bool:
        try:
            write_atomically(self._path(origin, "draft"), stage_text(stage).encode())
        except OSError as problem:
            self._news.unsaved(cause(problem))
            return False
        return True

    def drop_draft(self, origin: Path | None) -> None:
        with suppress(OSError):
            self._path(origin, "draft").unlink()

    def may_overwrite(self, path: Path) -> bool:
        """Only a file that the editor wrote, and that nothing else has changed since."""
        try:
            return self._path(path, "saved").read_bytes() == path.read_bytes()
        except OSError:
            return False

    def save(self, origin: Path | None, stage: Stage) -> Path:
        """Over `origin` if that is allowed, or else to a new file. Raises `OSError`."""
        in_place = origin is not None and self.may_overwrite(origin)
        path = origin if origin and in_place else unused_path(self._stages, stage.name)
        data = stage_text(stage).encode()
        write_atomically(path, data)
        # Without this copy the next save only makes another new file.
        with suppress(OSError):
            write_atomically(self._path(path, "saved"), data)
        self.drop_draft(origin)
        return path

    def _path(self, origin: Path | None, kind: str) -> Path:
        key = hashlib.sha256(os.fsencode(origin.resolve())).hexdigest()[:16] if origin else "new"
        # With the format in the name, a newer version's files are never touched.
        return self._folder / f"{key}.{kind}-{FORMAT}"
