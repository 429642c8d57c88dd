"""The installed command, in a process of its own, with real key events from the X server."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time

import pytest
from PIL import Image

from devtools.x11 import ask_to_close, set_resources, wait_for_window, xdotool
from devtools.xvfb import start_server
from shared.cli.main import main

BUMPCADE = shutil.which("bumpcade", path=sysconfig.get_path("scripts"))
x11_only = pytest.mark.skipif(sys.platform != "linux", reason="It drives an X server")


@x11_only
@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"DISPLAY": ""}, "no display"),
        ({"MESA_GL_VERSION_OVERRIDE": "2.1", "LIBGL_ALWAYS_SOFTWARE": "1"}, "no OpenGL 3.3"),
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


@pytest.fixture
def server(monkeypatch):
    """A 1920x1080 display with nothing on it."""
    server, display = start_server()
    monkeypatch.setenv("DISPLAY", display)
    with server:
        yield server
        server.terminate()


@pytest.fixture
def start(server):
    started = []

    def start(*arguments):
        # The app leaves alone a signal that it inherits as ignored, as from `nohup` or `&`.
        command = ["env", "--default-signal", BUMPCADE, *arguments]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        return started[-1], wait_for_window(started[-1])

    yield start
    for app in started:
        with app:
            app.kill()


def size_of(window):
    return xdotool("getwindowgeometry", str(window)).split()[-1]


@x11_only
def test_at_a_fractional_scale_it_opens_a_titled_window_and_quits_by_keyboard(start):
    set_resources("Xft.antialias:\t1\nXft.dpi:\t120.5\n")
    app, window = start()
    assert size_of(window) == "1600x900"
    for _ in range(300):
        xdotool("windowfocus", str(window), "key", "Escape", "Return")
        if app.poll() is not None:
            break
        time.sleep(0.2)
    assert (app.poll(), app.stderr.read()) == (0, "")


@x11_only
def test_a_replay_as_the_only_argument_opens_in_a_window_that_fits_at_200_percent(start, tmp_path):
    replay = tmp_path / "我的 run.BumpReplay"
    main(["sim", "down100", "--ticks", "60", "--record", str(replay)])
    set_resources("Xft.dpi: 192\n")
    app, window = start(replay)
    assert size_of(window) == "1522x856"
    ask_to_close(window)
    assert (app.wait(60), app.stderr.read()) == (0, "")


@x11_only
@pytest.mark.parametrize(
    ("how", "status"), [("SIGTERM", 0), ("SIGHUP", 0), ("SIGINT", 1), ("logging out", 1)]
)
def test_however_it_is_ended_it_saves_first(start, server, tmp_path, how, status):
    """A game saves itself now and then too, so this looks for what only the last save writes."""
    settings = tmp_path / "home/settings.toml"
    settings.parent.mkdir()
    settings.write_text('version = 1\n[controls.player1]\nfire = "scan_47"\n', "utf-8")
    app, _window = start("play", "tanks")
    for _ in range(600):
        if any(settings.parent.rglob("*.suspended")):
            break
        xdotool("windowfocus", str(_window), "key", "Left")
        time.sleep(0.1)
    assert "scan_47" in settings.read_text("utf-8")
    server.terminate() if how == "logging out" else app.send_signal(getattr(signal, how))
    assert app.wait(60) == status
    assert "Traceback" not in app.stderr.read()
    assert 'fire = "semicolon"' in settings.read_text("utf-8")
    assert any(settings.parent.rglob("*.suspended"))


def test_the_first_frame_waits_for_neither_numpy_nor_a_game():
    program = """
import sys
from shared.app.start import open_window
from shared.storage.folders import Folders
app = open_window()
app.load(Folders.find())
app.frame(0)
late = "numpy", "tanks.rules", "down100.view", "pyglet.media.codecs.ffmpeg_lib.libavcodec"
late += "aioquic", "iroh", "websockets"
print([name for name in late if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
