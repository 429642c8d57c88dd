"""Clears away the temporary files that a kill in the middle of a save leaves behind."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from shared.files import TEMPORARY_NAME
from shared.storage.folders import Folders

_SUB_FOLDERS = ("replays", "suspended", "stages", "campaigns", "editor", "gifs", "trash")
_LONGEST_SAVE = 10  # seconds


def clear_litter(folders: Folders) -> list[Path]:
    """Returns those so new that another copy of the app may be writing them, to `remove` later."""
    places = {folders.config, folders.data, folders.logs}
    for name in _SUB_FOLDERS:
        places.update(Path(place) for place, _folders, _files in os.walk(folders.data / name))
    young = []
    for place in places:
        with suppress(OSError), os.scandir(place) as entries:
            for entry in entries:
                if TEMPORARY_NAME.fullmatch(entry.name):
                    if abs(time.time() - entry.stat().st_mtime) < _LONGEST_SAVE:
                        young.append(Path(entry))
                    else:
                        remove([Path(entry)])
    return young


def remove(litter: Iterable[Path]) -> None:
    for path in litter:
        with suppress(OSError):
            path.unlink()
