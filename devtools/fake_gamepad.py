"""Gamepads with no hardware behind them, for tests and scripted play.

Only the operating system's side is pretended. Layouts, scaling and events are pyglet's own, so
the app is driven through real `Controller` and `Joystick` objects.

    manager = FakeManager()          # hand this to the app
    pad = manager.plug(FakePad())
    pad.tap("a"); pad.stick(0, 1); manager.unplug(pad)
"""

import pyglet

pyglet.options.shadow_window = False  # Or importing pyglet.input opens a window.

from pyglet.input import base  # noqa: E402
from pyglet.input.controller import _parse_mapping, get_mapping  # noqa: E402

from shared.desktop.systems.base import PadSupport  # noqa: E402

XBOX_GUID = "030000005e0400008e02000014010000"
XBOX_LAYOUT = (
    f"{XBOX_GUID},Xbox 360 Controller,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,"
    "back:b6,start:b7,guide:b8,leftstick:b9,rightstick:b10,leftx:a0,lefty:a1,lefttrigger:a2,"
    "rightx:a3,righty:a4,righttrigger:a5,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"
)
FULL_TILT = 32767
FULL_PULL = 255
_DPAD = {"dpup": (0, 1), "dpdown": (0, -1), "dpleft": (-1, 0), "dpright": (1, 0)}


class FakeDevice(base.Device):
    """The controls that Linux reports for an Xbox 360 pad. Silent until opened, like a real one."""

    def __init__(self, buttons: int = 11) -> None:
        super().__init__(None, "Plain pad")  # type: ignore[arg-type]
        self.open_error: Exception | None = None
        self.plugged = True
        self.buttons = [base.Button(f"button {number}") for number in range(buttons)]
        self.axes = {
            name: base.AbsoluteAxis(name, 0, FULL_PULL)
            if name.endswith("z")
            else base.AbsoluteAxis(name, -FULL_TILT - 1, FULL_TILT)
            for name in ("x", "y", "z", "rx", "ry", "rz")
        }
        self.axes["hat_x"] = base.AbsoluteAxis("hat_x", -1, 1)
        self.axes["hat_y"] = base.AbsoluteAxis("hat_y", -1, 1, inverted=True)
        for control in self.get_controls():
            control.value = 0

    def get_controls(self) -> list[base.Control]:
        return [*self.buttons, *self.axes.values()]

    def open(self, window: pyglet.window.BaseWindow | None = None, exclusive: bool = False) -> None:
        if self.open_error:
            raise self.open_error
        super().open(window, exclusive)

    def button(self, number: int, down: bool) -> None:
        self._report(self.buttons[number], down)

    def stick(self, x: float, y: float) -> None:
        self.axis("x", round(x * FULL_TILT))
        self.axis("y", round(-y * FULL_TILT))

    def dpad(self, x: int, y: int) -> None:
        self.axis("hat_x", x)
        self.axis("hat_y", -y)

    def axis(self, name: str, value: int) -> None:
        self._report(self.axes[name], value)

    def _report(self, control: base.Control, value: int) -> None:
        if self.is_open and self.plugged:
            control.value = value


class _RumblingController(base.Controller):
    rumbles: list[tuple[str, float, float]]

    def rumble_play_weak(self, strength: float = 1.0, duration: float = 0.5) -> None:
        self.rumbles.append(("weak", strength, duration))

    def rumble_play_strong(self, strength: float = 1.0, duration: float = 0.5) -> None:
        self.rumbles.append(("strong", strength, duration))


class FakePad:
    """A player's hands on an Xbox pad, with y up. `guid` looks its layout up as pyglet would."""

    def __init__(self, guid: str | None = None) -> None:
        self.device = FakeDevice()
        self.rumbles: list[tuple[str, float, float]] = []
        layout = get_mapping(guid) if guid else _parse_mapping(XBOX_LAYOUT)
        assert layout, f"no layout for {guid}"
        self.controller = _RumblingController(self.device, layout)
        self.controller.rumbles = self.rumbles
        self.stick = self.device.stick
        self.dpad = self.device.dpad

    def press(self, name: str) -> None:
        """A button, a trigger, or "dpup" and its like."""
        self._set(name, True)

    def release(self, name: str) -> None:
        self._set(name, False)

    def tap(self, *names: str) -> None:
        for name in names:
            self.press(name)
            self.release(name)

    def trigger(self, name: str, pull: float) -> None:
        self.device.axis("z" if name == "lefttrigger" else "rz", round(pull * FULL_PULL))

    def _set(self, name: str, down: bool) -> None:
        if name in _DPAD:
            self.dpad(*(_DPAD[name] if down else (0, 0)))
        elif name.endswith("trigger"):
            self.trigger(name, down)
        else:
            places = dict(part.split(":") for part in XBOX_LAYOUT.split(",") if ":" in part)
            self.device.button(int(places[name].removeprefix("b")), down)


class FakeManager(base.ControllerManager, PadSupport):
    def __init__(self, *pads: FakePad) -> None:
        self.pads = list(pads)
        self.unmapped: list[base.Device] = []

    def manager(self) -> base.ControllerManager:
        return self

    def joysticks(self) -> list[base.Device]:
        return [*(pad.device for pad in self.pads), *self.unmapped]

    def get_controllers(self) -> list[base.Controller]:
        return [pad.controller for pad in self.pads]

    def plug(self, pad: FakePad) -> FakePad:
        pad.device.plugged = True
        self.pads.append(pad)
        self.dispatch_event("on_connect", pad.controller)
        return pad

    def unplug(self, pad: FakePad) -> None:
        """Unplugs the pad, and sends no release for the buttons that are held."""
        pad.device.plugged = False
        self.pads.remove(pad)
        self.dispatch_event("on_disconnect", pad.controller)
