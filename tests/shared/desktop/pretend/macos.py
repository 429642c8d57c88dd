"""pyglet's Cocoa view, loop and HID devices, with only Objective-C and IOKit pretended."""

import ctypes
import plistlib
import signal
import sys
from collections import defaultdict
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pytest

from shared.commands import IDLE, Command, Direction
from shared.desktop.keyboard import US_CHARACTERS, Layout
from shared.storage.folders import Folders
from shared.storage.settings import Settings

UP, RIGHT, DOWN, LEFT = Direction
COMMAND, LEFT_COMMAND = 1 << 20, 0x08
CLASSES, METHODS = defaultdict(MagicMock), {}


def subclass(_parent, name):
    def register(function):
        METHODS[name, function.__name__] = function
        return function

    return SimpleNamespace(method=lambda _encoding: register)


def pretend():
    pyglet.options.shadow_window = False
    __import__("pyglet.window")  # with this machine's OpenGL
    __import__("pyglet.app")
    __import__("pyglet.lib").lib.load_library = MagicMock()
    masks = {"AlphaShift": 16, "Shift": 17, "Control": 18, "Alternate": 19, "Command": 20}
    cocoa = MagicMock(
        ObjCClass=CLASSES.__getitem__, ObjCSubclass=subclass, NSFunctionKeyMask=1 << 23
    )
    cocoa.configure_mock(**{f"NS{name}KeyMask": 1 << bit for name, bit in masks.items()})
    cocoa.PyObjectEncoding = cocoa.NSRectEncoding = cocoa.NSSizeEncoding = b"?"
    cocoa.cfstring_to_string = cocoa.get_NSString = cocoa.get_selector = str
    cocoa.CFIndex = cocoa.CFTypeID = cocoa.CFAllocatorRef = ctypes.c_void_p
    cocoa.cocoapy, cocoa.NSLeftCommandKeyMask = cocoa, LEFT_COMMAND
    cocoa.AutoReleasePool.return_value.__exit__.return_value = False
    # Packages whose own __init__ needs a Mac are stood in for, and their modules are real.
    folder = pyglet.__path__[0]
    cocoa.__path__, cocoa.__spec__ = [f"{folder}/libs/darwin"], MagicMock()
    window = MagicMock(__path__=[f"{folder}/window/cocoa"], __spec__=MagicMock())
    sys.modules["pyglet.libs.darwin"] = sys.modules["pyglet.libs.darwin.cocoapy"] = cocoa
    sys.modules["pyglet.window.cocoa"] = window
    sys.platform = pyglet.compat_platform = "darwin"
    real, ctypes.c_void_p = ctypes.c_void_p, Pointer
    __import__("pyglet.input")
    from shared.desktop.systems import this_system

    found = this_system()
    sys.platform, ctypes.c_void_p = "linux", real  # for pytest's sake
    return found


class Pointer(ctypes.c_void_p):
    def __init__(self, value=None):
        super().__init__(value if isinstance(value, int) else None)


system = pretend()

from pyglet.app.cocoa import CocoaPlatformEventLoop  # noqa: E402
from pyglet.input.macos import darwin_hid as hid  # noqa: E402
from pyglet.window.cocoa.pyglet_view import PygletView_Implementation as View  # noqa: E402

from shared.desktop.devices import Devices, ports  # noqa: E402
from shared.desktop.devices.prompts import Prompts  # noqa: E402
from shared.desktop.systems import macos_window  # noqa: E402
from shared.desktop.wheel import Wheel  # noqa: E402

quartzkey = sys.modules["pyglet.libs.darwin.quartzkey"]


def element(cookie, kind, page, usage, most):
    shape = {"type": kind, "usagePage": page, "usage": usage, "logicalMin": 0, "logicalMax": most}
    return SimpleNamespace(cookie=cookie, name=None, isRelative=False, **shape)


X, Y, HAT, BATTERY = 1, 2, 3, 4


class Hardware(hid.HIDDevice):
    def __init__(self, vendor, product, version):
        self.vendorID, self.productID, self.versionNumber = vendor, product, version
        self.product, self.transport, self.device_ref, self.value_observers = "Pad", "USB", 0, set()
        axes = [(X, 1, 1, 48, 255), (Y, 1, 1, 49, 255), (HAT, 1, 1, 57, 7), (BATTERY, 1, 6, 32, 99)]
        buttons = [(10 + number, 2, 9, number + 1, 1) for number in range(14)]
        self.elements = [element(*shape) for shape in (*axes, *buttons)]

    def get_value(self, _element):
        return None

    def report(self, cookie, number):
        value = SimpleNamespace(element=SimpleNamespace(cookie=cookie), intvalue=number)
        for observer in self.value_observers:
            observer.device_value_changed(self, value)


class Mac:
    def __init__(self, home):
        self.loop = pyglet.app.platform_event_loop = CocoaPlatformEventLoop()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        hid._hid_manager.devices = set()
        self.presses, self.plugs, self.scrolls = [], [], []
        self.devices = Devices(
            Settings(Folders.under(home), print),
            self.presses.append,
            lambda _pad, on: self.plugs.append(on),
        )
        handlers = {
            "on_key_press": self.devices.key_down,
            "on_key_release": lambda symbol, _modifiers: self.devices.key_up(symbol),
            "on_mouse_scroll": lambda *event: self.scrolls.append(event[-1]),
        }
        window = MagicMock(dispatch_event=lambda name, *event: handlers[name](*event))
        self.view, self.support = MagicMock(_window=window), system.window_support(window)

    def key(self, method, code, letter="", flags=0):
        answers = {"keyCode": code, "charactersIgnoringModifiers": letter, "modifierFlags": flags}
        event = SimpleNamespace(**{name: (lambda v=v: v) for name, v in answers.items()})
        event.isARepeat = bool
        method(self.view, event)

    def plug(self, thing, plugged=True):
        (hid._hid_manager.devices.add if plugged else hid._hid_manager.devices.remove)(thing)
        hid._hid_manager.dispatch_event("on_connect" if plugged else "on_disconnect", thing)
        self.wait(3)

    def wait(self, seconds):
        for _second in range(seconds):
            self.devices.update(ports.SCAN_INTERVAL)
            self.loop.dispatch_posted_events()


@pytest.fixture
def mac(tmp_path):
    mac = Mac(tmp_path)
    yield mac
    mac.devices.close()


DUALSHOCK_4, UNKNOWN = (0x054C, 0x05C4, 0x100), (0x1234, 0x5678, 1)


@pytest.mark.parametrize(("kind", "mapped"), [(DUALSHOCK_4, True), (UNKNOWN, False)])
def test_one_pad_is_one_pad_with_one_observer(mac, kind, mapped):
    mac.devices.start()
    thing = Hardware(*kind)
    mac.plug(thing)
    observers = len(thing.value_observers)
    mac.wait(20)
    assert [pad.mapped for pad in mac.devices.ports.pads] == [mapped]
    assert len(thing.value_observers) == observers <= 2
    for cookie, value in ((BATTERY, 50), (X, None), (HAT, 2)):
        thing.report(cookie, value)
    assert mac.devices.commands(2) == [Command(RIGHT), IDLE]
    mac.plug(thing, False)
    assert mac.plugs == [True, False]


def test_our_key_codes_are_apples():
    spelt = {"equal": "EQUALS", "apostrophe": "QUOTE", "grave": "BACKQUOTE"}
    spelt |= {"bracketleft": "LEFTBRACKET", "bracketright": "RIGHTBRACKET"}
    for place in US_CHARACTERS:
        name = place if len(place) == 1 else spelt.get(place, place.upper())
        assert macos_window.PLACES[getattr(quartzkey, f"QZ_{name}")] == place


@pytest.mark.parametrize("letter", ["w", "z", "ц", "é"])
def test_a_key_goes_by_its_place_whatever_it_types(mac, letter):
    mac.key(View.keyDown_, quartzkey.QZ_w, letter)
    assert mac.devices.commands(1) == [Command(UP)]
    mac.key(View.keyUp_, quartzkey.QZ_w, letter.upper())
    mac.key(View.keyDown_, 0x5D, "¥")  # a Japanese keyboard's own
    assert mac.devices.commands(1) == [IDLE]


def test_after_cmd_s_the_tank_stands_still(mac):
    mac.key(View.flagsChanged_, quartzkey.QZ_LCOMMAND, flags=COMMAND | LEFT_COMMAND)
    mac.key(View.keyDown_, quartzkey.QZ_s, "s", COMMAND)
    mac.key(View.flagsChanged_, quartzkey.QZ_LCOMMAND)
    mac.devices.commands(1)
    assert (mac.presses[-1].name, mac.presses[-1].ctrl) == ("s", True)
    assert mac.devices.commands(1) == [IDLE]


def test_prompts_name_a_macs_keys(mac):
    caps = map(Prompts(mac.devices).named, ("ctrl", "f3", "f11"))
    assert list(caps) == ["Cmd", "Fn F3", "Ctrl Cmd F"]


def test_a_trackpad_goes_the_systems_way_at_a_readable_pace(mac):
    for _event in range(30):  # 300 points upward
        View.scrollWheel_(mac.view, MagicMock(deltaY=lambda: 1.0))
    wheel = Wheel()
    assert sum(wheel.steps(amount * mac.support.scroll_scale, 0) for amount in mac.scrolls) == 8


def test_a_chord_arrives_in_one_step(mac):
    app = mac.loop.NSApp = MagicMock()
    app.nextEventMatchingMask_untilDate_inMode_dequeue_.side_effect = [MagicMock()] * 3 + [None]
    mac.support.prepare_loop()
    mac.loop.step(0.0)
    assert app.sendEvent_.call_count == 3


@pytest.mark.parametrize(("next_frame", "rest"), [(0.04, 0.04), (0, 0.002), (None, 0.05)])
def test_apple_silicons_timer_rests_until_the_next_frame(mac, monkeypatch, next_frame, rest):
    monkeypatch.setattr(pyglet.clock.get_default(), "get_sleep_time", lambda _idle: next_frame)
    CLASSES["NSDate"].dateWithTimeIntervalSinceNow_ = float
    mac.support.prepare_loop()
    mac.loop.appdelegate = None
    mac.loop.nsapp_start(0)
    METHODS["_AppDelegate", "updatePyglet_"](SimpleNamespace(_pyglet_loop=mac.loop))
    assert mac.loop._timer.setFireDate_.call_args.args == (rest,)


def post(notice):
    centre = CLASSES["NSNotificationCenter"].defaultCenter()
    added = {
        call.args[2]: call.args for call in centre.addObserver_selector_name_object_.mock_calls
    }
    observer, selector, *_rest = added[notice]
    name = next(name for name, kind in CLASSES.items() if kind.alloc().init() is observer)
    METHODS[name, selector.replace(":", "_")](observer, notice)


def test_cmd_q_saves(mac):
    saved = []
    mac.support.when_ending(lambda: saved.append(True))
    post("NSApplicationWillTerminateNotification")
    assert saved


@pytest.fixture
def opened(mac, monkeypatch):
    monkeypatch.setattr(macos_window, "c_void_p", MagicMock(in_dll=lambda _library, name: name))
    CLASSES["NSArray"].arrayWithObject_ = lambda thing: [thing]
    mac.support.created()
    return mac.support.window


def test_input_methods_are_allowed_only_while_text_is_typed(mac, opened):
    mac.support.take_text(True)
    mac.support.take_text(False)
    allowed = [c.args[0] for c in opened._nsview._textview.setAllowedInputSourceLocales_.mock_calls]
    roman = ["NSAllRomanInputSourcesLocaleIdentifier"]
    assert allowed == [roman, None, roman]


def test_full_screen_is_the_systems_own_and_follows_the_green_button(mac, opened):
    native = opened._nswindow
    native.styleMask.return_value = 0b1111

    def toggle(_sender=None):
        native.styleMask.return_value ^= 1 << 14
        post(f"NSWindowDid{'Enter' if native.styleMask() >> 14 else 'Exit'}FullScreenNotification")

    native.toggleFullScreen_ = toggle
    assert all(mac.support.fill_the_screen(full) for full in (False, True, True))
    toggle()
    mac.support.fill_the_screen(False)
    assert [call.args[0] for call in opened.screen_filled.mock_calls] == [True, False]


def test_the_layouts_letters_are_read_and_their_lack_is_borne(mac, monkeypatch):
    def translate(_layout, code, *arguments):
        *_others, length, text = arguments
        text[0], length._obj.value = ord("ц"), code == quartzkey.QZ_w

    assert mac.support.characters() == {}
    carbon = MagicMock(UCKeyTranslate=translate, _handle=ctypes.pythonapi._handle)
    for name in ("TISCopyCurrentKeyboardLayoutInputSource", "TISGetInputSourceProperty"):
        getattr(carbon, name).return_value = carbon.CFDataGetBytePtr.return_value = 8
    monkeypatch.setattr(ctypes, "CDLL", lambda _path: carbon)
    monkeypatch.setattr(macos_window, "c_void_p", MagicMock(side_effect=ctypes.c_void_p))
    assert Layout(mac.support.characters()).character_at("w") == "ц"
    carbon.CFRelease.assert_called_once()


def test_the_small_differences(mac, monkeypatch, tmp_path):
    assert mac.support.desktop_size(SimpleNamespace(width=1440, height=900)) == (1440, 900)
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hans-CN", "en"]}))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert system.languages() == ["zh-Hans-CN", "en"]
    started = []
    monkeypatch.setattr("subprocess.Popen", started.append)
    system.show_dialog("Title", 'a "quoted" text')
    system.open_folder(tmp_path)
    assert (started[0][-1], started[1]) == ('a "quoted" text', ["open", str(tmp_path)])
