"""Keyboards and gamepads, turned into `Press`es for screens and `Command`s for worlds."""

from shared.desktop.devices.hub import Devices

__all__ = ["Devices"]
