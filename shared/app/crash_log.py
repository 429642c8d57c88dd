"""Writes down an unexpected error."""

import os
import platform
import tempfile
import traceback
from datetime import datetime
from importlib.metadata import version
from pathlib import Path


def write_crash_log(folder: Path, error: BaseException) -> Path | None:
    """In `folder`, or else the temporary folder. None if neither can be written."""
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
