"""Changes to the player's stages and campaigns. Each raises `OSError`, and then loses nothing."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from shared.files import Notify, write_atomically
from shared.storage.folders import Folders
from shared.storage.replay_folder import free_path
from shared.text.i18n import _
from tanks.editor.store import Store
from tanks.stages import Stage, stage_text
from tanks.stages.legend import FOLDER_LEGEND, Legend, legend_text, own_legend_path
from tanks.stages.library import (
    Campaign,
    StageFile,
    contents,
    unused_folder,
    unused_path,
    write_order,
)

_ORIGIN = ".from"  # in a bin of the trash: where its one file or folder was, within `stages`


class StageFolder:
    def __init__(self, folders: Folders, notify: Notify) -> None:
        self.home, self._trash = folders.stages, folders.data / "trash"
        self.store = Store(folders, notify)

    def add(self, stage: Stage, folder: Path, after: Path | None = None) -> Path:
        """Adds a stage. In a campaign it goes last, or after the given file."""
        path = unused_path(folder, stage.name)
        if folder != self.home:
            paths = contents(folder)[0]
            paths.insert(paths.index(after) + 1 if after in paths else len(paths), path)
            write_order(folder, paths)
        return self.store.save(stage, over=path)

    def add_campaign(self, name: str, stages: Iterable[Stage] = ()) -> Path:
        folder, paths = unused_folder(self.home, name), list[Path]()
        folder.mkdir(parents=True)
        try:
            paths.extend(self.store.save(stage, folder=folder) for stage in stages)
        finally:
            write_order(folder, paths)
        return folder

    def rename(self, entry: StageFile | Campaign, name: str) -> Path:
        """A file that is not as we would write it is converted, and itself goes to the trash."""
        old = entry.path
        if isinstance(entry, Campaign):
            new = old.rename(unused_folder(old.parent, name))
            for file in entry.files:
                self.store.follow(file.path, new / file.path.name)
            return new
        assert entry.stage
        as_ours = old.read_bytes() == stage_text(entry.stage).encode()
        new = self.add(replace(entry.stage, name=name), old.parent, after=old)
        self.store.follow(old, new)
        if as_ours:
            old.unlink()
        else:
            self.delete(old)
        return new

    def duplicate(self, entry: StageFile | Campaign) -> Path:
        name = _("{name} copy").format(name=entry.title)
        if isinstance(entry, Campaign):
            # Copy the files themselves, so that stages which cannot be read yet come too.
            return shutil.copytree(entry.path, unused_folder(self.home, name), symlinks=True)
        return self.add(replace(entry.titled(), name=name), entry.path.parent, after=entry.path)

    def move(self, path: Path, step: int) -> None:
        """Moves a stage earlier or later in its campaign."""
        paths = contents(path.parent)[0]
        if path in paths:
            place = paths.index(path)
            paths.insert(max(0, place + step), paths.pop(place))
            write_order(path.parent, paths)

    def set_legend(self, path: Path, legend: Legend) -> None:
        """Sets the legend of the file's whole campaign. A single stage has its own."""
        own = own_legend_path(path)
        target = own if path.parent == self.home or own.exists() else path.with_name(FOLDER_LEGEND)
        write_atomically(target, legend_text(legend).encode())

    def delete(self, path: Path) -> None:
        """Moves it to the trash, which the app never empties."""
        bin = self._trash / str(max(self._bins(), default=0) + 1)
        write_atomically(bin / _ORIGIN, os.fsencode(path.relative_to(self.home).as_posix()))
        shutil.move(path, bin / path.name)
        _move_legend(path, bin / path.name)
        self.store.follow(path, bin / path.name)

    def last_deleted(self) -> Path | None:
        for number in sorted(self._bins(), reverse=True):
            with suppress(OSError):
                for path in (self._trash / str(number)).iterdir():
                    if not path.name.startswith("."):
                        return path
        return None

    def restore(self, deleted: Path) -> Path:
        """Puts a deleted item back, under another name if its own has been taken."""
        origin = Path(os.fsdecode(deleted.with_name(_ORIGIN).read_bytes()))
        inside = origin.name and not origin.anchor and ".." not in origin.parts
        path = free_path(self.home / (origin if inside else deleted.name))
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(deleted, path)
        _move_legend(deleted, path)
        self.store.follow(deleted, path)
        with suppress(OSError):
            deleted.with_name(_ORIGIN).unlink()
            deleted.parent.rmdir()
        return path

    def _bins(self) -> list[int]:
        with suppress(FileNotFoundError, NotADirectoryError):
            return [int(path.name) for path in self._trash.iterdir() if path.name.isdecimal()]
        return []


def _move_legend(old: Path, new: Path) -> None:
    """The legend moves with its file, or the next file of that name would inherit it."""
    with suppress(OSError):
        shutil.move(own_legend_path(old), own_legend_path(new))
