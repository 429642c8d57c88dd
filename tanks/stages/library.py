"""The player's own stages: what their folder holds, and where a new one is saved."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path

from shared.files import readable, write_atomically
from shared.text.i18n import _
from shared.text.names import cut
from tanks.stages.checks import stage_warnings
from tanks.stages.legend import Legend
from tanks.stages.reading import read_stage
from tanks.stages.source import StageError
from tanks.stages.stage import Stage, one_line

SUFFIX = ".stage"
ORDER_FILE = ".order"
"""In a campaign's folder: its files' names, one a line. Any others come after them."""
MAX_STEM_LENGTH = 40
MAX_FOLDER_DEPTH = 3  # as in an unpacked archive: pack/pack/maps
_LONGEST_NAME = 200  # bytes
_MEDIA_SUFFIXES = (".png", ".jpg", ".gif", ".bmp", ".wav", ".ogg", ".mp3", ".ttf", ".exe", ".dll")
# What lies beside stages without being one: Tiled's other files, notes, system litter.
_COMPANION_SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", ".tiled-project", ".tiled-session")
_NOTE_SUFFIXES = (".md", ".bak")
_COMPANION_STEMS = {"readme", "license", "licence", "thumbs", "desktop", "__macosx"}
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)\w)(\..*)?", re.IGNORECASE)


class StageFile:
    """Has a stage or an error, never both. It is not read until one of them is asked for."""

    def __init__(
        self, path: Path, found: Stage | StageError | None = None, legend: Legend | None = None
    ) -> None:
        self.path, self._found, self._legend = path, found, legend

    def load(self) -> Stage | StageError:
        if self._found is None:
            try:
                self._found = read_stage(self.path, self._legend)
            except StageError as problem:
                self._found = problem.with_traceback(None)
        return self._found

    @property
    def stage(self) -> Stage | None:
        return found if isinstance(found := self.load(), Stage) else None

    @property
    def error(self) -> StageError | None:
        return found if isinstance(found := self.load(), StageError) else None

    @cached_property
    def size(self) -> int:
        with suppress(OSError):
            return self.path.stat().st_size
        return 0

    @cached_property
    def warnings(self) -> list[str]:
        return stage_warnings(self.stage) if self.stage else []

    @property
    def title(self) -> str:
        return (self.stage and self.stage.name) or one_line(readable(self.path.stem))

    def titled(self) -> Stage:
        """The stage, under its file's name if it has none of its own."""
        assert self.stage
        return replace(self.stage, name=self.title)


@dataclass(frozen=True)
class Campaign:
    """A sub-folder, with its files in playing order."""

    name: str
    """Its path within the player's folder, with / between the parts."""
    path: Path
    files: tuple[StageFile, ...]

    @property
    def title(self) -> str:
        return one_line(readable(self.name))

    @property
    def playable(self) -> list[StageFile]:
        return [file for file in self.files if file.stage]


def open_campaign(home: Path, name: str) -> Campaign:
    """`name` may come from a stranger's replay: one that leads out of `home` has no files."""
    folder = home / name
    if Path(name).anchor or ".." in Path(name).parts or "\0" in name:
        return Campaign(name, home, ())
    try:
        return Campaign(name, folder, tuple(map(StageFile, contents(folder)[0])))
    except (OSError, UnicodeError) as problem:
        return Campaign(name, folder, (_unreadable(folder, problem),))


def list_stages(folder: Path) -> list[Campaign | StageFile]:
    """Campaigns, then single stages, each in natural order. Unreadable files are listed too."""
    try:
        files, sub_folders = contents(folder)
    except FileNotFoundError:
        return []
    except OSError as problem:
        return [_unreadable(folder, problem)]
    return [*_campaigns(folder, sub_folders, MAX_FOLDER_DEPTH), *map(StageFile, files)]


def contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files that may be stages, in playing order, and the sub-folders. Raises `OSError`."""
    files, folders = [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            if not _is_companion(entry.name):
                with suppress(OSError):  # a link that leads nowhere
                    if entry.is_file():
                        files.append(entry.name)
                    elif entry.is_dir():
                        folders.append(entry.name)
    places = {name: place for place, name in enumerate(_read_order(folder))}
    files.sort(key=lambda name: (places.get(name, len(places)), _natural(name)))
    return [folder / n for n in files], [folder / n for n in sorted(folders, key=_natural)]


def write_order(folder: Path, paths: Iterable[Path]) -> None:
    """Raises `OSError`."""
    write_atomically(folder / ORDER_FILE, b"".join(os.fsencode(p.name) + b"\n" for p in paths))


def unused_path(folder: Path, name: str) -> Path:
    """A new file directly inside `folder`, called after `name` but never steered by it."""
    words = re.findall(
        r"[^\W_]+", "".join(filter(_can_name_a_file, (name or _("My stage")).lower()))
    )
    stem = "-".join(words)[:MAX_STEM_LENGTH].strip("-")
    if not stem or _WINDOWS_DEVICE.fullmatch(stem) or stem in _COMPANION_STEMS:
        stem = f"stage-{stem}".strip("-")
    return _unused(folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))


def unused_folder(home: Path, name: str) -> Path:
    """The same for a campaign, whose folder's name is its title."""
    stem = file_name(cut(name, MAX_STEM_LENGTH).lstrip(". "))
    if not stem or _is_companion(stem):
        stem = f"campaign {stem.replace('.', ' ')}".strip()
    return _unused(home / f"{stem}{f' {n}' if n > 1 else ''}" for n in count(1))


def file_name(name: str) -> str:
    """The nearest file name to `name` that this system and Windows both allow."""
    letters = (c if _can_name_a_file(c) else f"{ord(c):x}" for c in name if c.isprintable())
    name = re.sub(r'[<>:"/\\|?*]', "-", "".join(letters)).rstrip(". ")
    name = name.encode()[:_LONGEST_NAME].decode(errors="ignore")
    return f"_{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def is_media(name: str) -> bool:
    return name.lower().endswith(_MEDIA_SUFFIXES)


def _unused(paths: Iterable[Path]) -> Path:
    return next(path for path in paths if not os.path.lexists(path))


def _can_name_a_file(letter: str) -> bool:
    """Whether the file system can encode this letter. Under an ASCII locale, few pass."""
    try:
        os.fsencode(letter)
    except UnicodeError:
        return False
    return True


def _unreadable(folder: Path, problem: Exception) -> StageFile:
    why = getattr(problem, "strerror", problem)
    reason = _("the folder cannot be read: {cause}").format(cause=why)
    return StageFile(folder, StageError(str(folder), reason))


def _campaigns(home: Path, folders: list[Path], depth: int) -> Iterator[Campaign]:
    for folder in folders if depth else ():
        name, deeper = folder.relative_to(home).as_posix(), list[Path]()
        try:
            paths, deeper = contents(folder)
            files = tuple(map(StageFile, paths))
        except OSError as problem:
            files = (_unreadable(folder, problem),)
        if files or (folder / ORDER_FILE).exists():
            yield Campaign(name, folder, files)
        yield from _campaigns(home, deeper, depth - 1)


def _read_order(folder: Path) -> list[str]:
    with suppress(OSError, UnicodeError):
        if (folder / ORDER_FILE).is_file():
            with (folder / ORDER_FILE).open("rb") as file:
                return [os.fsdecode(line) for line in file.read(1 << 20).splitlines()]
    return []


def _is_companion(name: str) -> bool:
    name = name.lower()
    return (
        name.startswith(".")
        or name.endswith(_COMPANION_SUFFIXES + _NOTE_SUFFIXES + _MEDIA_SUFFIXES)
        or (name.rpartition(".")[0] or name) in _COMPANION_STEMS
    )


def _natural(name: str) -> tuple[list[int | str], str]:
    """2 before 10. Splitting puts text at the even places and numbers at the odd ones."""
    parts = re.split(r"(\d+)", re.sub(r"\.[a-zA-Z]+$", "", name).casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name
