"""X11's side of the window: keys by place, input methods, and the display's scale."""

import ctypes
import os
import re
from collections.abc import Callable
from ctypes import byref, c_char_p, c_int, c_ulong, c_void_p, create_string_buffer
from typing import Any

from pyglet.window import key

from shared.desktop.keyboard import PC_NUMBER_PAD, PC_PLACES, symbol_of
from shared.desktop.systems.base import WindowSupport
from shared.desktop.systems.x11_clipboard import X11Clipboard

_FIRST_KEYCODE = 8  # X11's key codes are a PC's scan codes plus this
_SPACE_KEYCODE = 65
_GROUP_SHIFT = 13  # where an event's state holds the layout's number
_CORE_KEYBOARD = 0x100
_PLAIN_STYLE = 0x0408  # the input method draws its own windows
_DEAD_KEYS = {0xFE50: "`", 0xFE51: "´", 0xFE52: "^", 0xFE53: "~", 0xFE57: "¨"}
_PLAIN_DPI, _DPI_RANGE = 96, (48, 576)

_Handler = ctypes.CFUNCTYPE(c_int, c_void_p)


def read_dpi(resources: bytes | None) -> int:
    """pyglet's own reading fails on a fraction, which desktops write for scales such as 125.5%."""
    found = re.search(rb"(?m)^Xft\.dpi:\s*(\d+(\.\d*)?)", resources or b"")
    dpi = round(float(found[1])) if found else _PLAIN_DPI
    return dpi if _DPI_RANGE[0] <= dpi <= _DPI_RANGE[1] else _PLAIN_DPI


class X11WindowSupport(WindowSupport):
    def __init__(self, window: Any) -> None:
        import pyglet
        from pyglet.display.xlib import XlibScreen
        from pyglet.libs.x11 import xlib

        super().__init__(window)
        self._xlib: Any = xlib
        self._display = pyglet.display.get_display()._display  # type: ignore[attr-defined]
        # A handle of our own, so that the types we declare do not change pyglet's.
        self._c = ctypes.CDLL(xlib._lib._name)
        self._c.XOpenIM.restype = self._c.XCreateIC.restype = c_void_p
        self._c.XkbKeycodeToKeysym.restype = c_ulong
        self._method: c_void_p | None = None
        self._plain_context: Any = None
        """pyglet's own, while ours stands in for it."""
        self._method_gone = (c_void_p * 2)()
        self._callbacks: dict[str, Any] = {}  # C keeps no reference to them
        # Some remote and Mac servers number their keys otherwise: there, keys go by what they type.
        self._by_place = self._keysym(_SPACE_KEYCODE, 0) == key.SPACE

        dpi = read_dpi(xlib.XResourceManagerString(self._display))
        XlibScreen.get_dpi = lambda _screen: dpi  # type: ignore[method-assign, assignment]
        window._event_text_symbol = self._read_key
        clipboard = X11Clipboard(window)
        window.get_clipboard_text, window.set_clipboard_text = clipboard.read, clipboard.write

    def created(self) -> None:
        if self._method:  # Its context belonged to the window that has gone.
            self.take_text(False)
            self.take_text(True)

    def characters(self) -> dict[str, str]:
        if not self._by_place:
            return {}
        state = create_string_buffer(32)
        self._c.XkbGetState(self._display, _CORE_KEYBOARD, state)
        group, event, found = state.raw[0], self._xlib.XEvent(), {}
        event.type, event.xkey.display = self._xlib.KeyPress, self._display
        event.xkey.state = group << _GROUP_SHIFT
        for code, place in PC_PLACES.items():
            event.xkey.keycode = code + _FIRST_KEYCODE
            dead = _DEAD_KEYS.get(self._keysym(event.xkey.keycode, group))
            found[place] = dead or self._text(event, self._plain_context or self.window._x_ic)
        return found

    def place_of_code(self, code: int) -> str | None:
        return PC_PLACES.get(code - _FIRST_KEYCODE)

    def forget_held_keys(self) -> None:
        # pyglet would take such a key's next press for a repeat.
        getattr(self.window, "pressed_keys", set()).clear()

    def take_text(self, wanted: bool) -> None:
        """pyglet opens no input method but Xlib's own, so text gets a second context."""
        if self._method and not wanted:
            method = self._method
            if self._plain_context:
                self._xlib.XDestroyIC(self.window._x_ic)
            self._forget_input_method()
            self._c.XCloseIM(method)
        elif wanted and not self._method and self.window._x_ic:
            self._open_input_method()

    def when_ending(self, save: Callable[[], None]) -> None:
        def display_gone(_display: int) -> int:
            try:
                save()
            finally:
                os._exit(1)  # Xlib allows no way back.

        self._callbacks["ending"] = _Handler(display_gone)
        self._c.XSetIOErrorHandler(self._callbacks["ending"])

    def _open_input_method(self) -> None:
        for modifiers in (b"", b"@im=none"):  # The first is whatever XMODIFIERS names.
            self._xlib.XSetLocaleModifiers(modifiers)
            if method := self._c.XOpenIM(self._display, None, None, None):
                break
        else:
            return
        self._method, window = c_void_p(method), c_ulong(self.window._window)
        self._callbacks["method"] = _Handler(self._forget_input_method)
        self._method_gone[1] = ctypes.cast(self._callbacks["method"], c_void_p)
        self._c.XSetIMValues(self._method, b"destroyCallback", self._method_gone, None)
        values = (b"inputStyle", c_ulong(_PLAIN_STYLE), b"clientWindow", window)
        if context := self._c.XCreateIC(self._method, *values, b"focusWindow", window, c_char_p()):
            # Xlib offers a key to only one of the contexts that have the focus.
            self._plain_context = self.window._x_ic
            self._xlib.XUnsetICFocus(self._plain_context)
            self.window._x_ic = ctypes.cast(context, self._xlib.XIC)
            self._xlib.XSetICFocus(self.window._x_ic)

    def _forget_input_method(self, _method: int = 0) -> int:
        """Xlib calls this too, when the method's server ends."""
        self.window._x_ic = self._plain_context or self.window._x_ic
        self._method = self._plain_context = None
        return 0

    def _read_key(self, event: Any) -> tuple[str | None, int | None]:
        """What a key event types, and which key it is whatever else is held."""
        code = event.xkey.keycode
        pressed = event.type == self._xlib.KeyPress
        # In play nothing is filtered, or a dead key would swallow the next.
        if self._plain_context and self._xlib.XFilterEvent(event, self.window._window):
            return None, self._symbol(code) if code and not pressed else None
        text = self._text(event, self.window._x_ic) if pressed else ""
        return text or None, self._symbol(code) if code else None

    def _symbol(self, keycode: int) -> int:
        code = keycode - _FIRST_KEYCODE
        if self._by_place and (place := PC_PLACES.get(code) or PC_NUMBER_PAD.get(code)):
            return symbol_of(place)
        symbol = self._keysym(keycode, 0)
        return key.user_key(keycode) if key.symbol_string(symbol).isdigit() else symbol

    def _keysym(self, keycode: int, group: int) -> int:
        symbol: int = self._c.XkbKeycodeToKeysym(self._display, keycode, group, 0)
        return symbol

    def _text(self, event: Any, context: Any) -> str:
        if not context:
            return ""
        room, symbol, status = create_string_buffer(1024), c_ulong(), c_int()
        answers = (room, len(room) - 1, byref(symbol), byref(status))
        length = self._c.Xutf8LookupString(context, byref(event), *answers)
        text = room.raw[:length].decode("utf-8", "replace")
        return text if text.isprintable() else ""
