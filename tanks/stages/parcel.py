"""A dropped file, folder or zip, and the stages in it. It may be a stranger's, of any size."""

import shutil
import struct
import tempfile
import weakref
import zipfile
import zlib
from collections import deque
from contextlib import suppress
from pathlib import Path

from shared.files import cause, readable
from shared.text.i18n import _
from tanks.stages.legend import Legend, LegendNeededError
from tanks.stages.library import StageFile, contents, file_name, is_media
from tanks.stages.reading import shared_campaign
from tanks.stages.source import MAX_BYTES, StageError

MAX_FILES = 2_000
MAX_UNPACKED = 20_000_000  # bytes
_MAX_ZIP_INDEX = 1_000_000  # bytes
_MAX_DEPTH = 5
_STEP_BYTES = 30_000  # read in one go
_LEAST_BYTES = 2_000  # what reading any file costs
_UTF8_FLAG = 0x800
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, struct.error)


class Parcel:
    def __init__(self, path: Path) -> None:
        """Raises `StageError`. Call `read_more` until it is done, then use the rest."""
        self.title = readable(path.name if path.is_dir() else path.stem)
        try:
            if _is_zip(path):
                self._root = Path(tempfile.mkdtemp(prefix="bumpcade-"))
                weakref.finalize(self, shutil.rmtree, self._root, ignore_errors=True)
                _unzip(path, self._root)
            else:
                self._root = path
            paths = _files_in(self._root, path) if self._root.is_dir() else [path]
        except OSError as problem:
            reason = _("the file cannot be read: {cause}").format(cause=cause(problem))
            raise StageError(str(path), reason) from None
        except _BAD_ZIP:
            raise StageError(str(path), _("the zip is damaged; get another copy")) from None
        shared = [StageFile(path, stage) for stage in shared_campaign(path)]
        self.files = shared or [StageFile(path) for path in paths]
        self.read = 0
        """How many of them have been looked at."""

    def read_more(self) -> bool:
        """About a frame's work. False if there was none left."""
        budget, before = _STEP_BYTES, self.read
        while budget > 0 and self.read < len(self.files):
            file = self.files[self.read]
            file.load()
            budget -= max(file.size, _LEAST_BYTES)
            self.read += 1
        return self.read > before

    @property
    def playable(self) -> list[StageFile]:
        return [file for file in self.files if file.stage]

    def campaigns(self) -> dict[str, list[StageFile]]:
        """The stages of each folder that has any, under a name for it."""
        groups: dict[Path, list[StageFile]] = {}
        for file in self.playable:
            groups.setdefault(file.path.parent, []).append(file)
        if len(groups) == 1:
            return dict.fromkeys([self.title], *groups.values())
        inside = {folder: folder.relative_to(self._root).parts for folder in groups}
        return {" ".join([self.title, *map(readable, inside[f])]): groups[f] for f in groups}

    def needing_a_legend(self) -> list[StageFile]:
        """The files of one folder that need a legend. Another folder's symbols may differ."""
        files = [file for file in self.files if isinstance(file.error, LegendNeededError)]
        return [file for file in files if file.path.parent == files[0].path.parent]

    def use_legend(self, folder: Path, legend: Legend) -> None:
        for index, file in enumerate(self.files):
            if file.path.parent == folder:
                self.files[index] = StageFile(file.path, legend=legend)
        self.read = 0


def _too_many(dropped: Path) -> StageError:
    reason = _("it holds far more than stages would; drop only the folder that they are in")
    return StageError(str(dropped), reason)


def _files_in(root: Path, dropped: Path) -> list[Path]:
    files: list[Path] = []
    waiting, met = deque([(root, 1)]), 0
    while waiting:
        folder, depth = waiting.popleft()
        with suppress(PermissionError):
            own, sub_folders = contents(folder)
            files += own
            waiting += [(sub_folder, depth + 1) for sub_folder in sub_folders if depth < _MAX_DEPTH]
            if (met := met + len(own) + len(sub_folders)) > MAX_FILES:
                raise _too_many(dropped)
    return files


def _is_zip(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _unzip(path: Path, folder: Path) -> None:
    if _index_size(path) > _MAX_ZIP_INDEX:
        raise _too_many(path)
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not (m.is_dir() or is_media(m.filename))]
        members = [member for member in members if member.file_size <= MAX_BYTES]
        if len(members) > MAX_FILES or sum(m.file_size for m in members) > MAX_UNPACKED:
            raise _too_many(path)
        for member in members:
            # Only deflate can be stopped at the size that the zip states.
            if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
                reason = _("the zip is locked or oddly packed; unpack it and drop the folder")
                raise StageError(str(path), reason)
            target = folder.joinpath(*_safe_parts(member))
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as packed:
                target.write_bytes(packed.read(MAX_BYTES))


def _index_size(path: Path) -> int:
    """Reads the zip's last record, since `ZipFile` loads the whole index before it can be asked."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 0x10100))
        tail = file.read()
    size: int = struct.unpack_from("<I", tail, tail.rindex(b"PK\x05\x06") + 12)[0]
    return size


def _safe_parts(member: zipfile.ZipInfo) -> list[str]:
    """Names that stay inside the folder, and that every system can write."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:  # as Chinese Windows and macOS write them
        name = readable(name.encode("cp437", "replace").decode(errors="surrogateescape"))
    parts = name.replace("\\", "/").split("/")
    return [file_name(part) for part in parts if part.strip(". ")][-_MAX_DEPTH:] or ["stage"]
