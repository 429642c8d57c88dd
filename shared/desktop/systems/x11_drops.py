"""Mends pyglet's side of drag and drop on X11. Other systems never come here.

pyglet raises when a drag offers three types or fewer, or drops something that is no file, and it
never tells the source that a drop is over, which leaves a file manager waiting.
"""

from ctypes import byref
from typing import Any


class X11Drops:
    """Goes before pyglet's window among the base classes."""

    def _event_drag_enter(self: Any, event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # the types are too many for the message
            super()._event_drag_enter(event)  # type: ignore[misc]
            return
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = files if files in types else None

    def _event_drag_drop(self: Any, event: Any) -> None:
        if self._xdnd_format:
            super()._event_drag_drop(event)  # type: ignore[misc]
        else:
            self.end_drag()

    def end_drag(self: Any) -> None:
        if not (source := getattr(self, "_xdnd_source", None)):
            return
        from pyglet.libs.x11 import xlib

        event, taken = xlib.XEvent(), bool(self._xdnd_format)
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, source, 32
        message.message_type = self._xdnd_atoms["XdndFinished"]
        message.data.l[:3] = self._window, taken, taken * self._xdnd_atoms["XdndActionCopy"]
        xlib.XSendEvent(self._x_display, source, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(self._x_display)
        self._xdnd_source = None
