"""pyglet's X11 clipboard waits for ever on a program that hangs, and cuts Chinese text short."""

import time
from ctypes import byref, string_at
from typing import Any

_PATIENCE = 1.0  # seconds


class _MeasuredInBytes(str):
    """pyglet hands another program `len(text)` bytes."""

    def __len__(self) -> int:
        return len(self.encode())


class X11Clipboard:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._text = ""

    def write(self, text: str) -> None:
        self._text = text.encode(errors="replace").decode()
        type(self._window).set_clipboard_text(self._window, _MeasuredInBytes(self._text))

    def read(self) -> str:
        from pyglet.libs.x11 import xlib

        window, answer = self._window, xlib.XEvent()
        display, ours = window._x_display, window._window
        clipboard, utf8 = window._clipboard_atom, window._utf8_atom
        if xlib.XGetSelectionOwner(display, clipboard) == ours:
            return self._text
        xlib.XConvertSelection(display, clipboard, utf8, clipboard, ours, xlib.CurrentTime)
        deadline = time.monotonic() + _PATIENCE
        while not xlib.XCheckTypedWindowEvent(display, ours, xlib.SelectionNotify, byref(answer)):
            if time.monotonic() > deadline:
                return ""
            time.sleep(0.002)
        if not answer.xselection.property:
            return ""
        data, size, kind = window.get_single_property(ours, clipboard, utf8)
        text = string_at(data, size).decode(errors="replace") if data and kind == utf8 else ""
        xlib.XFree(data)
        return text
