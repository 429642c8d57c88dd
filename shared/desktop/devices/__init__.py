"""Keyboards, gamepads and phones, turned into `Press`es for screens and `Command`s for worlds."""

from shared.desktop.devices.device import Device
from shared.desktop.devices.hub import Devices

__all__ = ["Device", "Devices"]
