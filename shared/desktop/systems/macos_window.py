"""macOS's side of the window: keys by place, the trackpad, the loop's timer, and Cmd-Q."""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from ctypes import byref, c_uint16, c_uint32, c_ulong, c_void_p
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
"""By the Mac's key code, which does not depend on the layout."""

_CARBON = "/System/Library/Frameworks/Carbon.framework/Carbon"
_AS_ON_THE_KEY, _NO_DEAD_KEYS = 3, 1
_SHORTEST_REST = 0.002  # seconds in which the system delivers events, however late a frame is
_LONGEST_REST = 0.05


class MacWindowSupport(WindowSupport):
    scroll_scale = -0.25  # pyglet reverses it, and a trackpad reports a unit for every 10 points.

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        # pyglet looks here first, and only then at the letter typed, which it may have no name for.
        by_code = import_module("pyglet.libs.darwin.quartzkey").keymap
        by_code.update({code: symbol_of(place) for code, place in PLACES.items()})

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        return screen.width, screen.height  # These are in points already.

    def characters(self) -> dict[str, str]:
        with suppress(OSError, AttributeError, ValueError):
            return _characters(ctypes.CDLL(_CARBON))
        return {}

    def when_ending(self, save: Callable[[], None]) -> None:
        """Cmd-Q, the Dock's Quit and logging out all end the process from inside the loop."""
        cocoa = import_module("pyglet.libs.darwin.cocoapy")

        def ending_(_observer: Any, _notice: Any) -> None:
            save()

        self._observer_class = cocoa.ObjCSubclass("NSObject", "BumpcadeEnding")
        self._observer_class.method("v@")(ending_)
        self._observer = cocoa.ObjCClass("BumpcadeEnding").alloc().init()
        centre = cocoa.ObjCClass("NSNotificationCenter").defaultCenter()
        notice = cocoa.get_NSString("NSApplicationWillTerminateNotification")
        selector = cocoa.get_selector("ending:")
        centre.addObserver_selector_name_object_(self._observer, selector, notice, None)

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
