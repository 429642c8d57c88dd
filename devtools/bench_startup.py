"""Process start to first frame, for the launcher and for a bare arcade window."""

import os
import statistics
import subprocess
import sys
import tempfile

_REPORT = "import os, time; print(time.process_time(), flush=True); os._exit(0)"
_BARE = f"""
import arcade
window = arcade.Window(1280, 720, antialiasing=False)
window.clear()
window.flip()
{_REPORT}
"""
# The real command, stopped at its first flip.
_LAUNCHER = f"""
from shared.cli.main import main
from shared.app import start

def open_window(real=start.open_window):
    app = real()
    def flip(real=app.flip):
        real()
        {_REPORT}
    app.flip = flip
    return app

start.open_window = open_window
main([])
"""


def _seconds(program: str, home: str) -> float:
    environment = os.environ | {"BUMPCADE_HOME": home}
    return float(subprocess.check_output([sys.executable, "-c", program], env=environment))


def startup_seconds(rounds: int = 7) -> tuple[float, float]:
    """Median CPU time: ours, then the bare window's. They take turns, to share any noise."""
    with tempfile.TemporaryDirectory() as home:
        pairs = [(_seconds(_LAUNCHER, home), _seconds(_BARE, home)) for _round in range(rounds)]
    ours, bare = zip(*pairs, strict=True)
    return statistics.median(ours), statistics.median(bare)
