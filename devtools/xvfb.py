"""A private X server, so that tests and benchmarks get a real window on any Linux machine."""

import atexit
import os
import shutil
import subprocess
import sys
from functools import cache


def start_server() -> tuple[subprocess.Popen[str], str]:
    """Returns the server, and the value of DISPLAY that reaches it."""
    screen = ["-screen", "0", "1920x1080x24"]
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", *screen, "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    assert server.stdout
    return server, f":{server.stdout.readline().strip()}"


@cache
def use_private_display() -> None:
    """Call it before arcade is imported. Where there is no Xvfb, the desktop serves."""
    os.environ.setdefault("BUMPCADE_AUDIO", "null")  # the real mixer, with no sound card
    os.environ.setdefault("PYGLET_AUDIO", "silent")
    if sys.platform == "linux" and shutil.which("Xvfb"):
        server, os.environ["DISPLAY"] = start_server()
        atexit.register(server.terminate)
