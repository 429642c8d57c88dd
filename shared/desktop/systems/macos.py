"""macOS."""

from __future__ import annotations

import plistlib
import subprocess
from collections.abc import Hashable, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from shared.desktop.systems.base import PadSupport, System, WindowSupport

if TYPE_CHECKING:
    from pyglet.input import Device

_ALERT = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv) as critical\nend run"


class MacOS(System):
    name = "Mac OS X"
    sound = ("COREAUDIO",)
    graphics_advice = "Every Mac since 2011 has it, but a virtual machine may not."
    font_advice = "Install PingFang SC or Noto Sans CJK SC."
    # The system keeps the function keys for itself, and F11 even with Fn held.
    key_caps: Mapping[str, str] = MappingProxyType(
        {f"f{number}": f"Fn F{number}" for number in range(1, 13)}
        | {"f11": "Ctrl Cmd F", "ctrl": "Cmd", "lalt": "L Option", "ralt": "R Option"}
    )

    def window_support(self, window: Any) -> WindowSupport:
        from shared.desktop.systems.macos_window import MacWindowSupport

        return MacWindowSupport(window)

    def pad_support(self) -> PadSupport:
        return _MacPads()

    def show_dialog(self, title: str, text: str) -> None:
        subprocess.Popen(["osascript", "-e", _ALERT, title, text])

    def _open(self, folder: Path) -> None:
        subprocess.Popen(["open", str(folder)])

    def languages(self) -> list[str]:
        """An app opened from the Finder is given no LANG."""
        with suppress(OSError, ValueError, KeyError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
        return super().languages()


class _MacPads(PadSupport):
    def __init__(self) -> None:
        self._made: dict[Hashable, Device | None] = {}

    def joysticks(self) -> list[Device]:
        """Makes each joystick only once, since pyglet's device objects listen for ever."""
        hid = import_module("pyglet.input.macos.darwin_hid")
        made, self._made = self._made, {}
        for thing in hid._hid_manager.devices:
            if thing in made:
                self._made[thing] = made[thing]
            else:
                is_pad = thing.is_joystick() or thing.is_gamepad()
                self._made[thing] = hid.PygletDevice(None, thing) if is_pad else None
        return [device for device in self._made.values() if device]

    def identity(self, device: Device) -> Hashable:
        return getattr(device, "device", device)

    def prepare(self, device: Any) -> None:
        """A pad also reports its battery and its sensors, and pyglet raises at each report."""
        report = getattr(type(device), "device_value_changed", None)

        def report_if_known(thing: Any, value: Any) -> None:
            if report and value.intvalue is not None:
                with suppress(KeyError):
                    report(device, thing, value)

        device.device_value_changed = report_if_known
