"""A scene's switches, dials and buttons. Unlike a menu, it need not have the focus."""

from collections.abc import Callable
from functools import partial

from demos.controls import Button, Choice, Control, Dial, Switch
from demos.scene import Scene
from resources import palette
from shared.desktop.actions import Action, Press
from shared.desktop.audio import Audio
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets

ROW_HEIGHT = 40  # px
_ARROW = 24  # px wide
_TOGGLE = (48, 22)  # px


class ControlList:
    def __init__(self, scene: Scene, audio: Audio) -> None:
        self.scene, self._audio = scene, audio
        self.focus: int | None = None
        self.on_change: Callable[[], None] = lambda: None

    @property
    def height(self) -> int:
        return ROW_HEIGHT * len(self.scene.controls)

    def press(self, press: Press) -> bool:
        if self.focus is None:
            return False
        control, actions = self.scene.controls[self.focus], press.actions
        if step := press.down:
            self.focus = (self.focus + step) % len(self.scene.controls)
            self._audio.play("ui/move")
        elif step := press.across:
            if isinstance(control, Dial) or not (press.repeat or isinstance(control, Button)):
                self.change(control, step)
        elif Action.CONFIRM in actions:
            self.change(control, 1)
        else:
            return False
        return True

    def change(self, control: Control, step: int) -> None:
        self._audio.play("ui/tick")
        self.on_change()
        if isinstance(control, Button):
            self.scene.press(control.key)
            return
        values = control.values
        index = values.index(self.scene.settings[control.key]) + step
        if not isinstance(control, Dial):
            index %= len(values)
        if 0 <= index < len(values):
            self.scene.set(control.key, values[index])

    def draw(self, canvas: Canvas, box: Rect) -> None:
        for index, control in enumerate(self.scene.controls):
            row = Rect(box.left, box.top - (index + 1) * ROW_HEIGHT, box.width, ROW_HEIGHT - 4)
            focused = index == self.focus
            if isinstance(control, Button):
                widgets.button(canvas, row, _(control.label), focused=focused)
            else:
                widgets.plate(canvas, row, palette.GOLD if focused else palette.NIGHT)
            if not isinstance(control, Dial):
                canvas.hotspot(row, partial(self.change, control, 1))
            if isinstance(control, Switch):
                self._draw_switch(canvas, control, row, focused)
            elif not isinstance(control, Button):
                self._draw_value(canvas, control, row, focused)

    def _draw_label(
        self, canvas: Canvas, text: str, row: Rect, taken: float, focused: bool
    ) -> None:
        box = Rect(row.left + 10, row.bottom, row.width - taken - 14, row.height)
        canvas.text(text, box, palette.INK if focused else palette.MIST, shadow=not focused)

    def _draw_switch(self, canvas: Canvas, switch: Switch, row: Rect, focused: bool) -> None:
        on, (width, height) = self.scene.settings[switch.key], _TOGGLE
        self._draw_label(canvas, _(switch.label), row, width + 10, focused)
        track = Rect.around(row.right - 10 - width / 2, row.centre[1], width, height)
        widgets.plate(canvas, track, palette.TEAL if on else palette.SLATE)
        knob = Rect(track.right - height if on else track.left, track.bottom, height, height)
        widgets.plate(canvas, knob.inset(2), palette.WHITE if on else palette.ASH)

    def _draw_value(self, canvas: Canvas, control: Choice | Dial, row: Rect, focused: bool) -> None:
        if isinstance(control, Choice):
            texts = [_(name) for name in control.names]
        else:
            texts = [f"{value} {control.unit}".strip() for value in control.values]
        index = control.values.index(self.scene.settings[control.key])
        width = max(80, *map(typeset.width, texts)) + 2 * _ARROW + 8
        self._draw_label(canvas, _(control.label), row, width, focused)
        box = Rect(row.right - width - 4, row.bottom, width, row.height)
        colour = palette.INK if focused else palette.GOLD
        canvas.text(texts[index], box.inset(_ARROW, 0), colour, align="centre", shadow=not focused)
        for step, left, half in ((-1, box.left, box.left), (1, box.right - _ARROW, box.centre[0])):
            at_end = isinstance(control, Dial) and not 0 <= index + step < len(texts)
            if not at_end:
                arrow = Rect(left, box.bottom, _ARROW, box.height)
                ink = palette.INK if focused else palette.ASH
                canvas.text("◀▶"[step > 0], arrow, ink, align="centre", shadow=False)
            target = Rect(half, box.bottom, width / 2, box.height)
            canvas.hotspot(target, partial(self.change, control, step))
