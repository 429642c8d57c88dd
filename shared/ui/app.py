"""The one window, its stack of screens, and the services that they share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

import arcade
from PIL import Image

from shared.errors import BumpcadeError
from shared.geometry import Rect, point_in_rect
from shared.i18n import _
from shared.mode import Mode, installed_modes
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.settings import Settings
from shared.ui.actions import Action, Press
from shared.ui.audio import Audio
from shared.ui.canvas import SCREEN, Canvas
from shared.ui.devices import Devices
from shared.ui.language import use_language
from shared.ui.launcher import Launcher
from shared.ui.menu_screens import Message
from shared.ui.screen import Pointer, Screen
from shared.ui.toasts import Toasts
from shared.ui.window import Window
from shared.ui.xray import FrameTimes

if TYPE_CHECKING:
    from pyglet.input import ControllerManager

    from shared.replay.library import ReplayLibrary
    from shared.ui.front import Front

_FADE = 0.18  # seconds
_FADE_FROM = 0.3  # light
_MOST_ERRORS_IN_A_ROW = 3


class App(Window):
    strict = False
    """Raise unexpected errors instead of logging them and carrying on, as tests want."""

    def __init__(self) -> None:
        """Until `load` it only draws, with default settings, and touches no file."""
        self.screens: list[Screen] = []
        super().__init__()
        self.easel = Canvas(self.ctx)
        self.frame_times = FrameTimes()
        self._frames_drawn = self._errors_in_a_row = 0
        self._adopt(Settings(Folders.find(), self.notify))

    def _adopt(self, settings: Settings, pads: ControllerManager | None = None) -> None:
        self.settings, self.audio = settings, Audio(settings)
        self.devices = Devices(settings, self.press, self._plugged, pads)

    def load(self, folders: Folders, pads: ControllerManager | None = None) -> None:
        """Reads the player's files and shows the launcher."""
        self.folders, self.toasts, self.modes = folders, Toasts(), installed_modes()
        self._fronts: dict[str, Front] = {}
        speak = partial(use_language, notify=self.notify)
        self._adopt(Settings.load(folders, self.notify, speak), pads)
        self.records = Records(folders, self.notify)
        self.tune: str | None = None
        self._started = self.focus_just_lost = False
        self.push(Launcher(self))
        self.fill_the_screen(self.settings.full_screen)

    def unload(self) -> None:
        """Closes every screen, which suspends a game in progress, and saves."""
        while self.screens:
            with self._guarded():
                self.screens.pop().closed()
        self.settings.save()
        for service in (self.replays, self.records, self.devices, self.audio):
            service.close()
        del self.replays

    @cached_property
    def replays(self) -> ReplayLibrary:
        from shared.replay.library import ReplayLibrary

        return ReplayLibrary(self.folders, self.notify)

    def front(self, mode: Mode) -> Front:
        if mode.id not in self._fronts:
            self._fronts[mode.id] = mode.front()
        return self._fronts[mode.id]

    def notify(self, text: str) -> None:
        self.toasts.add(text)

    def apply_settings(self) -> None:
        """After a change to `settings`: makes it so, and saves."""
        use_language(self.settings.language, self.notify)
        self.audio.apply_settings()
        self.fill_the_screen(self.settings.full_screen)
        self.settings.save()

    def toggle_full_screen(self) -> None:
        self.settings.full_screen = not self.settings.full_screen
        self.apply_settings()

    def redraw(self) -> None:
        self.stale = True

    def capture(
        self, draw: Callable[[Canvas], None] | None = None, part: Rect = SCREEN
    ) -> Image.Image:
        """Draws off screen at 1280x720: what the window shows, or whatever `draw` does."""

        def whole_frame() -> None:
            with self.easel.frame():
                (draw or self._draw_screens)(self.easel)

        return self.letterbox.capture(whole_frame, part)

    def quit(self) -> None:
        arcade.exit()

    # The stack

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._show_top(fade=not screen.overlay)

    def pop(self) -> None:
        self.pop_to(self.screens[max(0, len(self.screens) - 2)])

    def pop_to(self, screen: Screen) -> None:
        """Closes everything above `screen`."""
        fade = False
        while self.top is not screen and len(self.screens) > 1:
            leaving = self.screens.pop()
            fade = fade or not leaving.overlay
            leaving.closed()
        self._show_top(fade=fade)

    def remove(self, screen: Screen) -> None:
        """Closes `screen` and everything above it."""
        self.pop_to(self.screens[self.screens.index(screen) - 1])

    def home(self) -> None:
        self.pop_to(self.screens[0])

    def _show_top(self, *, fade: bool) -> None:
        if fade:
            self.fade = 0.0
        self.devices.swallow()
        self.audio.stop_loops()
        self.easel.hotspots.clear()
        self.stale = True
        self.show_view(self.top)

    def _showing(self) -> list[Screen]:
        lowest = max(n for n, screen in enumerate(self.screens) if not screen.overlay)
        return self.screens[lowest:]

    # The frame

    def advance(self, seconds: float) -> bool:
        began = perf_counter()
        with self._guarded():
            if self._frames_drawn:  # nothing may delay the first
                self._serve(seconds)
                if not self.minimised:
                    self.top.update(seconds)
        self.frame_times.update.append(perf_counter() - began)
        fading, self.fade = self.fade < 1, min(1, self.fade + seconds / _FADE)
        return self.toasts.update(seconds) or fading or self.top.animated

    def _serve(self, seconds: float) -> None:
        if not self._started:
            self._started = True
            self.show_icon()
            self.devices.start()
        if self.focus_just_lost:
            self.focus_just_lost = False
            self._interrupt()
        self.devices.update(seconds)
        self.tune = self._showing()[0].music
        self.audio.music(self.tune)
        self.audio.pause_music(self.minimised or self.top.hushed)
        self.audio.update()
        self.replays.poll()

    def on_draw(self) -> None:
        began = perf_counter()
        with self._guarded():
            self.letterbox.show(self._draw_frame)
            self._errors_in_a_row = 0
        self._frames_drawn += 1
        self.frame_times.draw.append(perf_counter() - began)

    def _draw_frame(self) -> None:
        with self.easel.frame():
            self._draw_screens(self.easel)

    def _draw_screens(self, canvas: Canvas) -> None:
        light = _FADE_FROM + (1 - _FADE_FROM) * self.fade
        base, *overlays = self._showing()
        for screen in (base, *overlays[-1:]):
            canvas.hotspots.clear()
            canvas.set_light(light if screen is self.top else light * self.top.light_beneath)
            screen.draw(canvas)
        if self.top.hint_bar:
            self.top.draw_hints(canvas)
        canvas.set_light(1)
        self.toasts.draw(canvas)

    # Input

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.devices.key_down(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.devices.key_up(symbol)

    def on_text(self, text: str) -> None:
        with self._input():
            self.top.typed(text)

    def press(self, press: Press) -> None:
        with self._input():
            if Action.FULL_SCREEN in press.actions:
                self.toggle_full_screen()
            else:
                self.top.press(press)

    def point(self, pointer: Pointer) -> None:
        spots = (s for s in reversed(self.easel.hotspots) if point_in_rect(pointer.at, s.box))
        spot = next(spots, None)
        with self._input():
            if spot and pointer.kind == "down" and not pointer.right:
                # What the click changes may move the hotspots, which the next frame lays anew.
                self.easel.hotspots.clear()
                spot.click()
                return
            if spot and spot.hover and pointer.kind == "move":
                spot.hover()
            self.top.point(pointer)

    def open_file(self, path: Path) -> None:
        from shared.replay import SUFFIX
        from shared.ui.replays.viewer import open_replay

        self._interrupt()
        with self._input():
            if path.suffix.lower() == SUFFIX:
                open_replay(self, path)
            elif not any(self.front(mode).open_file(self, path) for mode in self.modes.values()):
                self.notify(_("{name} is neither a replay nor a stage.").format(name=path.name))

    def release_keys(self) -> None:
        self.devices.release_all()

    def _interrupt(self) -> None:
        self.release_keys()
        with self._input():
            self.top.interrupt()

    def _plugged(self, plugged: bool) -> None:
        self.notify(_("Gamepad connected") if plugged else _("Gamepad disconnected"))
        if not plugged:
            self._interrupt()

    def on_close(self) -> None:
        self.quit()

    # Errors

    @contextmanager
    def _input(self) -> Iterator[None]:
        self.stale = True
        with self._guarded():
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except BumpcadeError as problem:
            if self.screens:
                self.push(Message(self, _("That did not work"), str(problem)))
        except Exception as error:
            if self.strict:
                raise
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        from shared.ui.crash_log import write_crash_log

        log = write_crash_log(self.folders.logs, error)
        if log:
            report = _("The details are in {log}").format(log=log)
        else:
            report = _("No log could be written. The error was: {error}").format(error=repr(error))
        self._errors_in_a_row += 1
        if self._errors_in_a_row >= _MOST_ERRORS_IN_A_ROW:
            raise SystemExit(f"bumpcade: {_('Something went wrong')}. {report}") from None
        quitting = not self.screens
        in_the_launcher = len(self.screens) == 1
        while self.screens:
            screen = self.screens.pop()
            # Whatever broke may break these too, and there is no better thing left to do.
            with suppress(Exception):
                if log:
                    screen.rescue(log)
            with suppress(Exception):
                screen.closed()
        if not quitting:
            self.push(Launcher(self, live=not in_the_launcher))
            self.push(Message(self, _("Something went wrong"), report))
