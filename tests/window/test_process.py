"""The installed command, in a process of its own, with real key events from the X server."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from devtools.xvfb import start_server

BUMPCADE = str(Path(sys.executable).with_name("bumpcade"))


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"DISPLAY": ""}, "no display"),
        ({"MESA_GL_VERSION_OVERRIDE": "2.1", "LIBGL_ALWAYS_SOFTWARE": "1"}, "OpenGL 3.3"),
    ],
)
def test_a_window_that_cannot_open_gives_two_lines_of_advice(environment, cause):
    done = subprocess.run([BUMPCADE], env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 2
    assert cause in done.stderr


@pytest.mark.parametrize("mode", ["down100", "tanks", "demos"])
def test_a_screenshot_needs_no_display_and_writes_nothing_else(mode, tmp_path):
    shot = tmp_path / "shot.png"
    command = [BUMPCADE, "sim", mode, "--ticks", "90", "--screenshot", shot]
    done = subprocess.run(command, env=os.environ | {"DISPLAY": ""}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    with Image.open(shot) as picture:
        assert picture.size == (1280, 720)
        assert len(picture.getcolors(1 << 16)) > 8
    assert list(tmp_path.iterdir()) == [shot]


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


@pytest.fixture
def empty_display(monkeypatch):
    server, display = start_server()
    monkeypatch.setenv("DISPLAY", display)
    with server:
        yield
        server.terminate()


def test_it_opens_a_titled_window_and_quits_by_keyboard(empty_display):
    with subprocess.Popen([BUMPCADE], stderr=subprocess.PIPE, text=True) as app:
        try:
            for _ in range(300):
                if window := xdotool("search", "--onlyvisible", "--name", "Bumpcade"):
                    xdotool("windowfocus", window, "key", "Escape", "Return")
                if app.poll() is not None:
                    break
                time.sleep(0.2)
        finally:
            app.kill()
        assert (app.wait(), app.stderr.read()) == (0, "")
