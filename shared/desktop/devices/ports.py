"""Finds gamepads, and notices them come and go. With none to be had, the keyboard plays on."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from shared.desktop.devices.pad import Pad, PadListener
from shared.desktop.systems import this_system
from shared.desktop.systems.base import PadSupport

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager, Device

SCAN_INTERVAL = 1.0  # seconds between looks for unmapped pads, which announce nothing


class PortListener(PadListener, Protocol):
    def pad_plugged(self, pad: Pad, plugged: bool) -> None: ...


class Ports:
    def __init__(self, listener: PortListener, support: PadSupport | None = None) -> None:
        self.problems: list[str] = []
        self._listener = listener
        self._support = support or this_system().pad_support()
        self._manager: ControllerManager | None = None
        self._pads: dict[Hashable, Pad] = {}
        self._refused: set[Hashable] = set()
        self._until_scan = float("inf")

    @property
    def pads(self) -> list[Pad]:
        return list(self._pads.values())

    def open(self) -> None:
        if not self._support.has_ports:
            return
        warnings.filterwarnings("ignore", module=r"pyglet\.input")  # About layouts that it lacks.
        try:
            load_mappings()
            self._manager = self._support.manager()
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
        self.on_disconnect(controller)  # A scan may have met it first.
        self._plug(controller.device, controller)

    def on_disconnect(self, controller: Controller) -> None:
        self._unplug(self._support.identity(controller.device))

    def _plug(self, device: Device, controller: Controller | None = None) -> None:
        from pyglet.input import Joystick

        identity, pad = self._support.identity(device), None
        try:
            self._support.prepare(device)
            pad = Pad(controller or Joystick(device), self._listener)
            pad.open()
        except Exception as problem:  # Each driver has its own error.
            if pad:
                pad.close()
            self._refused.add(identity)
            self.problems.append(f"{pad.name if pad else device.name}: {problem}")
            return
        self._pads[identity] = pad
        self._listener.pad_plugged(pad, True)

    def _unplug(self, identity: Hashable) -> None:
        if pad := self._pads.pop(identity, None):
            pad.close()
            self._listener.pad_plugged(pad, False)

    def _scan(self) -> None:
        support, self._until_scan = self._support, SCAN_INTERVAL
        try:
            present = {support.identity(device): device for device in support.joysticks()}
            controllers = self._manager.get_controllers() if self._manager else []
        except Exception:  # One went away while it was being asked; the next scan will do.
            return
        self._refused &= present.keys()
        for identity, pad in list(self._pads.items()):
            gone = identity not in present or support.has_failed(pad.hardware.device)
            if gone and not pad.mapped:
                self._unplug(identity)
        # A mapped pad is left to its event, which may still be on its way.
        known = {*self._pads, *self._refused, *(support.identity(c.device) for c in controllers)}
        for identity, device in present.items():
            if identity not in known:
                self._plug(device)


def load_mappings() -> None:
    """Puts the player's SDL layouts first, and drops other systems', which arcade adds too."""
    from pyglet.input.controller_db import mapping_list

    lines = dict.fromkeys(line.strip() for line in (*_players_lines(), *mapping_list))
    mapping_list[:] = [line for line in lines if _is_for_this_system(line)]


def _players_lines() -> list[str]:
    lines = os.environ.get("SDL_GAMECONTROLLERCONFIG", "").splitlines()[::-1]
    if file := os.environ.get("SDL_GAMECONTROLLERCONFIG_FILE"):
        with suppress(OSError):
            lines += Path(file).read_text("utf-8-sig", "replace").splitlines()[::-1]
    return lines  # As in SDL, the variable beats the file and a later line beats an earlier.


def _is_for_this_system(line: str) -> bool:
    system = re.search(r"platform:([^,]*)", line)
    return (
        "," in line and not line.startswith("#") and (not system or system[1] == this_system().name)
    )
