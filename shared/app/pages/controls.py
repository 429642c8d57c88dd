"""Every key and button in one table, where each can be changed."""

from __future__ import annotations

from functools import partial
from math import ceil

from resources import palette
from resources.palette import Colour
from shared.desktop.actions import ARROWS, Action, Press
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Rect
from shared.storage.bindings import DEFAULTS, REWIND, XRAY, Group, Slot, can_bind
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.menu_screens import Confirm
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

LISTEN_TIME = 6.0  # seconds

_GROUPS = {Group.PLAYER1: N_("Player 1"), Group.PLAYER2: N_("Player 2"), Group.PAD: N_("Gamepad")}
_CONTROLS = {
    "up": N_("Up"),
    "down": N_("Down"),
    "left": N_("Left"),
    "right": N_("Right"),
    "fire": N_("Fire"),
    REWIND: N_("Rewind"),
    XRAY: N_("X-ray"),
}
_RESET_ROW = len(_CONTROLS)

_TABLE = widgets.BODY.inset(24, 16)
_LABEL_WIDTH = 222  # px
_COLUMN_WIDTH = 310
_HEAD_HEIGHT = 84
_ROW_HEIGHT = 48


class ControlsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.music = shell.tune
        self._bindings = shell.settings.bindings
        self._row = 0
        self._group = Group.PAD if shell.devices.using_pad else Group.PLAYER1
        self._listening = 0.0  # seconds left
        self._news = ""
        self._swapped: Slot | None = None

    def hints(self) -> list[Hint]:
        if self._listening:
            return [Hint(_("Cancel"), self._stop_listening, Action.PAUSE)]
        label = _("Select") if self._row == _RESET_ROW else _("Change")
        return [
            Hint(_("Choose"), ways=ARROWS),
            Hint(label, self._choose, Action.CONFIRM),
            *super().hints(),
        ]

    def press(self, press: Press) -> bool:
        across, down = press.across, press.down
        if self._listening:
            self._heard(press)
        elif across or down:
            self._move(across, down)
        else:
            return super().press(press)
        return True

    def on_update(self, seconds: float) -> None:
        if self._listening:
            self._listening = max(0.0, self._listening - seconds)
            self.shell.redraw()

    def interrupt(self) -> None:
        self._listening = 0

    def _slot(self, row: int, group: Group) -> Slot | None:
        control = list(_CONTROLS)[row] if row < _RESET_ROW else ""
        return (group, control) if control in DEFAULTS[group] else None

    def _move(self, across: int, down: int) -> None:
        groups, row, group = list(_GROUPS), self._row, self._group
        while True:
            row = (row + down) % (_RESET_ROW + 1)
            group = groups[(groups.index(group) + across) % len(groups)]
            if row == _RESET_ROW or self._slot(row, group):
                break
        self._focus(row, group)

    def _focus(self, row: int, group: Group) -> None:
        if (row, group) != (self._row, self._group):
            self._row, self._group = row, group
            self._news, self._swapped = "", None
            self.shell.audio.play("ui/move")

    def _click(self, row: int, group: Group) -> None:
        self._focus(row, group)
        self._choose()

    def _choose(self) -> None:
        self.shell.audio.play("ui/confirm")
        self._news, self._swapped = "", None
        if self._row == _RESET_ROW:
            message = _("Every key and button goes back to how it came.")
            title = _("Reset the controls?")
            self.shell.screens.push(Confirm(self.shell, title, message, _("Reset"), self._reset))
        else:
            self._listening = LISTEN_TIME

    def _reset(self) -> None:
        self._bindings.reset()
        self.shell.settings.save()

    def _stop_listening(self) -> None:
        self._listening, self._news = 0, ""
        self.shell.audio.play("ui/back")

    def _heard(self, press: Press) -> None:
        slot = self._slot(self._row, self._group)
        if press.repeat or slot is None:
            return
        other_device = press.pad != (self._group is Group.PAD)
        if Action.PAUSE in press.actions or (other_device and Action.BACK in press.actions):
            self._stop_listening()
        elif other_device or press.name.startswith("stick"):
            return
        elif not can_bind(self._group, press.place):
            cap = self.shell.prompts.named(press.name, press.pad)
            self._news = _("{key} has a job of its own. Try another.").format(key=cap)
            self.shell.audio.play("ui/error")
        else:
            self._bind(slot, press.place)

    def _bind(self, slot: Slot, name: str) -> None:
        self._listening, self._news = 0, ""
        self._swapped = self._bindings.bind(slot, name)
        self.shell.settings.save()
        if self._swapped:
            self._news = _("{key} was taken, so {who}'s {control} is now {other}.").format(
                key=self._cap(slot),
                who=_(_GROUPS[self._swapped[0]]),
                control=_(_CONTROLS[self._swapped[1]]),
                other=self._cap(self._swapped),
            )
        self.shell.devices.release_all()  # Or a new direction would go on to move the focus.
        self.shell.audio.play("ui/confirm")

    def _cap(self, slot: Slot) -> str:
        return self.shell.prompts.bound(self._bindings[slot], slot[0] is Group.PAD)

    def draw(self, canvas: Canvas) -> None:
        pads = self.shell.devices.ports.pads
        connected = _("Gamepads connected: {count}").format(count=len(pads))
        widgets.page(canvas, _("Controls"), connected if pads else _("No gamepad is connected"))
        widgets.panel(canvas, widgets.BODY)
        top = _TABLE.top - _HEAD_HEIGHT
        for row, label in enumerate((*_CONTROLS.values(), N_("Pause"))):
            line = Rect(_TABLE.left, top - (row + 1) * _ROW_HEIGHT, _TABLE.width, _ROW_HEIGHT)
            if row % 2 == 0:
                widgets.plate(canvas, line, palette.NIGHT)
            name = Rect(line.left + 16, line.bottom, _LABEL_WIDTH - 16, line.height)
            canvas.text(_(label), name, palette.MIST)
        for column, group in enumerate(_GROUPS):
            left = _TABLE.left + _LABEL_WIDTH + column * _COLUMN_WIDTH
            self._draw_column(canvas, group, Rect(left, top, _COLUMN_WIDTH, _HEAD_HEIGHT))

        reset = Rect(_TABLE.right - _COLUMN_WIDTH + 20, _TABLE.bottom + 6, _COLUMN_WIDTH - 40, 44)
        widgets.button(canvas, reset, _("Reset all"), focused=self._row == _RESET_ROW)
        self._hotspot(canvas, reset, _RESET_ROW, self._group)
        words = Rect(_TABLE.left + 16, _TABLE.bottom, reset.left - _TABLE.left - 32, 56)
        canvas.text(
            self._news or self._advice(), words, palette.CORAL if self._news else palette.ASH
        )
        if self._listening:
            canvas.hotspot(SCREEN, self._stop_listening)

    def _advice(self) -> str:
        if self._group is Group.PAD:
            return _("All gamepads share these buttons. The left stick always moves, too.")
        return _("Playing alone, you can use either player's keys.")

    def _draw_column(self, canvas: Canvas, group: Group, head: Rect) -> None:
        pad, (middle, _y) = group is Group.PAD, head.centre
        picture = "gamepad" if pad else f"keys_{group}"
        canvas.picture(f"pages/{picture}", (middle, head.top - 26), 2)
        name = Rect(head.left, head.bottom + 2, head.width, 28)
        canvas.text(_(_GROUPS[group]), name, palette.GOLD, align="centre")
        fixed = iter(("start",) if pad else ("f3", "escape"))
        for row in range(_RESET_ROW + 1):
            bottom = head.bottom - (row + 1) * _ROW_HEIGHT
            cell = Rect(head.left, bottom, head.width, _ROW_HEIGHT).inset(20, 2)
            if slot := self._slot(row, group):
                self._draw_cell(canvas, slot, cell, (row, group) == (self._row, self._group))
                self._hotspot(canvas, cell, row, group)
            else:
                cap = self.shell.prompts.named(next(fixed), pad)
                canvas.text(cap, cell, palette.ASH, align="centre")

    def _draw_cell(self, canvas: Canvas, slot: Slot, cell: Rect, focused: bool) -> None:
        fill: tuple[Colour, Colour] | None = None
        if focused:
            fill = (palette.MINT, palette.ICE) if self._listening else (palette.GOLD, palette.CREAM)
        elif slot == self._swapped:
            fill = (palette.CRIMSON, palette.RED)
        if fill:
            widgets.panel(canvas, cell, *fill)
        if focused and self._listening:
            ask = _("Press a button") if slot[0] is Group.PAD else _("Press a key")
            ask += f"  {ceil(self._listening)}"
            canvas.text(ask, cell, palette.INK, align="centre", shadow=False)
        else:
            caps, (x, y) = [self._cap(slot)], cell.centre
            widgets.key_caps(canvas, caps, (x - widgets.key_caps_width(caps) // 2 + 2, y))

    def _hotspot(self, canvas: Canvas, box: Rect, row: int, group: Group) -> None:
        if not self._listening:
            canvas.hotspot(box, partial(self._click, row, group), partial(self._focus, row, group))
