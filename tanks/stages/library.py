"""The player's own stages: what their folder holds, and where a new one is saved."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from shared.i18n import _
from tanks.stages.reading import read_stage
from tanks.stages.source import StageError
from tanks.stages.stage import Stage, one_line

SUFFIX = ".stage"
MAX_STEM_LENGTH = 40
MAX_FOLDER_DEPTH = 3  # as in an unpacked archive: pack/pack/maps
# What lies beside stages without being one: a Tiled tileset and its picture, notes, system litter.
_COMPANION_SUFFIXES = {".tsx", ".png", ".jpg", ".md", ".tiled-project", ".tiled-session", ".bak"}
_COMPANION_STEMS = {"readme", "license", "licence", "thumbs", "desktop", "__macosx"}
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\w", re.IGNORECASE)


@dataclass(frozen=True)
class StageFile:
    """Has a stage or an error, never both."""

    path: Path
    stage: Stage | None = None
    error: StageError | None = None

    @property
    def title(self) -> str:
        return self.stage.name if self.stage and self.stage.name else one_line(self.path.stem)

    def titled(self) -> Stage:
        """The stage, under its file's name if it has none of its own."""
        assert self.stage
        return replace(self.stage, name=self.title)


@dataclass(frozen=True)
class Campaign:
    """A sub-folder, with its files in playing order."""

    name: str
    """Its path within the player's folder, with / between the parts."""
    files: tuple[StageFile, ...]

    @property
    def title(self) -> str:
        return one_line(self.name)

    @property
    def playable(self) -> list[StageFile]:
        return [file for file in self.files if file.stage]


def open_file(path: Path) -> StageFile:
    try:
        return StageFile(path, stage=read_stage(path))
    except StageError as problem:
        return StageFile(path, error=problem)


def open_campaign(home: Path, name: str) -> Campaign:
    """`name` may come from a stranger's replay: one that leads out of `home` has no files."""
    folder = home / name
    if Path(name).anchor or ".." in Path(name).parts or "\0" in name:
        return Campaign(name, ())
    try:
        paths = [path for path in _contents(folder) if path.is_file()]
    except OSError as problem:
        return Campaign(name, (_unreadable(folder, problem),))
    return Campaign(name, tuple(map(open_file, paths)))


def list_stages(folder: Path) -> list[Campaign | StageFile]:
    """Campaigns, then single stages, each in natural order. Unreadable files are listed too."""
    try:
        files = [open_file(path) for path in _contents(folder) if path.is_file()]
    except FileNotFoundError:
        return []
    except OSError as problem:
        return [_unreadable(folder, problem)]
    names = (path.relative_to(folder).as_posix() for path in _sub_folders(folder))
    campaigns = [open_campaign(folder, name) for name in names]
    return [*(campaign for campaign in campaigns if campaign.files), *files]


def unused_path(folder: Path, name: str) -> Path:
    """A new file directly inside `folder`, called after `name` but never steered by it."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:MAX_STEM_LENGTH].strip("-")
    if not stem or _WINDOWS_DEVICE.fullmatch(stem) or stem in _COMPANION_STEMS:
        stem = f"stage-{stem}".strip("-")
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())


def _unreadable(folder: Path, problem: OSError) -> StageFile:
    reason = _("the folder cannot be read: {cause}").format(cause=problem.strerror)
    return StageFile(folder, error=StageError(str(folder), reason))


def _sub_folders(folder: Path, depth: int = MAX_FOLDER_DEPTH) -> Iterator[Path]:
    with suppress(OSError):  # whoever reads the folder's files reports it
        for path in filter(Path.is_dir, _contents(folder)):
            yield path
            if depth > 1:
                yield from _sub_folders(path, depth - 1)


def _contents(folder: Path) -> list[Path]:
    return sorted((path for path in folder.iterdir() if not _is_companion(path)), key=_natural)


def _is_companion(path: Path) -> bool:
    return (
        path.name.startswith(".")
        or path.suffix.lower() in _COMPANION_SUFFIXES
        or path.stem.lower() in _COMPANION_STEMS
    )


def _natural(path: Path) -> tuple[list[int | str], str]:
    """2 before 10. Splitting puts text at the even places and numbers at the odd ones."""
    name = path.stem if re.fullmatch(r"\.[a-zA-Z]+", path.suffix) else path.name
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path.name
