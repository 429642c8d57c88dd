"""A player's campaign as it was when a run began, so that changing its files cannot upset the run.

The stages are copied to one file, named after what is in it. The run's notes hold only that name,
since they are written again with every save.
"""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from shared.files import readable, write_atomically
from shared.plain import Plain
from shared.storage.folders import Folders
from tanks.stages.library import open_campaign
from tanks.stages.share_line import share_line, shared_stages
from tanks.stages.source import StageError
from tanks.stages.stage import Stage

_FOLDER, _COPY = "campaign", "playlist"

_unwritten: dict[Path, str] = {}  # copies that the disk would not take


def campaign_notes(folders: Folders, name: str) -> Plain:
    """The `Run.notes` of a run that begins on the campaign with that `Campaign.name`."""
    stages = [file.titled() for file in open_campaign(folders.stages, name).playable]
    return {_FOLDER: readable(name)} | playlist_notes(folders, stages)


def playlist_notes(folders: Folders, stages: list[Stage]) -> Plain:
    """The `Run.notes` of a run that begins on the first of these stages."""
    text = "".join(share_line(stage) + "\n" for stage in stages)
    key = hashlib.sha256(text.encode()).hexdigest()[:16]
    _write(_path(folders, key), text)
    return {_COPY: key}


def stage_after(folders: Folders, notes: Plain, number: int) -> Stage | None:
    """What follows that stage, counted from 1. None at the end, or if the run is no campaign's."""
    name, key = notes.get(_FOLDER), notes.get(_COPY)
    if isinstance(key, str) and re.fullmatch("[0-9a-f]+", key):
        with suppress(OSError, ValueError, StageError):
            path = _path(folders, key)
            if text := _unwritten.get(path):
                _write(path, text)
            lines = (text or path.read_text("ascii")).splitlines()
            return next(iter(shared_stages("".join(lines[number : number + 1]), key)), None)
    if not isinstance(name, str):
        return None
    # The copy has gone, or version 1.0 began the run and made none.
    to_come = open_campaign(folders.stages, name).playable[number:]
    return to_come[0].titled() if to_come else None


def _path(folders: Folders, key: str) -> Path:
    return folders.data / "campaigns" / f"{key}.txt"


def _write(path: Path, text: str) -> None:
    _unwritten[path] = text
    with suppress(OSError):
        write_atomically(path, text.encode())
        del _unwritten[path]
