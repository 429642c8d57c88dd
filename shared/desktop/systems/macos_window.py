"""macOS's side of the window: keys, input methods, full screen, the loop's timer, and Cmd-Q."""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from ctypes import byref, c_uint16, c_uint32, c_ulong, c_void_p
from functools import partial
from importlib import import_module
from typing import Any

import pyglet

from shared.desktop.keyboard import symbol_of
from shared.desktop.systems.base import WindowSupport
from shared.storage.bindings import ISO_KEY

_IN_ORDER = (
    *"asdfhgzxcv",
    ISO_KEY,
    *"bqweryt123465",
    *("equal", "9", "7", "minus", "8", "0", "bracketright", "o", "u", "bracketleft", "i", "p", ""),
    *("l", "j", "apostrophe", "k", "semicolon", "backslash", "comma", "slash", "n", "m", "period"),
    *("", "", "grave"),
)
PLACES = {code: place for code, place in enumerate(_IN_ORDER) if place}
"""Each key's place, by the Mac's key code, which does not depend on the layout."""

_CARBON = "/System/Library/Frameworks/Carbon.framework/Carbon"
_AS_ON_THE_KEY, _NO_DEAD_KEYS = 3, 1
_SHORTEST_REST = 0.002  # seconds in which the system delivers events, however late a frame is
_LONGEST_REST = 0.05
_IS_FULL_SCREEN = 1 << 14  # NSWindowStyleMaskFullScreen
_MAY_FILL_THE_SCREEN = 1 << 7  # NSWindowCollectionBehaviorFullScreenPrimary


class MacWindowSupport(WindowSupport):
    scroll_scale = -0.25  # pyglet reverses it, and a trackpad reports a unit for every 10 points.

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        # pyglet looks here first, and only then at the letter typed, which it may have no name for.
        by_code = import_module("pyglet.libs.darwin.quartzkey").keymap
        by_code.update({code: symbol_of(place) for code, place in PLACES.items()})
        self._cocoa = import_module("pyglet.libs.darwin.cocoapy")
        self._observers: list[Any] = []

    def created(self) -> None:
        self.take_text(False)
        self.window._nswindow.setCollectionBehavior_(_MAY_FILL_THE_SCREEN)
        self._observe("NSWindowDidEnterFullScreen", partial(self.window.screen_filled, True))
        self._observe("NSWindowDidExitFullScreen", partial(self.window.screen_filled, False))

    def fill_the_screen(self, full: bool) -> bool:
        """pyglet's full screen captures the display, which blocks Cmd-Tab."""
        native = self.window._nswindow
        if full != bool(native.styleMask() & _IS_FULL_SCREEN):
            native.toggleFullScreen_(None)
        return True

    def take_text(self, wanted: bool) -> None:
        """pyglet hands every key to a text view, which offers it to the input method."""
        roman = c_void_p.in_dll(self._cocoa.appkit, "NSAllRomanInputSourcesLocaleIdentifier")
        allowed = None if wanted else self._cocoa.ObjCClass("NSArray").arrayWithObject_(roman)
        self.window._nsview._textview.setAllowedInputSourceLocales_(allowed)

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        return screen.width, screen.height  # These are in points already.

    def characters(self) -> dict[str, str]:
        with suppress(OSError, AttributeError, ValueError):
            return _characters(ctypes.CDLL(_CARBON))
        return {}

    def when_ending(self, save: Callable[[], None]) -> None:
        """Cmd-Q, the Dock's Quit and logging out all end the process from inside the loop."""
        self._observe("NSApplicationWillTerminate", save)

    def _observe(self, event: str, call: Callable[[], None]) -> None:
        cocoa, class_name = self._cocoa, f"Bumpcade{event}"

        def heard_(_observer: Any, _notice: Any) -> None:
            call()

        subclass = cocoa.ObjCSubclass("NSObject", class_name)
        subclass.method("v@")(heard_)
        observer = cocoa.ObjCClass(class_name).alloc().init()
        self._observers += [subclass, observer]  # Cocoa holds no reference to either.
        centre = cocoa.ObjCClass("NSNotificationCenter").defaultCenter()
        notice, selector = cocoa.get_NSString(f"{event}Notification"), cocoa.get_selector("heard:")
        centre.addObserver_selector_name_object_(observer, selector, notice, None)

    def prepare_loop(self) -> None:
        """On some Apple chips pyglet runs from a timer instead, which fires every 0.1 ms."""
        super().prepare_loop()
        loop: Any = pyglet.app.platform_event_loop
        step, dates = loop.nsapp_step, import_module("pyglet.app.cocoa").NSDate

        def step_then_rest() -> None:
            step()
            wanted = pyglet.clock.get_sleep_time(True)
            rest = _LONGEST_REST if wanted is None else min(wanted, _LONGEST_REST)
            if loop._timer:
                wake = dates.dateWithTimeIntervalSinceNow_(max(rest, _SHORTEST_REST))
                loop._timer.setFireDate_(wake)

        loop.nsapp_step = step_then_rest

    def served(self, stepped: object) -> bool:
        return not stepped  # Here it says whether the wait timed out.


def _characters(carbon: Any) -> dict[str, str]:
    carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = c_void_p
    carbon.TISGetInputSourceProperty.restype = carbon.CFDataGetBytePtr.restype = c_void_p
    carbon.LMGetKbdType.restype = ctypes.c_uint8
    wanted = c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")
    if not (source := c_void_p(carbon.TISCopyCurrentKeyboardLayoutInputSource())):
        return {}
    found = {}
    if data := c_void_p(carbon.TISGetInputSourceProperty(source, wanted)):
        layout, keyboard = c_void_p(carbon.CFDataGetBytePtr(data)), carbon.LMGetKbdType()
        for code, place in PLACES.items():
            text, length, dead = (c_uint16 * 4)(), c_ulong(), c_uint32()
            asked = (layout, code, _AS_ON_THE_KEY, 0, keyboard, _NO_DEAD_KEYS)
            carbon.UCKeyTranslate(*asked, byref(dead), c_ulong(len(text)), byref(length), text)
            found[place] = chr(text[0]) if length.value else ""
    carbon.CFRelease(source)
    return found
