"""Drags from another X client, as a file manager makes them."""

import sys
from ctypes import POINTER, byref, c_ubyte, cast

import pytest

from tanks.stages import Stage, stage_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")

FILES = "text/uri-list"
TEXT = ["UTF8_STRING", "STRING", "TEXT", "text/plain"]


class DragSource:
    def __init__(self, driver):
        from pyglet.libs.x11 import xlib

        self.x, self.driver = xlib, driver
        self.display = xlib.XOpenDisplay(None)
        root = xlib.XDefaultRootWindow(self.display)
        self.window = xlib.XCreateSimpleWindow(self.display, root, 0, 0, 1, 1, 0, 0, 0)
        xlib.XSetSelectionOwner(self.display, self.atom("XdndSelection"), self.window, 0)

    def atom(self, name):
        return self.x.XInternAtom(self.display, name.encode(), False)

    def drop(self, path, types):
        """Whether the window says that it took the file, or None if it never answers."""
        atoms = (self.x.Atom * len(types))(*map(self.atom, types))
        self.store(self.window, self.atom("XdndTypeList"), self.atom("ATOM"), 32, atoms)
        self.tell("XdndEnter", 5 << 24 | (len(types) > 3), *atoms[:3])
        self.tell("XdndPosition", 0, 100 << 16 | 100, 0, self.atom("XdndActionCopy"))
        self.tell("XdndDrop")
        event = self.x.XEvent()
        for _ in range(20):
            self.x.XSync(self.display, False)
            self.x.XSync(self.driver.app._x_display, False)
            self.driver.app.display.select()  # as the real loop does; it alone sees selections
            while self.x.XPending(self.display):
                self.x.XNextEvent(self.display, event)
                if event.type == self.x.SelectionRequest:
                    self.hand_over(event.xselectionrequest, f"{path.as_uri()}\r\n".encode())
                elif event.xclient.message_type == self.atom("XdndFinished"):
                    assert event.xclient.data.l[0] == self.driver.app._window
                    return bool(event.xclient.data.l[1])
        return None

    def store(self, window, name, kind, bits, values):
        data = cast(values, POINTER(c_ubyte))
        self.x.XChangeProperty(self.display, window, name, kind, bits, 0, data, len(values))

    def tell(self, kind, *values):
        event = self.x.XEvent()
        message = event.xclient
        message.type, message.format = self.x.ClientMessage, 32
        message.window, message.message_type = self.driver.app._window, self.atom(kind)
        message.data.l[: 1 + len(values)] = self.window, *values
        self.x.XSendEvent(self.display, message.window, False, 0, byref(event))

    def hand_over(self, request, data):
        self.store(request.requestor, request.property, request.target, 8, data)
        event = self.x.XEvent()
        event.type = self.x.SelectionNotify
        for name in ("requestor", "selection", "target", "property"):
            setattr(event.xselection, name, getattr(request, name))
        self.x.XSendEvent(self.display, request.requestor, False, 0, byref(event))


@pytest.fixture
def source(driver):
    source = DragSource(driver)
    yield source
    source.x.XCloseDisplay(source.display)


@pytest.mark.parametrize("types", [[FILES], [*TEXT[:2], FILES], [*TEXT, FILES]], ids=len)
def test_a_dragged_file_opens_and_its_source_is_told(driver, source, tmp_path, types):
    path = tmp_path / "渡口 #1.stage"
    path.write_text(stage_text(Stage(name="Ford")), "utf-8")
    assert source.drop(path, types) is True
    assert "Ford" in driver.texts()


@pytest.mark.parametrize("types", [TEXT[:1], TEXT], ids=len)
def test_dragged_text_is_declined(driver, source, tmp_path, types):
    before = driver.app.screens.top
    assert source.drop(tmp_path, types) is False
    assert driver.app.screens.top is before
