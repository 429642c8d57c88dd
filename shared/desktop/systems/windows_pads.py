"""Windows' pads. Xbox pads come through XInput, and all others through DirectInput."""

from __future__ import annotations

import sys
from ctypes import Structure, byref, c_uint32, c_void_p, create_unicode_buffer, sizeof
from importlib import import_module
from typing import TYPE_CHECKING

from shared.desktop.systems.base import PadSupport
from shared.desktop.systems.windows_dll import library

if TYPE_CHECKING:
    from pyglet.input import ControllerManager, Device

_HID, _DEVICE_NAME, _DEVICE_INFO = 2, 0x20000007, 0x2000000B
_LONGEST_NAME = 512
_MOST_DEVICES = 256


class _RawDevice(Structure):
    _fields_ = (("handle", c_void_p), ("kind", c_uint32))


def xinput_products() -> list[str]:
    """The products that DirectInput must leave to XInput, or one pad would count as two.

    pyglet asks WMI, which stalls the game at every plugging, and fails on a Bluetooth pad's name.
    """
    user32, products = library("user32"), []
    devices, room = (_RawDevice * _MOST_DEVICES)(), c_uint32(_MOST_DEVICES)
    count = user32.GetRawInputDeviceList(devices, byref(room), sizeof(_RawDevice))
    for handle in (c_void_p(d.handle) for d in devices[: max(0, count)] if d.kind == _HID):
        name, info = create_unicode_buffer(_LONGEST_NAME), (c_uint32 * 8)(32)
        user32.GetRawInputDeviceInfoW(handle, _DEVICE_NAME, name, byref(c_uint32(len(name))))
        user32.GetRawInputDeviceInfoW(handle, _DEVICE_INFO, info, byref(c_uint32(sizeof(info))))
        if "IG_" in name.value.upper():
            vendor, product = info[2:4]
            products.append(f"{product:04x}{vendor:04x}")
    return products


class WindowsPads(PadSupport):
    def manager(self) -> ControllerManager:
        import pyglet

        self._direct_input = import_module("pyglet.input.win32.directinput")
        if xinput := sys.modules.get("pyglet.input.win32.xinput"):
            vars(xinput)["get_xinput_guids"] = xinput_products
        else:  # It is not installed, and pyglet would fail as it tried again.
            pyglet.options.win32_disable_xinput = True
        return super().manager()

    def joysticks(self) -> list[Device]:
        """Reads the list that pyglet keeps up to date. `get_devices` would search afresh."""
        return list(filter(_has_stick, self._direct_input._di_manager.devices))


def _has_stick(device: Device) -> bool:
    from pyglet.input import AbsoluteAxis, Button

    controls = device.get_controls()
    axes = {control.name for control in controls if isinstance(control, AbsoluteAxis)}
    return {"x", "y"} <= axes and any(isinstance(control, Button) for control in controls)
