"""pyglet's Win32 window, loop, XInput and DirectInput, with only the DLLs pretended."""

import ctypes
import errno
import sys
from collections import defaultdict, deque, namedtuple
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

from shared.commands import IDLE, Command, Direction
from shared.desktop.keyboard import Layout
from shared.storage.bindings import Group
from shared.storage.folders import Folders
from shared.storage.settings import Settings

UP, RIGHT, DOWN, LEFT = Direction
DLLS = defaultdict(MagicMock)
user32, xinput_dll = DLLS["user32"], DLLS["xinput1_4"]
NOT_CONNECTED = 1167


def function_type(*types):
    class Function(ctypes.CFUNCTYPE(*types)):
        _flags_, _restype_, _argtypes_ = ctypes._FUNCFLAG_CDECL, types[0], types[1:]

        def __new__(cls, *source):  # Two arguments name a COM method.
            return MagicMock() if len(source) == 2 else super().__new__(cls, *source)

    return Function


def pretend():
    pyglet.options.shadow_window = False
    __import__("pyglet.window")  # with this machine's OpenGL
    version = namedtuple("Version", "major minor build platform service_pack")
    sys.getwindowsversion = lambda: version(10, 0, 22000, 2, "")
    ctypes.WinDLL = lambda name, **_options: DLLS[name]
    ctypes.windll = ctypes.oledll = MagicMock(LoadLibrary=ctypes.WinDLL)
    DLLS["kernel32"].CreateEventW.return_value = 1
    ctypes.WinError = OSError
    ctypes.HRESULT, ctypes.WINFUNCTYPE = ctypes.c_long, function_type
    xinput_dll.__getitem__.return_value.return_value = NOT_CONNECTED
    sys.platform = pyglet.compat_platform = "win32"
    __import__("pyglet.input")
    __import__("pyglet.window.win32")
    __import__("pyglet.app.win32")
    from shared.desktop.systems import this_system

    found = this_system()
    sys.platform = "linux"  # for pytest's sake
    return found


system = pretend()

from pyglet.app.win32 import Win32EventLoop  # noqa: E402
from pyglet.input.win32 import directinput, xinput  # noqa: E402
from pyglet.libs.win32 import constants as win  # noqa: E402
from pyglet.libs.win32 import dinput  # noqa: E402
from pyglet.window.win32 import Win32Window  # noqa: E402

from shared.desktop.devices import Devices, ports  # noqa: E402
from shared.desktop.systems.windows_pads import xinput_products  # noqa: E402

xinput._device_manager._exit.set()  # The tests do its thread's work.


class Hardware(ctypes.c_void_p):
    """A DirectInput pad: two axes, a hat and ten buttons."""

    def EnumObjects(self, report, *_arguments):
        kinds = [dinput.DIDFT_ABSAXIS, dinput.DIDFT_ABSAXIS | 1 << 8, dinput.DIDFT_POV]
        for kind in (*kinds, *(dinput.DIDFT_PSHBUTTON | n << 8 for n in range(10))):
            report(ctypes.pointer(dinput.DIDEVICEOBJECTINSTANCE(dwType=kind)), None)

    def __getattr__(self, _method):
        return MagicMock()


class PC:
    def __init__(self, home):
        self.products, self.searches, self.plugs, self.presses, self.typed = [], 0, [], [], []
        self.loop = pyglet.app.platform_event_loop = Win32EventLoop()
        dinput.IDirectInputDevice8 = Hardware
        directinput._i_dinput = MagicMock(EnumDevices=self._enumerate)
        user32.reset_mock(side_effect=True)
        user32.GetKeyState.return_value = user32.GetRawInputDeviceList.return_value = 0
        user32.PeekMessageW.return_value = 0

        window = self.window = Win32Window.__new__(Win32Window)
        window._event_handlers, window._event_queue, window._context = {}, deque(), MagicMock()
        window._hwnd, window._enable_event_queue, window._always_dwm = 7, False, True
        pyglet.app.windows.clear()
        pyglet.app.windows.add(window)
        directinput._di_manager.registered, directinput._di_manager.devices = False, []
        self.support = system.window_support(window)
        window.set_vsync(True)
        self.support.created()
        self.send = lambda *message: window._get_window_proc(window._event_handlers)(7, *message)

        self.settings = Settings(Folders.under(home), print)
        self.devices = Devices(
            self.settings, self.presses.append, lambda _pad, on: self.plugs.append(on)
        )
        window.on_key_press, window.on_text = self.devices.key_down, self.typed.append
        window.on_key_release = lambda symbol, _modifiers: self.devices.key_up(symbol)

    def _enumerate(self, _kind, report, *_arguments):
        self.searches += 1
        for product in self.products:
            found = dinput.DIDEVICEINSTANCE(dwDevType=dinput.DI8DEVTYPE_GAMEPAD)
            found.guidProduct.Data1 = product
            report(ctypes.pointer(found), None)

    def replug(self, *products):
        self.products = list(products)
        directinput._di_manager._recheck_devices()
        self.wait(1)

    def wait(self, seconds):
        for _second in range(seconds):
            self.devices.update(ports.SCAN_INTERVAL)
            self.loop.dispatch_posted_events()

    def way(self):
        (command,) = self.devices.commands(1)
        return command.x, command.y

    def control(self, name):
        return next(c for c in directinput._di_manager.devices[0].controls if c.name == name)

    def key(self, virtual_key, scan_code, down=True, extended=False):
        details = scan_code << 16 | extended << 24 | (not down) << 30
        self.send(win.WM_KEYDOWN if down else win.WM_KEYUP, virtual_key, details)


@pytest.fixture
def pc(tmp_path):
    pc = PC(tmp_path)
    yield pc
    pc.devices.close()
    pc.window._hwnd = pc.window._context = None


DUALSHOCK_4, UNKNOWN, XBOX = 0x05C4054C, 0x12345678, 0x02E0045E


@pytest.mark.parametrize(("product", "mapped"), [(DUALSHOCK_4, True), (UNKNOWN, False)])
def test_one_pad_is_one_pad_and_is_not_searched_for_again(pc, product, mapped):
    pc.products = [product]
    pc.devices.start()
    pc.wait(5)
    assert pc.devices.ports.problems == []
    assert [pad.mapped for pad in pc.devices.ports.pads] == [mapped]
    assert (pc.plugs, pc.searches) == ([], 1)
    pc.replug()
    pc.replug(product)
    pc.wait(3)
    assert pc.plugs == [False, True]


@pytest.mark.parametrize("product", [DUALSHOCK_4, UNKNOWN])
def test_a_hat_points_every_way(pc, product):
    pc.products = [product]
    pc.devices.start()
    ways = []
    for angle in (0, 4500, 9000, 18000, 27000, 0xFFFFFFFF, 31500, 0xFFFF):
        pc.control("hat").value = angle
        ways.append(pc.way())
    assert ways == [(0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (0, 0), (-1, 1), (0, 0)]


def test_a_bluetooth_xbox_pad_is_left_to_xinput(pc):
    def listed(devices, *_sizes):
        devices[0].kind = 2
        return 1

    def describe(_handle, wanted, answer, _size):
        if wanted == 0x20000007:
            answer.value = r"\\?\HID#{00001124}_VID&0002045e_PID&02e0&IG_00#9"
        else:
            answer[2:4] = 0x045E, 0x02E0

    user32.GetRawInputDeviceList.side_effect = listed
    user32.GetRawInputDeviceInfoW.side_effect = describe
    assert xinput_products() == ["02e0045e"]
    pc.products = [XBOX]
    pc.devices.start()
    assert (pc.devices.ports.pads, pc.devices.ports.problems) == ([], [])


def test_an_xbox_dpad_rocked_within_one_report_is_followed(pc):
    pc.devices.start()
    manager = xinput._device_manager
    device = manager.all_devices[0]
    manager.dispatch_event("on_connect", device)
    ways = []
    for buttons in (xinput.XINPUT_GAMEPAD_DPAD_UP, 8, xinput.XINPUT_GAMEPAD_DPAD_LEFT, 0):
        device.xinput_state.Gamepad.wButtons = buttons
        manager.dispatch_event("_on_state_change", device)
        ways.append(pc.way())
    assert ways == [(0, 1), (1, 0), (-1, 0), (0, 0)]


def test_keys_go_by_scan_code_on_a_french_layout_and_under_an_input_method(pc):
    pc.key(ord("Z"), 17)
    pc.key(win.VK_PROCESSKEY, 30)
    pc.key(win.VK_DOWN, 80, extended=True)
    assert pc.devices.commands(2) == [Command(LEFT, across=UP), Command(DOWN)]
    pc.key(ord("Z"), 17, down=False)
    pc.key(ord("Q"), 30, down=False)
    pc.key(win.VK_DOWN, 80, down=False, extended=True)
    assert pc.devices.commands(2) == [IDLE, IDLE]


def test_the_number_pad_is_itself_whatever_shift_makes_of_it(pc):
    pc.settings.bindings.bind((Group.PLAYER2, "up"), "num_8")
    pc.key(win.VK_NUMPAD8, 72)
    assert pc.devices.commands(2)[1] == Command(UP)
    pc.key(win.VK_UP, 72, down=False)
    assert pc.devices.commands(2)[1] == IDLE


def test_the_input_method_is_on_only_for_text_and_keeps_the_keys_that_it_uses(pc):
    flags = lambda: DLLS["imm32"].ImmAssociateContextEx.call_args.args[2]  # noqa: E731
    assert flags() == 0
    pc.support.take_text(True)
    assert flags() == 0x10
    pc.key(win.VK_PROCESSKEY, 28)  # Enter, choosing a candidate
    for unit in (ord("小"), 0xD842, 0xDFB7):
        pc.send(win.WM_CHAR, unit, 0)
    assert (pc.presses, pc.typed) == ([], ["小", "𠮷"])


def test_the_layouts_letters_are_read(pc):
    def to_unicode(_key, code, _held, text, _room, flags):
        assert flags == 4
        text.value = {17: "z", 44: "w"}.get(code, "")

    user32.ToUnicode.side_effect = to_unicode
    user32.MapVirtualKeyW.side_effect = lambda code, _how: {0xE2: 86}.get(code, 0)
    assert Layout(pc.support.characters()).character_at("w") == "z"
    assert pc.support.place_of_code(0xE2) == "iso"


def test_text_with_emoji_is_copied_whole(pc, monkeypatch):
    copied = []
    monkeypatch.setattr("pyglet.window.win32.memmove", lambda *given: copied.append(given[1:]))
    monkeypatch.setattr("pyglet.window.win32.WCHAR", ctypes.c_uint16)
    pc.window._view_hwnd = 8
    pc.window.set_clipboard_text("🟩🟩 code")
    assert copied == [("🟩🟩 code", len("🟩🟩 code\0".encode("utf-16-le")))]


def test_a_window_has_vsync(pc):
    assert [call.args[0] for call in pc.window.context.set_vsync.call_args_list] == [0, True]


def test_a_moving_stick_does_not_starve_the_keyboard(pc):
    served, ready = [], [0, 0, 0, 1, 258]  # the pad three times, messages, and then a timeout
    pc.loop.add_wait_object(1, lambda: served.append("pad"))
    user32.MsgWaitForMultipleObjects.side_effect = lambda *_: ready.pop(0)
    user32.PeekMessageW.side_effect = lambda *_: served.append("keys")
    pc.support.prepare_loop()
    pc.loop.step(0)
    assert served == ["pad", "pad", "pad", "keys"]


def test_a_pad_driver_that_raises_does_not_end_the_loop_but_a_broken_loop_does(pc):
    pc.loop.add_wait_object(1, lambda: 1 / 0)
    user32.MsgWaitForMultipleObjects.side_effect = lambda *_: 0
    pc.support.prepare_loop()
    for _frame in range(100):
        pc.loop.step(0)
    with pytest.raises(ZeroDivisionError):
        pc.loop.step(0)


def test_logging_off_saves_and_closing_the_console_quits(pc, monkeypatch):
    done = []
    pc.window.quit = lambda: done.append("quit")
    monkeypatch.setattr("threading.main_thread", MagicMock())
    pc.support.when_ending(lambda: done.append("save"))
    pc.send(0x16, 0, 0)  # It was called off.
    pc.send(0x16, 1, 0)
    console = DLLS["kernel32"].SetConsoleCtrlHandler.call_args.args[0]
    assert (console(0), console(2), done) == (0, 1, ["save", "quit"])


def test_sizes_and_the_wheel_allow_for_the_scale(pc, monkeypatch):
    monkeypatch.setattr(pyglet.options, "dpi_scaling", "stretch")
    pc.window._dpi = 144
    screen = SimpleNamespace(width=1920, height=1080, get_scale=lambda: 1.5)
    assert pc.support.desktop_size(screen) == (1280, 720)
    assert pc.support.scroll_position(300, 150) == (200, 100)


def test_the_small_differences(monkeypatch, tmp_path):
    DLLS["kernel32"].GetUserDefaultUILanguage.return_value = 0x804
    assert system.languages() == ["zh_CN"]
    assert system.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not system.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b"))
    system.show_dialog("Title", "Text")
    assert user32.MessageBoxW.call_args.args[1:3] == ("Text", "Title")
    opened = []
    monkeypatch.setattr("os.startfile", opened.append, raising=False)
    assert (system.open_folder(tmp_path), opened) == (True, [tmp_path])
    assert not system.nobody_reads_errors()
    monkeypatch.setattr(sys, "stderr", None)
    assert system.nobody_reads_errors()
