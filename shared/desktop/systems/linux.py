"""Linux, and any other system with X11."""

from __future__ import annotations

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shared.desktop.systems.base import PadSupport, System, WindowSupport

if TYPE_CHECKING:
    from pyglet.input import ControllerManager, Device

DEVICE_LIST = Path("/proc/bus/input/devices")
INPUT_FOLDER = Path("/dev/input")

_SAY_NOTHING = ctypes.CFUNCTYPE(None)(lambda: None)


class Linux(System):
    name = "Linux"
    sound = ("PULSEAUDIO", "ALSA")
    graphics_advice = "Update your graphics driver; on Debian or Ubuntu, install libgl1-mesa-dri."
    library_advice = (
        "On Debian or Ubuntu, install libgl1 libglu1-mesa libgl1-mesa-dri libegl1 libxrender1 "
        "libfontconfig1."
    )
    font_advice = "Install Noto Sans CJK SC (fonts-noto-cjk) or WenQuanYi (fonts-wqy-microhei)."
    sound_advice = "It needs PipeWire, PulseAudio or ALSA."
    pad_advice = "Pads need read and write access to /dev/input."

    def before_arcade(self, *, hidden: bool) -> None:
        if hidden and "arcade" not in sys.modules:
            import pyglet

            # So it needs no display, whichever of the two libraries is imported first.
            os.environ["ARCADE_HEADLESS"], pyglet.options.headless = "1", True

    def hush_sound_libraries(self) -> None:
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_SAY_NOTHING)

    def window_support(self, window: Any) -> WindowSupport:
        from shared.desktop.systems.x11_window import X11WindowSupport

        return X11WindowSupport(window)

    def pad_support(self) -> PadSupport:
        return _LinuxPads()

    def show_dialog(self, title: str, text: str) -> None:
        """Shows a dialog with whichever of the desktop's programs there is, and does not wait."""
        commands = (
            ["zenity", "--error", "--no-markup", f"--title={title}", f"--text={text}"],
            ["kdialog", "--title", title, "--error", text],
            ["xmessage", "-center", f"{title}\n\n{text}"],
            ["notify-send", "--", title, text],
        )
        if command := next((c for c in commands if shutil.which(c[0])), None):
            _start(command)

    def _open(self, folder: Path) -> None:
        _start(["xdg-open", str(folder)])


def _start(command: list[str]) -> None:
    environment = dict(os.environ)
    if hasattr(sys, "frozen"):  # A built app's own libraries would not suit another program.
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    quiet = subprocess.DEVNULL
    subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet, start_new_session=True)


class _LinuxPads(PadSupport):
    def __init__(self) -> None:
        self._found: list[Device] = []
        self._changes = [0, 0]

    def manager(self) -> ControllerManager:
        # Where this cannot be read, pyglet's half-made manager prints a traceback as it goes.
        DEVICE_LIST.open("rb").close()
        return super().manager()

    def joysticks(self) -> list[Device]:
        import pyglet.input

        # Asking is slow, so ask when the folder changes, and once more when permissions are set.
        changed = INPUT_FOLDER.stat().st_mtime_ns
        if changed != self._changes[0]:
            self._found = [joystick.device for joystick in pyglet.input.get_joysticks()]
        self._changes = [self._changes[1], changed]
        return self._found

    def identity(self, device: Device) -> Hashable:
        return getattr(device, "_filename", device)

    def has_failed(self, device: Device) -> bool:
        return not device.is_open  # It closes itself when it cannot be read.
