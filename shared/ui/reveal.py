"""Shows a folder in the system's file manager."""

import os
import subprocess
import sys
import threading
from pathlib import Path

from shared.i18n import _
from shared.storage.files import readable
from shared.ui.shell import Shell


def reveal(shell: Shell, folder: Path) -> None:
    """Where there is no file manager, the folder's path goes to the clipboard instead."""
    try:
        _open(folder)
    except OSError:
        shell.window.set_clipboard_text(readable(folder))
        shell.notify(_("The path is on the clipboard."))


def _open(folder: Path) -> None:
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        program = "open" if sys.platform == "darwin" else "xdg-open"
        quiet = subprocess.DEVNULL
        opener = subprocess.Popen([program, folder.absolute()], stdout=quiet, stderr=quiet)
        threading.Thread(target=opener.wait, daemon=True).start()
