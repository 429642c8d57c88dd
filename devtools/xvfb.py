"""A private X server, so that tests and benchmarks get a real window on any Linux machine."""

import atexit
import os
import shutil
import subprocess
import sys
from functools import cache


@cache
def use_private_display() -> None:
    """Call it before arcade is imported. Where there is no Xvfb, the desktop serves."""
    os.environ.setdefault("ALSOFT_DRIVERS", "null")  # real OpenAL, with no sound card
    if sys.platform != "linux" or not shutil.which("Xvfb"):
        return
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    assert server.stdout
    os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
    atexit.register(server.terminate)
