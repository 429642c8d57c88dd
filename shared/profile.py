"""What the player has stored. No file is read until it is asked for."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from shared.storage.files import Notify
from shared.storage.folders import Folders
from shared.storage.records import Records

if TYPE_CHECKING:
    from shared.library.replays import ReplayLibrary


class Profile:
    def __init__(self, folders: Folders, notify: Notify) -> None:
        self.folders, self._notify = folders, notify

    @cached_property
    def records(self) -> Records:
        return Records(self.folders, self._notify)

    @cached_property
    def replays(self) -> ReplayLibrary:
        from shared.library.replays import ReplayLibrary

        return ReplayLibrary(self.folders, self._notify)

    def close(self) -> None:
        self.replays.close()
        self.records.close()
