"""The files that a command writes."""

import os
from argparse import Namespace
from pathlib import Path

from shared.errors import BumpcadeError, UsageError, printable
from shared.replay import write_replay
from shared.replay.model import Replay


def check_outputs(args: Namespace) -> None:
    """Before the run, which may be long."""
    screenshot: Path | None = getattr(args, "screenshot", None)
    outputs: list[Path] = [path for path in (args.record, screenshot) if path]
    named = [path.resolve() for path in (*outputs, args.input) if path]
    if len(set(named)) < len(named):
        raise UsageError("--input, --record and --screenshot must each name a different file.")
    if screenshot and screenshot.suffix.lower() not in ("", ".png"):
        raise UsageError("--screenshot writes a PNG, so end its name with .png.")
    # A mode's own flag may name a file to read, as --stage does.
    words = [value for value in vars(args).values() if isinstance(value, str)]
    for path in outputs:
        name = printable(str(path))
        if path.is_file() and any(os.path.realpath(w) == os.path.realpath(path) for w in words):
            raise UsageError(f"{name} is read by this command. Write to a different file.")
        if path.is_dir():
            raise BumpcadeError(f"Cannot write {name}: it is a folder. Name a file.")
        if not path.parent.is_dir():
            raise BumpcadeError(f"Cannot write {name}: its folder does not exist. Create it first.")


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
