"""The app in a tab. The page calls these methods where the desktop has pyglet's loop."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

import msgspec

from shared.app.app import App
from shared.app.start import never_collected
from shared.desktop.actions import Pointer
from shared.desktop.devices.device import Device, Kind, tilt
from shared.storage.folders import Folders
from web.browser import keys
from web.browser.page import Page
from web.browser.renderer import WebGL
from web.browser.speaker import WebAudio
from web.browser.view import View, region_of

_TOUCH = "touch"
_TOUCH_BUTTONS = ("dpleft", "dpright", "a", "start", "leftshoulder")


class _Pad(Device):
    def __init__(self, name: str, kind: Kind, page: Page) -> None:
        super().__init__(name, kind)
        self._page = page

    def rumble(self, strength: float, seconds: float) -> None:
        self._page.rumble(self.name, strength, seconds)


class Host(App):
    def __init__(self, page: Page) -> None:
        self._page, self._renderer = page, WebGL(page.graphics)
        self._pads: dict[str, _Pad] = {}  # A pad that comes back is the same one, and has its seat.
        super().__init__(lambda _window: self._renderer, partial(WebAudio, page.sound))
        self._view = View(self.shell)

    # The tab

    def wake(self, folders: Folders | None = None) -> None:
        """The player's files are in place. `unload` gives them up."""
        self.minimised = False
        self._pads.clear()
        self.load(folders or Folders.find())
        self._view = View(self.shell)

    def put_away(self) -> None:
        """The tab is hidden or closing, and may never run again."""
        self.on_hide()
        self.save_now()

    def step(self, seconds: float) -> str:
        """One frame. It returns what the page should know, as JSON, if anything."""
        self._drew = False
        # The first imports both games, for their previews.
        with nullcontext() if self._frames_drawn else never_collected():
            self.frame(seconds)
        news = self._drew and self._view.news(self._renderer.marks)
        return msgspec.json.encode(news).decode() if news else ""

    def on_draw(self) -> None:
        self._view.prepare()
        super().on_draw()
        self._drew = True

    def redraw(self) -> None:
        self.stale = True

    def set_layout(self, phone: bool, touched: bool) -> None:
        self._view.phone, self._view.touched, self._view.pressed = phone, touched, True
        self.shell.devices.last_source = self._pad(_TOUCH) if touched else None
        self.compositor.canvas.forget_drawings()  # A page that is laid out anew has another HUD.

    def set_hud_height(self, height: int) -> None:
        self.compositor.canvas.hud_height = height

    def graphics_restored(self) -> None:
        self.compositor.canvas.forget_textures()
        self.stale = True

    def tell(self, text: str) -> None:
        self.shell.announce(text)

    # Input

    def key(self, code: str, down: bool, modifiers: str) -> None:
        if (symbol := keys.symbol_of_code(code)) is not None:
            send = self.on_key_press if down else self.on_key_release
            send(symbol, keys.modifiers_of(modifiers))

    def plug(self, name: str, plugged: bool) -> None:
        self.shell.devices.pad_plugged(self._pad(name), plugged)

    def button(self, name: str, button: str, down: bool) -> None:
        self.shell.devices.pad_button(self._pad(name), button, down)

    def stick(self, name: str, x: float, y: float) -> str:
        """Returns the leading direction."""
        pad = self._pad(name)
        before, pad.tilt = pad.tilt, tilt(x, y, pad.tilt)
        if pad.tilt != before:
            self.shell.devices.pad_tilted(pad, before)
        return pad.tilt[-1].value if pad.tilt else ""

    def let_go(self) -> None:
        """The touch controls have gone from under the fingers."""
        if _TOUCH in self._pads:
            self.stick(_TOUCH, 0, 0)
            for button in _TOUCH_BUTTONS:
                self.button(_TOUCH, button, False)

    def tap(self, left: int, bottom: int, right: int, top: int, scroll: int) -> None:
        """A button of the sheet, known by its hotspot's box."""
        hotspots, box = self.compositor.canvas.hotspots, (left, bottom, right, top)
        if scroll:
            self.point(Pointer("scroll", ((left + right) / 2, bottom), scroll=scroll))
        elif spot := next((s for s in reversed(hotspots) if region_of(s.box) == box), None):
            hotspots.clear()
            with self._input():
                spot.click()

    def use_tool(self, label: str) -> None:
        with self._input():
            if self.screens.top.entry():
                self.screens.pop()
            elif do := self._view.tools().get(label):
                do()

    def submit(self, text: str) -> None:
        with self._input():
            if entry := self.screens.top.entry():
                entry.submit(text)

    def open_paths(self, *paths: str) -> None:
        self.open_files([Path(path) for path in paths])

    def follow_link(self, fragment: str) -> None:
        from web.browser.links import follow

        with self._input():
            follow(self, fragment)

    def set_clipboard_text(self, text: str) -> None:
        self._page.share(text)

    def get_clipboard_text(self) -> str:
        return self._page.paste()

    def _pad(self, name: str) -> _Pad:
        if name not in self._pads:
            self._pads[name] = _Pad(name, "touch" if name == _TOUCH else "gamepad", self._page)
            if name == _TOUCH:
                self.shell.devices.pad_plugged(self._pads[name], True)
        return self._pads[name]

    @contextmanager
    def _input(self) -> Iterator[None]:
        self._view.pressed = True
        with super()._input():
            yield
