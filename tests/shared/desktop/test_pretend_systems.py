"""Windows and macOS, as pyglet's real classes for them over pretend hardware.

Pretending cannot be undone, so each system's tests run in a process of their own.
"""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="The pretence is built on Linux's pyglet")
@pytest.mark.parametrize("system", ["windows", "macos"])
def test_the_system(system):
    cases = Path(__file__).with_name("pretend") / f"{system}.py"
    options = ["-q", "--noconftest", "--tb=short", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, cases], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
