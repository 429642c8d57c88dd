"""Real key events on real layouts, and the clipboard as another program meets it."""

import os
import shutil
import subprocess
import sys
import time
from ctypes import POINTER, byref, c_int, c_ubyte, c_ulong, string_at

import pytest

from devtools.driver import Driver
from devtools.x11 import connection, xdotool
from shared.commands import IDLE, Command, Direction
from shared.desktop.devices.prompts import Prompts
from shared.storage.bindings import Group

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")

UP, RIGHT, DOWN, LEFT = Direction
W, A, S, D, Z, PERIOD, SHIFT, ALT, CTRL, BRACKET, E = 25, 38, 39, 40, 52, 60, 50, 64, 37, 34, 26
G, K, SPACE = 42, 45, 65


class Keyboard:
    def __init__(self, app, presses):
        self.app, self.presses = app, presses
        xdotool("windowfocus", str(self.app._window), "key", str(SHIFT))
        self.serve()

    def serve(self):
        from pyglet.libs.x11 import xlib

        xlib.XSync(self.app._x_display, False)
        self.app.display.select()

    def use(self, layout):
        subprocess.run(["setxkbmap", "-layout", layout], check=True)
        self.serve()
        self.app._layout_read = 0

    def send(self, *codes):
        """A negative code is a release."""
        xdotool(
            *(w for code in codes for w in ("keydown" if code > 0 else "keyup", str(abs(code))))
        )
        self.serve()

    def commands(self):
        self.app.shell.devices.commands(2)  # the taps
        return self.app.shell.devices.commands(2)


@pytest.fixture
def keyboard(driver):
    from shared.ui.screen import Screen

    presses = []

    class Listener(Screen):
        def draw(self, canvas):
            pass

        def press(self, press):
            presses.append(press)

    driver.app.screens.push(Listener(driver.app.shell))
    keyboard = Keyboard(driver.app, presses)
    yield keyboard
    keyboard.use("us")


@pytest.mark.parametrize(
    ("layout", "caps", "z"),
    [
        ("us", "WASD", Z),
        ("fr", "ZQSD", W),
        ("il", "'שדג", Z),
        ("ru", "ЦФЫВ", Z),
        ("de", "WASD", 29),
    ],
)
def test_wasd_is_in_one_place_and_ctrl_z_follows_its_letter(keyboard, layout, caps, z):
    keyboard.use(layout)
    for code, way in ((W, UP), (A, LEFT), (S, DOWN), (D, RIGHT)):
        keyboard.send(code)
        assert keyboard.commands() == [Command(way), IDLE]
        keyboard.send(-code)
    devices = keyboard.app.shell.devices
    prompts = Prompts(devices).seat(0, 2)
    assert "".join(prompts[way] for way in ("up", "left", "down", "right")) == caps
    keyboard.send(CTRL, z, -z, -CTRL)
    assert (keyboard.presses[-1].name, keyboard.presses[-1].ctrl) == ("z", True)
    assert Prompts(devices).named("z") == "Z"


@pytest.mark.parametrize(("place", "code"), [("period", PERIOD), ("lalt", ALT), ("tab", 23)])
def test_one_players_shift_does_not_touch_the_others_key(keyboard, place, code):
    bindings = keyboard.app.shell.settings.bindings
    bindings.bind((Group.PLAYER1, "fire"), "lshift")
    bindings.bind((Group.PLAYER2, "right"), place)
    for presses in ((code, SHIFT), (SHIFT, code)):
        keyboard.send(*presses)
        assert keyboard.commands() == [Command(fire=True), Command(RIGHT)]
        keyboard.send(*(-each for each in presses))
        assert keyboard.commands() == [IDLE, IDLE]


@pytest.mark.parametrize("input_method", ["", "@im=not-running"])
def test_a_dead_key_accents_text_and_is_a_plain_key_in_play(keyboard, monkeypatch, input_method):
    from shared.ui.text_entry import TextEntryScreen

    monkeypatch.setenv("XMODIFIERS", input_method)
    keyboard.use("fr")
    app = keyboard.app
    app.screens.push(entry := TextEntryScreen(app.shell, "Name", "", print))
    keyboard.send(BRACKET, -BRACKET, E, -E, W, -W)
    assert entry.text == "êz"
    app.screens.pop()
    app.shell.settings.bindings.bind((Group.PLAYER2, "fire"), "bracketleft")
    keyboard.send(BRACKET, W)
    assert keyboard.commands() == [Command(UP), Command(fire=True)]
    assert app.shell.prompts.seat(1, 2)["fire"] == "^"
    keyboard.send(-BRACKET, -W)


def test_keys_chosen_in_version_1_stay_under_the_same_fingers(keyboard, tmp_path):
    keyboard.use("fr")
    settings = tmp_path / "settings.toml"
    old = 'version = 1\n[controls.player1]\nup = "z"\nleft = "q"\ndown = "s"\nfire = "m"\n'
    settings.write_text(old + '[controls.player2]\nfire = "scan_48"\nup = "key_60"\n', "utf-8")
    for _launch in range(2):
        driver = Driver.fresh(tmp_path)
        bindings = driver.app.shell.settings.bindings
        assert [bindings[slot] for slot in bindings][:11] == [
            *("w", "s", "a", "d", "semicolon", "r", "iso", "down", "left", "right", "apostrophe")
        ]
        assert driver.app.shell.prompts.seat(0, 2)["fire"] == "M"
    assert "version = 2" in settings.read_text("utf-8")


def test_another_program_gets_all_of_a_chinese_path(driver):
    app = driver.app
    app.set_clipboard_text("/家/我的 run")
    with connection() as (xlib, display):
        window = xlib.XCreateSimpleWindow(display, app._window, 0, 0, 1, 1, 0, 0, 0)
        xlib.XConvertSelection(display, app._clipboard_atom, app._utf8_atom, 1, window, 0)
        xlib.XSync(display, False)
        for _step in range(2):
            xlib.XSync(app._x_display, False)
            app.display.select()
        size, data = c_ulong(), POINTER(c_ubyte)()
        answers = map(byref, (c_ulong(), c_int(), size, c_ulong(), data))
        xlib.XGetWindowProperty(display, window, 1, 0, 999, False, 0, *answers)
        assert string_at(data, size.value).decode() == "/家/我的 run" == app.get_clipboard_text()


def test_pasting_from_a_program_that_hangs_gives_nothing(driver, monkeypatch):
    monkeypatch.setattr("shared.desktop.systems.x11_clipboard._PATIENCE", 0.05)
    with connection() as (xlib, display):
        window = xlib.XCreateSimpleWindow(display, driver.app._window, 0, 0, 1, 1, 0, 0, 0)
        xlib.XSetSelectionOwner(display, driver.app._clipboard_atom, window, 0)
        xlib.XSync(display, False)
        assert driver.app.get_clipboard_text() == ""


@pytest.fixture
def korean(keyboard, monkeypatch, tmp_path):
    """A real input method's server. Shift+Space makes it compose Hangul."""
    monkeypatch.setenv("XMODIFIERS", "@im=uim")
    variables = os.environ | {"HOME": str(tmp_path)}
    command = ["stdbuf", "-oL", "uim-xim", "--engine=byeoru"]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
        next(line for line in server.stdout if "XMODIFIERS" in line)
        yield
        server.kill()


@pytest.mark.skipif(not shutil.which("uim-xim"), reason="Needs uim-xim and uim-byeoru")
def test_an_input_method_types_a_name_and_leaves_the_keys_of_play_alone(keyboard, korean):
    from shared.ui.text_entry import TextEntryScreen

    app = keyboard.app
    app.screens.push(entry := TextEntryScreen(app.shell, "Name", "", print))
    keyboard.send(SHIFT, SPACE, -SPACE, -SHIFT, G, -G, K, -K, S, -S, G, -G)
    for _try in range(200):  # The server answers in its own time.
        keyboard.serve()
        if entry.text:
            break
        time.sleep(0.05)
    assert entry.text == "한"
    app.screens.pop()
    keyboard.send(W)
    assert keyboard.commands() == [Command(UP), IDLE]
    keyboard.send(-W)
