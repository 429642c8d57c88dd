"""What the player has stored. No file is read until it is asked for."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from shared.storage import litter
from shared.storage.files import Notify
from shared.storage.folders import Folders
from shared.storage.notices import Notices
from shared.storage.records import Records

if TYPE_CHECKING:
    from shared.profile.replays import ReplayLibrary
    from shared.run import Run


class Profile:
    def __init__(self, folders: Folders, notify: Notify) -> None:
        self.folders = folders
        self.notices = Notices(folders, notify)
        self._started = False
        self._litter: list[Path] = []
        self._waiting: Collection[str] = ()

    @cached_property
    def records(self) -> Records:
        return Records(self.folders, self.notices.tell)

    @cached_property
    def replays(self) -> ReplayLibrary:
        from shared.profile.replays import ReplayLibrary

        # The records must first see which replays were there before this launch.
        _records = self.records
        return ReplayLibrary(self.folders, self.notices.tell, self.notices.reserve_room)

    def keep_replay(self, run: Run) -> None:
        """Waits for the disk. Call it before adding a record, which must never lack its replay."""
        self.replays.keep(run, self.records.replay_ids())
        self.replays.wait()

    def poll(self, waiting: Collection[str]) -> None:
        """Call it every frame, with the notices that are on screen or still to be shown."""
        self.notices.forget_seen(waiting)
        self._waiting = tuple(waiting)
        if not self._started:
            self._started = True
            self.notices.tell_leftovers()
            self._litter = litter.clear_litter(self.folders)
        self.replays.poll()

    def close(self, waiting: Collection[str] = ()) -> None:
        """Notices that nobody could have seen are kept for the next launch."""
        self.replays.close()
        self.records.close()
        self.notices.close([text for text in waiting if text not in self._waiting])
        litter.remove(self._litter)
