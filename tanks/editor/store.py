"""Where the editor keeps its work: drafts as it goes, and saved stages in the player's folder."""

import os
from contextlib import suppress
from pathlib import Path

from shared.errors import BumpcadeError
from shared.files import FileNews, Notify, cause, write_atomically
from shared.storage.folders import Folders
from shared.text.i18n import _
from tanks.editor.drafts import Draft, key_of
from tanks.stages import Stage, stage_text
from tanks.stages.library import unused_path


class Store:
    """An `origin` is the file that a stage was opened from, or None for a new stage."""

    def __init__(self, folders: Folders, notify: Notify) -> None:
        self._folders, self._notify = folders, notify
        self._folder = folders.data / "editor"

    def has_draft(self, origin: Path | None) -> bool:
        return any(".draft-" in name and "damaged" not in name for name in self._files_of(origin))

    def open_draft(self, origin: Path | None, *, resume: bool = True) -> tuple[Draft, Stage | None]:
        """A draft that no other editor has open. With `resume`, one with work in it if any."""
        drafts = Draft.all_of(self._folders, self._notify, origin)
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
            moved = self._folder / name.replace(key_of(old), key_of(new))
            with suppress(OSError):
                if not moved.exists():
                    (self._folder / name).rename(moved)

    def _files_of(self, origin: Path | None) -> list[str]:
        key = key_of(origin)
        try:
            with os.scandir(self._folder) as files:
                return [file.name for file in files if file.name.startswith(key)]
        except OSError:
            return []

    def _copy_of(self, path: Path) -> Path:
        return self._folder / f"{key_of(path)}.saved-1"
