"""The operating system's side of the one window: size, frame pacing, focus and raw input."""

from contextlib import suppress
from pathlib import Path
from time import perf_counter

import arcade
import pyglet
from PIL import Image

from resources import sheets
from shared.desktop.actions import Pointer
from shared.desktop.keyboard import Layout
from shared.desktop.lateness import Lateness
from shared.desktop.systems import this_system
from shared.desktop.systems.base import WindowSupport
from shared.desktop.systems.x11_drops import X11Drops
from shared.desktop.viewport import HEIGHT, WIDTH, fitted, to_layout
from shared.desktop.wheel import Wheel

TITLE = "Bumpcade"
_DESKTOP_MARGIN = (32, 112)  # px left for the title bar, panels and docks
_SMALLEST = (480, 270)
_ICON_SIDES = (16, 32, 64, 128)  # px
_RESTING_RATE = 20  # frames a second while nothing moves
# Asking for frames a little faster than the screen shows them lets vsync set the pace.
_VSYNC_HEADROOM = 1.1


def opening_size(desktop: tuple[float, float]) -> tuple[int, int]:
    """The window's first size, before arcade multiplies it by the display's scale."""
    across, up = (int(side) - margin for side, margin in zip(desktop, _DESKTOP_MARGIN, strict=True))
    box = fitted(min(WIDTH, max(across, _SMALLEST[0])), min(HEIGHT, max(up, _SMALLEST[1])))
    return int(box.width), int(box.height)


class Window(X11Drops, arcade.Window):
    """It turns pyglet's events into the few calls at the bottom, which `App` fills in."""

    def __init__(self) -> None:
        self.minimised = self.focus_just_lost = self.quitting = False
        self.stale = True
        """The picture on screen is out of date."""
        self._frame_seconds = 0.0
        self._wheel = Wheel()
        self.lateness = Lateness()
        if arcade.headless:
            self.support, size = WindowSupport(self), (WIDTH, HEIGHT)
        else:
            self.support = this_system().window_support(self)
            desktop = pyglet.display.get_display().get_default_screen()
            size = opening_size(self.support.desktop_size(desktop))
        super().__init__(
            *size, TITLE, resizable=True, antialiasing=False, vsync=True, enable_polling=False
        )
        self.support.created()
        self._refresh_rate = 60
        if not arcade.headless:
            self.set_minimum_size(*_SMALLEST)
            # Not every platform knows its refresh rate, and each fails in its own way.
            with suppress(Exception):
                self._refresh_rate = max(60, self.screen.get_mode().rate)

    def keyboard_layout(self) -> Layout:
        return Layout(self.support.characters())

    def show_icon(self) -> None:
        art = sheets.picture("ui/icon")
        icons = [art.resize((side, side), Image.Resampling.NEAREST) for side in _ICON_SIDES]
        self.set_icon(
            *(pyglet.image.ImageData(*i.size, "RGBA", i.tobytes(), -4 * i.width) for i in icons)
        )

    def fill_the_screen(self, full: bool) -> None:
        if not self.support.fill_the_screen(full) and full != self.fullscreen:
            self.set_fullscreen(full, self._screen_beneath() if full else None)
            self.support.created()
            # On X11 that made a new window, with no icon, focus or keys held.
            self.show_icon()
            self.activate()
            self._forget_held_keys()

    def _screen_beneath(self) -> "pyglet.display.base.Screen | None":
        """pyglet would fill the main screen, wherever the window is."""
        left, top = self.get_location()
        x, y = left + self.width // 2, top + self.height // 2
        screens = self.display.get_screens()
        return next(
            (s for s in screens if 0 <= x - s.x < s.width and 0 <= y - s.y < s.height), None
        )

    def set_update_rate(self, rate: float) -> None:
        """Replaces arcade's loop, which draws even when paused and spirals under load."""
        if rate != self._frame_seconds:
            self._frame_seconds = rate
            pyglet.clock.unschedule(self.frame)
            pyglet.clock.schedule_interval(self.frame, rate)

    def frame(self, seconds: float) -> None:
        if self.quitting:
            arcade.exit()
            return
        began = perf_counter()
        moving = self.advance(seconds) and not self.minimised
        if self.closed:
            return
        self.set_update_rate(
            1 / (self._refresh_rate * _VSYNC_HEADROOM if moving else _RESTING_RATE)
        )
        if moving or (self.stale and not self.minimised):
            self.stale = False
            self.draw(seconds)
            self.lateness.note(perf_counter() - began)

    def close(self) -> None:
        pyglet.clock.unschedule(self.frame)
        super().close()

    def quit(self) -> None:
        """The loop ends at its next frame. It may be asked from a signal or another thread."""
        self.quitting = True

    def on_close(self) -> None:
        self.quit()

    def on_expose(self) -> None:
        self.stale = True

    def on_resize(self, width: int, height: int) -> None:
        self.stale, self.lateness = True, Lateness()

    def on_show(self) -> None:
        self.minimised, self.stale = False, True

    def on_hide(self) -> None:
        self.minimised = True
        self.on_deactivate()

    def on_activate(self) -> None:
        # X11 takes the focus away and gives it straight back as a window opens.
        self.focus_just_lost = False

    def on_deactivate(self) -> None:
        self.focus_just_lost = True
        self._forget_held_keys()

    def _forget_held_keys(self) -> None:
        self.support.forget_held_keys()
        self.release_keys()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.point(Pointer("move", to_layout(x, y, self.get_size())))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.point(Pointer("down", to_layout(x, y, self.get_size()), _is_right(button)))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.point(Pointer("drag", to_layout(x, y, self.get_size()), _is_right(buttons)))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.point(Pointer("up", to_layout(x, y, self.get_size()), _is_right(button)))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if steps := self._wheel.steps(scroll_y * self.support.scroll_scale, perf_counter()):
            at = to_layout(*self.support.scroll_position(x, y), self.get_size())
            self.point(Pointer("scroll", at, scroll=steps))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.end_drag()
        if paths:
            self.open_files([Path(path) for path in paths])

    def _create(self) -> None:
        # arcade does not pass pyglet's `file_drops` argument on.
        self._file_drops = True
        super()._create()

    def advance(self, seconds: float) -> bool:
        """True while the picture keeps changing."""
        raise NotImplementedError

    def screen_filled(self, full: bool) -> None:
        """The system changed full screen itself, as by a Mac's green button."""
        raise NotImplementedError

    def save_now(self) -> None:
        """Everything that would be saved on quitting, but with the screens left open."""
        raise NotImplementedError

    def release_keys(self) -> None:
        raise NotImplementedError

    def point(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def open_files(self, paths: list[Path]) -> None:
        raise NotImplementedError


def _is_right(buttons: int) -> bool:
    return bool(buttons & arcade.MOUSE_BUTTON_RIGHT)
