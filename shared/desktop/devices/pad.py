"""One gamepad, mapped or not, as named buttons and the tilt of its left stick."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from shared.desktop.devices.device import Device, Tilt, tilt

if TYPE_CHECKING:
    from pyglet.input import Controller, Joystick
    from pyglet.math import Vec2

TRIGGER_PULL = 0.4  # of full travel; pyglet reports a trigger that rests below zero as 0.5 at most
TRIGGER_RELEASE = 0.25
STRONG_RUMBLE = 0.5  # from this strength the heavy motor joins in

# The usual order of an unmapped pad's buttons. A pad with fewer ends on Select and Start too.
_FACE_BUTTONS = ("a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger")
_DPAD = ("dpleft", "dpright", "dpdown", "dpup")
_FULL_TURN = 36_000  # hundredths of a degree, clockwise from up
_HAT_WAYS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


class PadListener(Protocol):
    def pad_button(self, pad: Pad, name: str, down: bool) -> None: ...
    def pad_tilted(self, pad: Pad, before: Tilt) -> None: ...


class Pad(Device):
    """pyglet holds its listeners weakly: whoever opens a pad keeps it."""

    def __init__(self, hardware: Controller | Joystick, listener: PadListener) -> None:
        super().__init__(str(getattr(hardware, "name", None) or hardware.device.name), "gamepad")
        self.hardware = hardware
        self.mapped = hasattr(hardware, "rumble_play_weak")
        self._listener = listener
        self._down: set[str] = set()
        controls = hardware.device.get_controls()
        self._dpad_buttons = {c.name: c for c in controls if c.name in _DPAD}

    def open(self) -> None:
        self.hardware.open()
        self.hardware.push_handlers(self)

    def close(self) -> None:
        self.hardware.remove_handlers(self)
        with suppress(Exception):  # It may be gone already, and each driver has its own error.
            self.hardware.close()

    def rumble(self, strength: float, seconds: float) -> None:
        with suppress(Exception):  # No motor, or unplugged this instant.
            motors: Controller = self.hardware  # type: ignore[assignment]
            motors.rumble_play_weak(strength, seconds)
            if strength >= STRONG_RUMBLE:
                motors.rumble_play_strong(strength, seconds)

    def _set(self, name: str, down: bool) -> None:
        if down != (name in self._down):
            self._down ^= {name}
            self._listener.pad_button(self, name, down)

    def _set_dpad(self, x: float, y: float) -> None:
        ways = dict(zip(_DPAD, (x < -0.5, x > 0.5, y < -0.5, y > 0.5), strict=True))
        for name in sorted(ways, key=ways.__getitem__):  # Releases come first.
            self._set(name, ways[name])

    def _set_stick(self, x: float, y: float) -> None:
        before, self.tilt = self.tilt, tilt(x, y, self.tilt)
        if self.tilt != before:
            self._listener.pad_tilted(self, before)

    # A mapped pad's events. Its polled values are not to be trusted.

    def on_button_press(self, _controller: Controller, name: str) -> None:
        self._set(name, True)

    def on_button_release(self, _controller: Controller, name: str) -> None:
        self._set(name, False)

    def on_dpad_motion(self, _controller: Controller, way: Vec2) -> None:
        if len(self._dpad_buttons) < len(_DPAD):
            self._set_dpad(way.x, way.y)
        else:  # XInput's four buttons. Of two that change together, pyglet keeps only the later.
            left, right, down, up = (self._dpad_buttons[name].value for name in _DPAD)
            self._set_dpad(right - left, up - down)

    def on_stick_motion(self, _controller: Controller, stick: str, way: Vec2) -> None:
        if stick == "leftstick":
            self._set_stick(way.x, way.y)

    def on_trigger_motion(self, _controller: Controller, name: str, pull: float) -> None:
        self._set(name, pull > (TRIGGER_RELEASE if name in self._down else TRIGGER_PULL))

    # An unmapped pad's events.

    def on_joybutton_press(self, joystick: Joystick, number: int) -> None:
        self._set(_button_name(number, len(joystick.buttons)), True)

    def on_joybutton_release(self, joystick: Joystick, number: int) -> None:
        self._set(_button_name(number, len(joystick.buttons)), False)

    def on_joyhat_motion(self, joystick: Joystick, x: float, y: float) -> None:
        hat = joystick.hat_x_control
        if hat and hat.max > _FULL_TURN:  # pyglet takes DirectInput's angles for eighths of a turn.
            angle = int(hat.value)
            x, y = _HAT_WAYS[round(angle * 8 / _FULL_TURN) % 8] if angle < _FULL_TURN else (0, 0)
        self._set_dpad(x, y)

    def on_joyaxis_motion(self, joystick: Joystick, axis: str, _value: float) -> None:
        if axis in ("x", "y"):
            self._set_stick(joystick.x, -joystick.y)  # A joystick's y is -1 at the top.
        elif axis in ("hat_x", "hat_y"):
            self._set_dpad(joystick.hat_x, joystick.hat_y)


def _button_name(number: int, buttons: int) -> str:
    names = (*_FACE_BUTTONS[: max(2, buttons - 2)], "back", "start")
    return names[number] if number < len(names) else f"button_{number + 1}"
