"""What the player has stored. No file is read until it is asked for."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from shared.errors import printable
from shared.files import TEMPORARY_NAME, Notify
from shared.storage.folders import Folders
from shared.storage.records import Records

if TYPE_CHECKING:
    from shared.run import Run
    from shared.storage.replays import ReplayLibrary

# The file of unseen notices is made ahead of need and overwritten in place, to work on a full disk.
_NOTICE_BYTES = 4096

_SUB_FOLDERS = ("replays", "suspended", "stages", "campaigns", "editor", "gifs", "trash")
_LONGEST_SAVE = 10  # seconds


class Profile:
    def __init__(self, folders: Folders, notify: Notify) -> None:
        self.folders, self._show = folders, notify
        self._notices = folders.data / "notices.txt"
        self._unseen: list[str] = []
        self._written: list[str] = []  # this copy's lines of the file
        self._waiting: Collection[str] = ()
        self._started = False
        self._litter: list[Path] = []

    @cached_property
    def records(self) -> Records:
        return Records(self.folders, self.notify)

    @cached_property
    def replays(self) -> ReplayLibrary:
        from shared.storage.replays import ReplayLibrary

        # The records must first see which replays were there before this launch.
        _records = self.records
        return ReplayLibrary(self.folders, self.notify, self._reserve_notices)

    def notify(self, text: str) -> None:
        """Tells the player of a loss, now or, if the app ends first, at the next launch."""
        self._unseen.append(text)
        self._store_unseen()
        self._show(text)

    def keep_replay(self, run: Run) -> None:
        """Waits for the disk. Call it before adding a record, which must never lack its replay."""
        self.replays.keep(run, self.records.replay_ids())
        self.replays.wait()

    def poll(self, waiting: Collection[str]) -> None:
        """Call it every frame, with the notices that are on screen or still to be shown."""
        self._waiting = tuple(waiting)
        self._unseen = [text for text in self._unseen if text in waiting]
        if not self._started:
            self._started = True
            self._written = self._stored_notices()
            for text in self._written:
                self._unseen.append(text)
                self._show(text)
            self._litter = _clear_litter(self.folders)
        self._store_unseen()
        self.replays.poll()

    def close(self, waiting: Collection[str] = ()) -> None:
        self.replays.close()
        self.records.retry()
        self._unseen += [text for text in waiting if text not in self._waiting]
        if not self._store_unseen() and sys.stderr:
            for text in self._unseen:
                print(f"bumpcade: {printable(text)}", file=sys.stderr)
        for path in self._litter:
            with suppress(OSError):
                path.unlink()

    def _stored_notices(self) -> list[str]:
        with suppress(OSError), self._notices.open("rb") as file:
            lines = file.read(_NOTICE_BYTES).decode(errors="ignore").splitlines()
            return [printable(line.strip()) for line in lines if line.strip()]
        return []

    def _reserve_notices(self) -> None:
        with suppress(OSError), self._notices.open("xb") as file:
            file.write(b" " * _NOTICE_BYTES)

    def _store_unseen(self) -> bool:
        """False if the file is behind. The lines of another copy of the app stay in it."""
        lines = [printable(text).strip() for text in self._unseen]
        if lines == self._written:
            return True
        others = [line for line in self._stored_notices() if line not in self._written]
        text = "\n".join(dict.fromkeys([*others, *lines]))
        self._reserve_notices()
        try:
            with self._notices.open("r+b") as file:
                file.write(text.encode()[:_NOTICE_BYTES].ljust(_NOTICE_BYTES))
        except OSError:
            return False
        self._written = lines
        return True


def _clear_litter(folders: Folders) -> list[Path]:
    """Removes the temporary files that a kill in the middle of a save leaves behind.

    Returns those so new that another copy of the app may be writing them, to remove on closing.
    """
    places = {folders.config, folders.data, folders.logs}
    for name in _SUB_FOLDERS:
        places.update(Path(place) for place, _folders, _files in os.walk(folders.data / name))
    young = []
    for place in places:
        with suppress(OSError), os.scandir(place) as entries:
            for path in (Path(entry) for entry in entries if TEMPORARY_NAME.fullmatch(entry.name)):
                with suppress(OSError):
                    if abs(time.time() - path.stat().st_mtime) < _LONGEST_SAVE:
                        young.append(path)
                    else:
                        path.unlink()
    return young
