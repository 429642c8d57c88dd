"""Another program's view of the app's window on X11, where no window manager is running."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_ubyte
from typing import Any


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


def wait_for_window(process: subprocess.Popen[Any], title: str = "Bumpcade") -> int | None:
    """Returns the process's window, or None if it ends first or takes minutes."""
    for _try in range(1500):
        if found := xdotool("search", "--onlyvisible", "--name", f"^{title}$"):
            return int(found.split()[0])
        if process.poll() is not None:
            break
        time.sleep(0.1)
    return None


@contextmanager
def connection() -> Iterator[tuple[Any, Any]]:
    """pyglet's Xlib, and a display of our own."""
    from pyglet.libs.x11 import xlib

    display = xlib.XOpenDisplay(None)
    try:
        yield xlib, display
    finally:
        xlib.XCloseDisplay(display)


def ask_to_close(window: int) -> None:
    """Asks a window to close, as a click on its title bar's cross does."""
    with connection() as (xlib, display):
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, window, 32
        message.message_type = xlib.XInternAtom(display, b"WM_PROTOCOLS", False)
        message.data.l[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False)
        xlib.XSendEvent(display, window, False, 0, byref(event))


def set_resources(text: str) -> None:
    """Sets X resources as `xrdb` does, for the programs that connect afterwards."""
    with connection() as (xlib, display):
        name, kind = (xlib.XInternAtom(display, a, False) for a in (b"RESOURCE_MANAGER", b"STRING"))
        data = (c_ubyte * len(text))(*text.encode("ascii"))
        root = xlib.XDefaultRootWindow(display)
        xlib.XChangeProperty(display, root, name, kind, 8, xlib.PropModeReplace, data, len(text))
