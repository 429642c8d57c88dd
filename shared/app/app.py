"""The one window. It makes the services, and passes frames and input to the screen on top."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter

from shared.app.game.results import keep_cut_off_matches
from shared.app.guard import ErrorGuard
from shared.app.party.joining import joins
from shared.app.routes import Routes
from shared.desktop.actions import Action, Pointer, Press
from shared.desktop.audio import Audio, Speaker
from shared.desktop.devices import Device, Devices
from shared.desktop.language import use_language
from shared.desktop.systems.base import PadSupport
from shared.desktop.window import Window
from shared.draw.batch import Renderer
from shared.rules.geometry import point_in_rect
from shared.storage.folders import Folders
from shared.storage.profile import Profile
from shared.storage.settings import Settings
from shared.text.i18n import _
from shared.ui.compositor import Compositor
from shared.ui.shell import Shell
from shared.ui.stack import Layer, ScreenStack
from shared.ui.toasts import Toasts

_LAYOUT_LIFE = 1.0  # seconds before a key press looks at the keyboard's layout again


class App(Window):
    def __init__(
        self, renderer: Callable[[Window], Renderer], speaker: Callable[[], Speaker]
    ) -> None:
        """Until `load` it only draws, with default settings, and touches no file."""
        self.screens = ScreenStack(self._bring_to_top)
        super().__init__()
        self.compositor = Compositor(renderer(self), self.screens)
        self._speaker = speaker
        self._frames_drawn = 0
        self._layout_read = 0.0
        folders = Folders.find()
        self._wire(folders, Settings(folders, self.compositor.toasts.add))

    def load(self, folders: Folders, pads: PadSupport | None = None) -> None:
        """Reads the player's files and shows the launcher."""
        toasts = self.compositor.toasts = Toasts()
        speak = partial(use_language, notify=toasts.add)
        layout = self.keyboard_layout()
        place_of = partial(layout.place_of_old_key, place_of_code=self.support.place_of_code)
        self._wire(folders, Settings.load(folders, toasts.add, speak, place_of), pads)
        self.shell.devices.layout = layout
        self._started = self.focus_just_lost = False
        self.routes.leave_out_broken_mods()
        self.routes.launcher()
        self.fill_the_screen(self.shell.settings.full_screen)

    def unload(self) -> None:
        """Closes every screen, which suspends a game in progress, and saves."""
        for screen in self.screens.drain():
            with self.guard():
                screen.closed()
        self.shell.settings.save()
        self.profile.close(self.compositor.toasts.waiting)
        self.routes.phones.close()
        self.shell.devices.close()
        self.shell.audio.close()

    def save_now(self) -> None:
        self._interrupt()
        self.focus_just_lost = False
        for screen in tuple(self.screens):
            with self.guard():
                screen.save_now()
        self.shell.settings.save()
        self.profile.replays.wait()

    def _wire(self, folders: Folders, settings: Settings, pads: PadSupport | None = None) -> None:
        devices = Devices(settings, self.press, self._plugged, pads)
        audio = Audio(settings, self._speaker())
        self.shell = Shell(self, self.screens, self.compositor, settings, audio, devices)
        self.profile = Profile(folders, self.shell.announce)
        self.routes = Routes(self.shell, self.profile)
        self.guard = ErrorGuard(self.shell, folders.logs, self.routes.launcher)

    def _bring_to_top(self, screen: Layer) -> None:
        self.shell.devices.swallow()
        self.shell.audio.stop_loops()
        self.compositor.canvas.hotspots.clear()
        self.compositor.canvas.forget_drawings()
        self.stale = True
        self.show_view(screen)

    # The frame

    def advance(self, seconds: float) -> bool:
        began = perf_counter()
        with self.guard():
            if self._frames_drawn:  # nothing may delay the first
                self._serve(seconds)
                self.screens.update(seconds, minimised=self.minimised)
        self.compositor.frame_times.update.append(perf_counter() - began)
        return self.compositor.update(seconds)

    def _serve(self, seconds: float) -> None:
        shell = self.shell
        if not self._started:
            self._started = True
            self.show_icon()
            shell.devices.start()
            keep_cut_off_matches(self.profile, self.routes.modes)
        if self.focus_just_lost:
            self.focus_just_lost = False
            self._interrupt()
        self.routes.phones.update()
        shell.devices.update(seconds)
        shell.tune = self.screens.showing()[0].music
        shell.audio.music(shell.tune)
        shell.audio.pause_music(self.minimised or self.screens.top.hushed)
        shell.audio.update()
        self.profile.poll(self.compositor.toasts.waiting)

    def on_draw(self) -> None:
        began = perf_counter()
        with self.guard():
            self.compositor.show()
            self.guard.errors_in_a_row = 0
        self._frames_drawn += 1
        self.compositor.frame_times.draw.append(perf_counter() - began)

    # Input

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if perf_counter() - self._layout_read > _LAYOUT_LIFE:
            self.shell.devices.layout, self._layout_read = self.keyboard_layout(), perf_counter()
        self.shell.devices.key_down(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.shell.devices.key_up(symbol)

    def on_text(self, text: str) -> None:
        with self._input():
            self.screens.top.typed(text)

    def press(self, press: Press) -> None:
        with self._input():
            if Action.FULL_SCREEN in press.actions:
                self.shell.toggle_full_screen()
            elif not joins(self.shell, press):
                self.screens.press(press)

    def point(self, pointer: Pointer) -> None:
        hotspots = self.compositor.canvas.hotspots
        spot = next((s for s in reversed(hotspots) if point_in_rect(pointer.at, s.box)), None)
        with self._input():
            if spot and pointer.kind == "down" and not pointer.right:
                # What the click changes may move the hotspots, which the next frame lays anew.
                hotspots.clear()
                spot.click()
                return
            if spot and spot.hover and pointer.kind == "move":
                spot.hover()
            self.screens.top.point(pointer)

    def open_files(self, paths: list[Path]) -> None:
        self._interrupt()
        with self._input():
            self.routes.open_file(paths[0])
        if paths[1:]:
            words = _("Only the first file was opened. For several stages, drop a folder or a zip.")
            self.shell.announce(words)

    def screen_filled(self, full: bool) -> None:
        self.shell.settings.full_screen = full

    def release_keys(self) -> None:
        self.shell.devices.release_all()

    def _interrupt(self) -> None:
        self.release_keys()
        with self._input():
            self.screens.top.interrupt()

    def _plugged(self, device: Device, plugged: bool) -> None:
        party = self.shell.devices.party
        if member := party.member_of(device):
            words = _("{name} is back.") if plugged else _("{name} has lost their controller.")
            self.shell.announce(words.format(name=party.name_of(member)))
        elif device.kind == "gamepad":
            self.shell.announce(_("Gamepad connected") if plugged else _("Gamepad disconnected"))
        self.stale = True
        if not plugged and (member or device.kind == "gamepad"):
            self._interrupt()

    @contextmanager
    def _input(self) -> Iterator[None]:
        self.stale = True
        with self.guard():
            yield
