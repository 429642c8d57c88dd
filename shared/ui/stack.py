"""The stack of screens. The top one gets the input, and is arcade's current view."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import arcade

from shared.desktop.actions import Pointer, Press
from shared.draw.canvas import Canvas


class Entry(NamedTuple):
    title: str
    text: str
    longest: int
    digits_only: bool
    submit: Callable[[str], None]


class Layer(arcade.View):
    """What the stack asks of a screen, beside arcade's `on_update`, `on_show_view` and so on."""

    overlay = False
    """Drawn over the screen beneath, which is dimmed."""
    light_beneath = 0.4
    animated = False
    """If not, it is redrawn only after input or `shell.redraw()`, and costs almost no CPU."""
    music: str | None = "launcher"
    """Its tune, or None for silence. An overlay leaves the music as it is."""
    hushed = False
    """The music waits while this screen is on top."""
    hint_bar = True
    open_to_phones = False
    """A guest's phone steers only screens that choose or play a game, and opens no other."""

    def on_top(self, seconds: float) -> None:
        """A frame has passed with this screen on top."""
        self.on_update(seconds)

    def in_background(self, seconds: float) -> None:
        """A frame has passed with this screen covered, or the window minimised."""

    def listens_to(self, press: Press) -> bool:
        return True

    def draw(self, canvas: Canvas) -> None:
        """Replaces `on_draw`, since a screen is also drawn beneath others and off screen."""
        raise NotImplementedError

    def draw_hints(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, press: Press) -> bool:
        """True if the press was used."""
        raise NotImplementedError

    def point(self, pointer: Pointer) -> None:
        """The mouse. A left click on one of the canvas's hotspots goes there instead."""

    def typed(self, text: str) -> None:
        """Text from the keyboard or an input method."""

    def interrupt(self) -> None:
        """The window lost focus, or a pad was unplugged."""

    def save_now(self) -> None:
        """The app may be ended from here on without being told, as a hidden tab can be."""

    def steering(self) -> Mapping[str, str]:
        """A label for each control, on a screen that is played. A menu has none."""
        return {}

    def caption(self) -> tuple[str, str] | None:
        """A title and a line that are drawn too small for a phone, or out of its sight."""
        return None

    def entry(self) -> Entry | None:
        """Describes a screen that only asks for a line of text, so that a phone can ask instead."""
        return None

    def closed(self) -> None:
        """Called when the screen leaves the stack. `on_hide_view` may only mean it is covered."""

    def rescue(self, log: Path) -> None:
        """After an unexpected error: save what would reproduce it, beside the log."""


class ScreenStack:
    def __init__(self, show: Callable[[Layer], None]) -> None:
        """`show` is told of each screen that comes to the top."""
        self._layers: list[Layer] = []
        self._show = show
        self.fade = 1.0
        """Goes from 0 to 1 as a new page fades in."""

    def __len__(self) -> int:
        return len(self._layers)

    def __getitem__(self, depth: int) -> Layer:
        return self._layers[depth]

    def __iter__(self) -> Iterator[Layer]:
        return iter(self._layers)

    @property
    def top(self) -> Layer:
        return self._layers[-1]

    def showing(self) -> list[Layer]:
        """The topmost page, and the overlays on it."""
        lowest = max(n for n, screen in enumerate(self._layers) if not screen.overlay)
        return self._layers[lowest:]

    @property
    def open_to_phones(self) -> bool:
        return all(screen.open_to_phones for screen in self.showing())

    def update(self, seconds: float, *, minimised: bool = False) -> None:
        top = None if minimised else self.top
        for screen in tuple(self._layers):
            if screen is not top and screen in self._layers:
                screen.in_background(seconds)
        if top is self.top:
            top.on_top(seconds)

    def press(self, press: Press) -> None:
        if self.top.listens_to(press):
            self.top.press(press)

    def push(self, screen: Layer) -> None:
        self._layers.append(screen)
        self._show_top(fade=not screen.overlay)

    def pop(self) -> None:
        self.pop_to(self._layers[max(0, len(self._layers) - 2)])

    def pop_to(self, screen: Layer) -> None:
        """Closes everything above `screen`."""
        fade = False
        while self.top is not screen and len(self._layers) > 1:
            leaving = self._layers.pop()
            fade = fade or not leaving.overlay
            leaving.closed()
        self._show_top(fade=fade)

    def remove(self, screen: Layer) -> None:
        """Closes `screen` and everything above it."""
        self.pop_to(self._layers[self._layers.index(screen) - 1])

    def home(self) -> None:
        self.pop_to(self._layers[0])

    def drain(self) -> Iterator[Layer]:
        """Takes every screen off, from the top, for the caller to close."""
        while self._layers:
            yield self._layers.pop()

    def _show_top(self, *, fade: bool) -> None:
        if fade:
            self.fade = 0.0
        self._show(self.top)
