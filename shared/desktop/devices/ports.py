"""Finds gamepads, and notices them come and go. With none to be had, the keyboard plays on."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from shared.desktop.devices.mappings import load_mappings
from shared.desktop.devices.pad import Pad, PadListener

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager, Device, Joystick

SCAN_INTERVAL = 1.0  # seconds between looks for unmapped pads, which announce nothing
_DEVICE_LIST = Path("/proc/bus/input/devices")

FindJoysticks = Callable[[], Iterable["Device"]]


class PortListener(PadListener, Protocol):
    def pad_plugged(self, pad: Pad, plugged: bool) -> None: ...


class Ports:
    def __init__(
        self,
        listener: PortListener,
        manager: ControllerManager | None = None,
        find_joysticks: FindJoysticks | None = None,
    ) -> None:
        self.problems: list[str] = []
        self._listener = listener
        self._manager = manager
        self._find_joysticks = find_joysticks
        self._pads: dict[Hashable, Pad] = {}
        self._refused: set[Hashable] = set()
        self._until_scan = float("inf")

    @property
    def pads(self) -> list[Pad]:
        return list(self._pads.values())

    def open(self) -> None:
        try:
            load_mappings()
            if self._manager is None:
                self._manager = _system_manager()
                self._find_joysticks = _SystemJoysticks()
            self._manager.push_handlers(self)
            controllers = self._manager.get_controllers()
        except Exception as problem:  # No input folder, no permission, and more on some Macs.
            self.problems.append(str(problem))
            return
        for controller in controllers:
            self.on_connect(controller)
        self._scan()

    def update(self, dt: float) -> None:
        self._until_scan -= dt
        if self._until_scan <= 0:
            self._scan()

    def close(self) -> None:
        self._until_scan = float("inf")
        if self._manager:
            self._manager.remove_handlers(self)
        while self._pads:
            self._pads.popitem()[1].close()

    def on_connect(self, controller: Controller) -> None:
        self._unplug(_identity(controller.device))  # A scan may have met it first.
        self._plug(controller)

    def on_disconnect(self, controller: Controller) -> None:
        self._unplug(_identity(controller.device))

    def _plug(self, hardware: Controller | Joystick) -> None:
        pad = Pad(hardware, self._listener)
        try:
            pad.open()
        except Exception as problem:  # Each driver has its own error.
            pad.close()
            self._refused.add(_identity(hardware.device))
            self.problems.append(f"{pad.name}: {problem}")
            return
        self._pads[_identity(hardware.device)] = pad
        self._listener.pad_plugged(pad, True)

    def _unplug(self, identity: Hashable) -> None:
        if pad := self._pads.pop(identity, None):
            pad.close()
            self._listener.pad_plugged(pad, False)

    def _scan(self) -> None:
        if self._find_joysticks is None:
            return
        from pyglet.input import Joystick

        self._until_scan = SCAN_INTERVAL
        try:
            present = {_identity(device): device for device in self._find_joysticks()}
        except Exception:  # One went away while it was being asked; the next scan will do.
            return
        self._refused &= present.keys()
        for identity, pad in list(self._pads.items()):
            if not pad.mapped and not (identity in present and pad.hardware.device.is_open):
                self._unplug(identity)
        for identity, device in present.items():
            if identity not in self._pads and identity not in self._refused:
                self._plug(Joystick(device))


def _identity(device: Device) -> Hashable:
    """On Linux pyglet makes a new object for a device each time it is asked."""
    return getattr(device, "_filename", device)


def _system_manager() -> ControllerManager:
    from pyglet.input import ControllerManager

    if sys.platform == "linux":
        # Where this cannot be read, pyglet's half-made manager prints a traceback as it goes.
        _DEVICE_LIST.open().close()
    warnings.filterwarnings("ignore", module=r"pyglet\.input")  # About layouts it had to guess.
    return ControllerManager()


class _SystemJoysticks:
    """Everything with a stick and a button, mapped or not."""

    def __init__(self) -> None:
        self._found: list[Device] = []
        self._changes = [0, 0]

    def __call__(self) -> list[Device]:
        import pyglet.input

        if sys.platform != "linux":
            # Here `get_joysticks` would take over the controls of the pads that are open.
            return [device for device in pyglet.input.get_devices() if _has_stick(device)]
        # Asking is slow, so ask when the folder changes, and once more when permissions are set.
        changed = Path("/dev/input").stat().st_mtime_ns
        if changed != self._changes[0]:
            self._found = [joystick.device for joystick in pyglet.input.get_joysticks()]
        self._changes = [self._changes[1], changed]
        return self._found


def _has_stick(device: Device) -> bool:
    from pyglet.input import AbsoluteAxis, Button

    controls = device.get_controls()
    axes = {control.name for control in controls if isinstance(control, AbsoluteAxis)}
    return {"x", "y"} <= axes and any(isinstance(control, Button) for control in controls)
