"""The files that a command writes. None may replace an input, or a file of another kind."""

import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from shared.errors import BumpcadeError, UsageError, printable
from shared.replay import journal, write_replay
from shared.replay.file import read_header
from shared.replay.model import Replay, ReplayError


def check_outputs(args: Namespace) -> None:
    """Call it before the run, which may be long."""
    screenshot: Path | None = getattr(args, "screenshot", None)
    outputs: list[Path] = [path for path in (args.record, screenshot) if path]
    named = [os.path.realpath(path) for path in (*outputs, args.input) if path]
    if len(set(named)) < len(named):
        raise UsageError("--input, --record and --screenshot must each name a different file.")
    if screenshot and screenshot.suffix.lower() not in ("", ".png"):
        raise UsageError("--screenshot writes a PNG, so end its name with .png.")
    for path in outputs:
        if not path.parent.is_dir():
            name = printable(str(path))
            raise BumpcadeError(f"Cannot write {name}: its folder does not exist. Create it first.")
    if args.record:
        check_replaceable(args.record, "replay", is_replay)
    if screenshot:
        check_replaceable(screenshot, "PNG", _is_png)


def check_replaceable(path: Path, kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    """No command reads the kind of file that it writes, so this protects its inputs too."""
    name = printable(str(path))
    if path.is_dir():
        raise BumpcadeError(f"Cannot write {name}: it is a folder. Name a file.")
    if path.is_file() and path.stat().st_size and not is_of_kind(path):
        raise UsageError(f"{name} is not a {kind}, and would be lost. Write to a different file.")


def is_replay(path: Path) -> bool:
    try:
        read_header(path)
    except ReplayError:
        return False
    return path.suffix != journal.SUFFIX


def _is_png(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x89PNG"


def record(replay: Replay, path: Path) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be renamed over
            path.write_bytes(replay.to_bytes())
        else:
            write_replay(path, replay)
    except OSError as problem:
        raise BumpcadeError(
            f"Cannot write {printable(str(path))}: {problem.strerror}. Record somewhere else."
        ) from None
