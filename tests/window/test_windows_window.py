"""The real window on Windows, sent the system's own messages."""

import shutil
import subprocess
import sys
import sysconfig
import time
from ctypes import c_void_p

import pytest

from shared.commands import IDLE, Command, Direction
from shared.desktop.keyboard import US_CHARACTERS
from shared.desktop.systems.windows_dll import library

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="Windows only")

BUMPCADE = shutil.which("bumpcade", path=sysconfig.get_path("scripts"))
KEY_DOWN, KEY_UP, CHAR, END_SESSION, CLOSE, PROCESS_KEY = 0x100, 0x101, 0x102, 0x16, 0x10, 0xE5


def send(window, message, first=0, second=0):
    library("user32").SendMessageW(c_void_p(window), message, c_void_p(first), c_void_p(second))


@pytest.mark.parametrize("full_screen", [False, True])
@pytest.mark.parametrize("letter", [ord("W"), ord("Z"), PROCESS_KEY])
def test_a_key_goes_by_its_place(driver, app, letter, full_screen):
    app.fill_the_screen(full_screen)
    driver.frame()
    send(app._hwnd, KEY_DOWN, letter, 17 << 16)
    assert app.shell.devices.commands(2) == [Command(Direction.UP), IDLE]
    send(app._hwnd, KEY_UP, letter, 17 << 16 | 3 << 30)
    assert app.shell.devices.commands(2) == [IDLE, IDLE]


def test_the_layout_is_read(app):
    characters = app.support.characters()
    assert all(characters[place] for place in US_CHARACTERS)
    assert app.support.place_of_code(ord("1")) == "1"


def test_an_input_method_is_let_in_only_for_text(app):
    from shared.ui.text_entry import TextEntryScreen

    def has_one():
        return bool(library("imm32").ImmGetContext(c_void_p(app._hwnd)))

    assert not has_one()
    app.screens.push(entry := TextEntryScreen(app.shell, "Name", "", print))
    assert has_one()
    for unit in (ord("小"), 0xD842, 0xDFB7):
        send(app._hwnd, CHAR, unit)
    app.screens.pop()
    assert (entry.text, has_one()) == ("小𠮷", False)


def test_the_systems_pads_can_be_listed(app):
    from shared.desktop.diagnosis import gamepads
    from shared.desktop.systems.windows_pads import xinput_products

    assert all(len(product) == 8 for product in xinput_products())
    assert gamepads().advice == ""


@pytest.mark.parametrize("message", [END_SESSION, CLOSE])
def test_logging_off_and_closing_both_save(tmp_path, app, message):
    settings = tmp_path / "other/settings.toml"
    settings.parent.mkdir()
    settings.write_text('version = 1\n[controls.player1]\nfire = "key_65519"\n', "utf-8")
    app.set_caption("Not this one")
    command = f"import os; os.environ['BUMPCADE_HOME'] = {str(settings.parent)!r}\n"
    command += "from shared.cli.main import main; raise SystemExit(main([]))"
    with subprocess.Popen([sys.executable, "-c", command]) as other:
        for _try in range(600):
            if other.poll() is not None:
                break
            if window := library("user32").FindWindowW(None, "Bumpcade"):
                send(window, message, 1)
            time.sleep(0.2)
        other.kill()
    assert other.returncode == 0
    assert 'fire = "lalt"' in settings.read_text("utf-8")


def test_a_closed_pipe_ends_it_without_a_word():
    command = [BUMPCADE, "sim", "tanks", "--trace"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as sim:
        sim.stdout.close()
        assert (sim.stderr.read(), sim.wait()) == (b"", 1)
