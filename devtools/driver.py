"""Drives the real window one frame at a time, so that a run is the same however busy the machine.

    driver = Driver.fresh(Path("/tmp/home"))
    driver.tap("enter"); driver.wait(0.5); driver.hold("left", 1); driver.shot(Path("a.png"))

Keys and clicks go in as the window's own events, and pads are real pyglet controllers.
"""

from __future__ import annotations

import random
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from devtools.xvfb import use_private_display
from shared.app.start import open_window
from shared.desktop.systems import this_system
from shared.rules.geometry import Rect
from shared.storage.folders import Folders
from shared.world import TICK, TICK_RATE

if TYPE_CHECKING:
    from shared.app.app import App
    from shared.draw.canvas import DrawnText


@cache
def _window() -> App:
    """A process has one window, since arcade's textures and shaders belong to the first."""
    use_private_display()
    vars(this_system())["_open"] = lambda folder: None  # A file manager would take the focus.
    app = open_window()
    app._enable_event_queue = False  # as pyglet's own loop does
    return app


class Driver:
    def __init__(self, app: App, home: Path, language: str) -> None:
        from devtools.fake_gamepad import FakeManager

        random.seed(0)  # the seeds that the app picks by chance
        self.app, self.home = app, home
        self.pads = FakeManager()
        app.guard.strict = True
        app.quitting = False  # The window outlives each driver, and the last one may have quit.
        app.load(Folders.under(home), self.pads)
        self.use_language(language)
        self.frame()
        self.frame()

    @classmethod
    def fresh(cls, home: Path, language: str = "en") -> Driver:
        """The launcher, as a player whose files are under `home` would find it."""
        app = _window()
        if app.screens:
            app.unload()
        return cls(app, home, language)

    def use_language(self, language: str) -> None:
        self.app.shell.settings.language = language
        self.app.shell.apply_settings()

    def frame(self) -> None:
        """Runs and draws one whole frame."""
        self.app.dispatch_events()
        self.app.shell.redraw()
        self.app.frame(TICK)

    def ticks(self, count: int) -> None:
        """Runs frames without drawing them, which is far quicker."""
        for _frame in range(count):
            self.app.advance(TICK)

    def wait(self, seconds: float) -> None:
        self.ticks(round(seconds * TICK_RATE))

    def send(self, event: str, *arguments: object) -> None:
        self.app.dispatch_event(event, *arguments)

    def down(self, key: str, modifiers: int = 0) -> None:
        """A key by pyglet's name, in any case: "enter", "escape", "a", "f3", "_1"."""
        self.send("on_key_press", _symbol(key), modifiers)

    def up(self, key: str) -> None:
        self.send("on_key_release", _symbol(key), 0)

    def tap(self, *keys: str, modifiers: int = 0) -> None:
        for key in keys:
            self.down(key, modifiers)
            self.up(key)
            self.ticks(1)

    def hold(self, key: str, seconds: float) -> None:
        self.down(key)
        self.wait(seconds)
        self.up(key)

    def type(self, text: str) -> None:
        for letter in text:
            self.send("on_text", letter)

    def click(self, x: float, y: float, button: int = 1) -> None:
        """Clicks at a place in window pixels, with y up. Button 4 is the right one."""
        self.drag((x, y), (x, y), button)

    def drag(self, start: tuple[float, float], end: tuple[float, float], button: int = 1) -> None:
        self.app.compositor.capture()  # lays the hotspots
        self.send("on_mouse_motion", *start, 0, 0)
        self.send("on_mouse_press", *start, button, 0)
        if end != start:
            self.send("on_mouse_drag", *end, end[0] - start[0], end[1] - start[1], button, 0)
        self.send("on_mouse_release", *end, button, 0)
        self.ticks(1)

    def choose(self, label: str) -> None:
        """Walks down the top screen's menu to the row with this label, and confirms it."""
        from shared.ui.menu import Menu

        menu: Menu = getattr(self.app.screens.top, "menu")  # noqa: B009
        labels = [row.label for row in menu.rows()]
        self.tap(*["down"] * ((labels.index(label) - menu.index) % len(labels)), "enter")

    def resize(self, width: int, height: int) -> None:
        self.app.set_size(width, height)
        self.frame()
        self.frame()

    def drawn(self) -> list[DrawnText]:
        canvas = self.app.compositor.canvas
        audit: list[DrawnText] = []
        canvas.audit = audit
        try:
            self.app.compositor.capture(part=Rect(0, 0, 1, 1))  # its pixels are not wanted
        finally:
            canvas.audit = None
        return audit

    def texts(self) -> list[str]:
        """All that is written on screen now."""
        return [drawn.text for drawn in self.drawn()]

    def overflowing(self) -> list[str]:
        return [drawn.text for drawn in self.drawn() if not drawn.fits]

    def shot(self, path: Path | str | None = None) -> Image.Image:
        """The window's own pixels, at its present size, once any fade has ended."""
        app = self.app
        app.screens.fade = 1
        app.on_draw()
        size = app.get_framebuffer_size()
        pixels = app.ctx.screen.read(viewport=(0, 0, *size), components=4)
        picture = Image.frombytes("RGB", size, pixels, "raw", "RGBX", 0, -1)
        if path:
            picture.save(path)
        return picture


def _symbol(name: str) -> int:
    from pyglet.window import key

    symbol: int = getattr(key, name.upper())
    return symbol
