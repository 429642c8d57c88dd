"""A stage being edited: its history, and the draft that follows every change to disk."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tanks.editor.store import Store
from tanks.stages import Stage, StageError, read_stage
from tanks.stages.stage import Clear

UNDO_DEPTH = 500


class Document:
    def __init__(self, store: Store, path: Path | None = None) -> None:
        """Raises `StageError` if `path` cannot be read."""
        self._store, self.path = store, path
        self._saved = self.stage = replace(read_stage(path), notes=()) if path else Stage()
        self._past: deque[Stage] = deque(maxlen=UNDO_DEPTH)
        self._future: list[Stage] = []
        self.imported = path is not None and not store.may_overwrite(path)
        """The file was not written by the editor, so saving makes a new one."""
        self.safe = True
        """Everything is on disk, as a saved file or as a draft."""
        # Restoring a draft is an edit like any other, so one undo discards it.
        self._draft, draft = store.open_draft(path)
        if draft and draft != self.stage:
            self._past.append(self.stage)
            self.stage = draft

    @property
    def unsaved(self) -> bool:
        return self.stage != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, stage: Stage) -> None:
        if not stage.plays_like(self.stage):
            stage = replace(stage, author_time=None)
        if stage != self.stage:
            self._past.append(self.stage)
            self._future.clear()
            self._become(stage)

    def note_clear(self, clear: Clear) -> None:
        """A stage that was saved stays saved, so that My stages shares it with its time too."""
        best = self.stage.author_time
        if best and best.difficulty == clear.difficulty and best.seconds <= clear.seconds:
            return
        saved = not self.unsaved and self._is_ours()
        self.change(replace(self.stage, author_time=clear))
        if saved:
            with suppress(OSError):  # The draft has it, and the editor shows it as unsaved.
                self.save()

    def undo(self) -> None:
        if self._past:
            self._future.append(self.stage)
            self._become(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.stage)
            self._become(self._future.pop())

    def save(self) -> Path:
        """Raises `OSError`, and then the draft stays."""
        over = self.path if self._is_ours() else None
        path = self._store.save(self.stage, over, unnamed=self.path.stem if self.path else "")
        self._draft.drop()
        if path != self.path:
            self._draft.release()
            self._draft, _nothing = self._store.open_draft(path, resume=False)
        self.path, self._saved, self.imported, self.safe = path, self.stage, False, True
        return path

    def close(self) -> None:
        """Lets the next editor take up the draft."""
        if not self.safe:
            self._become(self.stage)
        self._draft.release()

    def _is_ours(self) -> bool:
        """Another editor may have saved to the same file meanwhile."""
        try:
            path = self.path
            return bool(
                path and self._store.may_overwrite(path) and read_stage(path) == self._saved
            )
        except StageError:
            return False

    def _become(self, stage: Stage) -> None:
        self.stage = stage
        if self.unsaved:
            self.safe = self._draft.keep(stage)
        else:
            self._draft.drop()
            self.safe = True
