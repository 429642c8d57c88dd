"""Writes down an unexpected error, and shows it where there is no console."""

import os
import platform
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from shared.desktop.systems import this_system
from shared.errors import printable
from shared.storage.folders import Folders


def write_crash_log(folder: Path, error: BaseException) -> Path | None:
    """Writes the log in `folder`, or else the temporary folder. None if neither is writable."""
    versions = ", ".join(f"{name} {version(name)}" for name in ("bumpcade", "arcade", "pymunk"))
    report = (
        f"{versions}\nPython {platform.python_version()} on {platform.platform()}\n\n"
        + "".join(traceback.format_exception(error))
    )
    name = f"bumpcade-error-{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}.log"
    for place in (folder, None):
        try:
            log = Path(place or tempfile.gettempdir(), name)
            log.parent.mkdir(parents=True, exist_ok=True)
            log.write_text(report, "utf-8", errors="backslashreplace")
        except OSError:
            continue
        return log
    return None


def show_failure(message: str, error: BaseException) -> None:
    """Reports in English, since the translations may be what failed to load."""
    text = "\n".join(map(printable, message.split("\n")))
    if log := write_crash_log(Folders.find().logs, error):
        text += f"\n\nThe details are in {log}"
    with suppress(OSError):
        this_system().show_dialog("Bumpcade cannot go on", text)
