"""Keyboards, gamepads and phones, turned into `Press`es for screens and `Command`s for worlds.

Pads do not use SDL, because on a Mac it needs the event loop, which pyglet has.
"""

from shared.desktop.devices.device import Device
from shared.desktop.devices.hub import Devices

__all__ = ["Device", "Devices"]
