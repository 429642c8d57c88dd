"""All that a player has stored, as one file that any other Bumpcade can merge into its own.

It is a zip of the data folder's own files, with `bumpcade.json` beside them to give its version.
"""

import re
import sqlite3
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from fnmatch import fnmatchcase
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from shared.errors import BumpcadeError
from shared.files import cause, readable, write_atomically
from shared.mode import Mode
from shared.storage.folders import Folders
from shared.storage.profile import Profile
from shared.storage.records import Merge, Records
from shared.storage.replay_folder import free_path
from shared.storage.settings import Settings
from shared.text.i18n import _

SUFFIX = ".bumpsave"
VERSION = 1
_ABOUT, _SETTINGS, _RECORDS = "bumpcade.json", "settings.toml", "records.sqlite"
_FOLDERS = ("replays", "suspended", "stages", "campaigns", "exercises")
"""The data folders to export. Logs, the trash and this computer's key for rooms stay behind."""
_DRAFTS = "stages/Drafts"
_MOST_BYTES, _MOST_FILES = 1 << 29, 50_000
_UNSAFE = re.compile(r'[\x00-\x1f<>:"\\|?*]|[. ]+$')  # in a file's name, on one system or another


class _About(msgspec.Struct):
    version: int


class Imported(NamedTuple):
    records: int
    files: int
    """Replays, suspended games and stages."""


def is_save_file(path: Path) -> bool:
    """A phone's browser may add `.zip` to the name."""
    return path.name.lower().removesuffix(".zip").endswith(SUFFIX)


def export(folders: Folders, path: Path) -> None:
    """Raises `BumpcadeError`."""
    packed = BytesIO()
    try:
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_ABOUT, msgspec.json.encode(_About(VERSION)))
            for name, data in _contents(folders):
                archive.writestr(name.encode(errors="replace").decode(), data)
        write_atomically(path, packed.getvalue())
    except (OSError, sqlite3.Error) as problem:
        why = cause(problem) if isinstance(problem, OSError) else str(problem)
        raise BumpcadeError(_("Nothing was exported: {cause}.").format(cause=why)) from None


def _contents(folders: Folders) -> Iterator[tuple[str, bytes]]:
    if (settings := folders.config / _SETTINGS).exists():
        yield _SETTINGS, settings.read_bytes()
    if (records := folders.data / _RECORDS).exists():
        with closing(sqlite3.connect(records)) as database:  # Another copy may be writing it.
            database.execute("BEGIN")
            database.execute("SELECT 1 FROM sqlite_master").fetchall()
            yield _RECORDS, records.read_bytes()
    for folder in _FOLDERS:
        for file in sorted((folders.data / folder).rglob("*")):
            if file.is_file() and file.suffix not in (".order", ".tmp"):
                yield file.relative_to(folders.data).as_posix(), file.read_bytes()
    # A draft is tied to its stage's path on this computer, so it travels as a stage of its own.
    for draft in sorted(folders.data.glob("editor/*.draft-?")):
        yield f"{_DRAFTS}/{draft.stem}.stage", draft.read_bytes()


def merge(path: Path, profile: Profile, settings: Settings, modes: Iterable[Mode]) -> Imported:
    """Adds what the file has, and replaces nothing. A second import of it changes nothing more.

    Raises `BumpcadeError`. A file that is damaged, or from a newer version, adds nothing at all.
    """
    try:
        with TemporaryDirectory() as work:
            theirs, complaints = Folders.under(Path(work)), list[str]()
            names = _unpack(path, theirs.data)
            records = Records(theirs, complaints.append)
            if complaints:
                raise BumpcadeError(_("Its records are damaged, or from a newer Bumpcade."))
            profile.replays.wait()
            # Replays come first, since a record must never lack its own.
            files = sum(_add_file(name, theirs.data / name, profile.folders) for name in names)
            rules = {key: how for mode in modes for key, how in mode.progress_merges.items()}
            added = profile.records.absorb(records, lambda key: _merge_of(key, rules))
            settings.fill_in_from(Settings.load(theirs, complaints.append))
            settings.save()
            if complaints:
                profile.notify(_("Some of its settings could not be read, and were left out."))
    except OSError as problem:
        why = _("The import stopped: {cause}.").format(cause=cause(problem))
        raise BumpcadeError(f"{readable(path.name)}: {why}") from None
    except BumpcadeError as problem:
        raise BumpcadeError(f"{readable(path.name)}: {problem}") from None
    return Imported(added, files)


def _unpack(path: Path, folder: Path) -> list[PurePosixPath]:
    """Returns the files of `_FOLDERS`. Whatever else a stranger has put in is passed over."""
    names = []
    try:
        with zipfile.ZipFile(path) as archive:
            members = _members(archive)
            size = sum(member.file_size for member in members.values())
            if len(members) > _MOST_FILES or size > _MOST_BYTES:
                raise BumpcadeError(_("It is too large to be a Bumpcade save."))
            if msgspec.json.decode(archive.read(members[_ABOUT]), type=_About).version > VERSION:
                raise BumpcadeError(_("It is from a newer Bumpcade. Update to import it."))
            for given, member in members.items():
                parts = [_UNSAFE.sub("_", part) or "_" for part in given.split("/")]
                name = free_path(folder.joinpath(*parts)).relative_to(folder)
                wanted = parts[0] in _FOLDERS and len(parts) > 1
                if wanted or given in (_SETTINGS, _RECORDS):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes(archive.read(member))
                    names += [PurePosixPath(name.as_posix())] * wanted
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError, msgspec.DecodeError):
        raise BumpcadeError(_("It is damaged, or is not a Bumpcade save.")) from None
    return names


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By their paths from `bumpcade.json`, since a player may have unzipped and rezipped a save."""
    named = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    abouts = (name for name in named if PurePosixPath(name).name == _ABOUT)
    top = min(abouts, key=len, default="").removesuffix(_ABOUT)
    return {
        name.removeprefix(top): member
        for name, member in named.items()
        if name.startswith(top) and not name.endswith(("/", "/.DS_Store"))
    }


def _add_file(name: PurePosixPath, file: Path, folders: Folders) -> bool:
    """Copies a file in, keeping any other of the same name. False if it is there already."""
    data, target = file.read_bytes(), folders.data / name
    places = [target.parent]
    if target.parent in (folders.replays, folders.recent_replays):
        # Pinned, or they would push the player's own recent runs out.
        target, places = folders.replays / name.name, [folders.replays, folders.recent_replays]
    namesakes = (
        other
        for place in places
        if place.is_dir()
        for other in place.iterdir()
        if other.name.startswith(target.stem) and other.is_file()
    )
    if any(other.read_bytes() == data for other in namesakes):
        return False
    write_atomically(free_path(target), data)
    return True


def _merge_of(key: str, rules: dict[str, Merge]) -> Merge:
    """The greater wins, for counts too: adding them would count a run again at each import."""
    return next((how for pattern, how in rules.items() if fnmatchcase(key, pattern)), max)
