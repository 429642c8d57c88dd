"""A column of rows that keyboard, pad and mouse all work."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from resources import palette
from shared.desktop.actions import LEFT_RIGHT, UP_DOWN, Action, Pointer, Press
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint
from shared.ui.shell import Shell

T = TypeVar("T")
ROW_HEIGHT = 44  # px
_ARROW = 30  # px wide, for the mouse

_NEAR = 12  # rows on either side of the focus: as many as a page shows


@dataclass(frozen=True)
class Row:
    label: str
    do: Callable[[], object] | None = None
    value: str = ""
    change: Callable[[int], object] | None = None
    """Left and right call it with -1 and 1; so does confirm, with 1, if there is no `do`."""
    note: str = ""
    """What the row means, for screens that have room to say."""
    meter: tuple[int, int] | None = None
    """A level, and the highest. A click on the meter calls `change` with the steps to there."""
    enabled: bool = True
    for_phones: bool = True
    """False if it changes more than the game, on a screen that phones may steer."""


def choice_row(
    label: str, names: Mapping[T, str], current: T, choose: Callable[[T], object], note: str = ""
) -> Row:
    values = list(names)
    index = values.index(current) if current in values else 0

    def change(step: int) -> None:
        choose(values[(index + step) % len(values)])

    return Row(label, value=names[values[index]], change=change, note=note)


def switch_row(label: str, on: bool, choose: Callable[[bool], object], note: str = "") -> Row:
    return choice_row(label, {False: _("Off"), True: _("On")}, on, choose, note)


class Cursor:
    """The focus in a list, which up, down and the wheel move."""

    def __init__(self, shell: Shell, rows: Callable[[], Sized]) -> None:
        self._shell, self._all = shell, rows
        self.index = self._first = 0

    def press(self, press: Press) -> bool:
        if step := press.down:
            self.focus((self.index + step) % max(1, len(self._all())))
        return bool(step)

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "scroll" and pointer.scroll:
            self.focus(max(0, min(len(self._all()) - 1, self.index - round(pointer.scroll))))

    def focus(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self._shell.audio.play("ui/move")

    def first_shown(self, count: int, room: int) -> int:
        """Scrolls a list of `count` rows as little as keeps the focus among the `room` on show."""
        self.index = max(0, min(self.index, count - 1))
        self._first = max(self.index - room + 1, min(self._first, self.index, count - room), 0)
        return self._first


class Menu(Cursor):
    """`rows` is asked afresh each time, so labels follow the language and values need no sync."""

    def __init__(self, shell: Shell, rows: Callable[[], list[Row]]) -> None:
        super().__init__(shell, rows)
        self.rows = rows
        self.follows_mouse = True
        """Off where buttons act on the focused row: the mouse crosses other rows to reach them."""

    @property
    def focused(self) -> Row | None:
        rows = self.rows()
        return rows[min(self.index, len(rows) - 1)] if rows else None

    def hints(self) -> list[Hint]:
        row = self.focused
        hints = [Hint(_("Choose"), ways=UP_DOWN)] if len(self.rows()) > 1 else []
        if row and row.change:
            hints.append(Hint(_("Change"), ways=LEFT_RIGHT))
        if row and row.do:
            hints.append(Hint(_("Select"), self._confirm, Action.CONFIRM))
        return hints

    def press(self, press: Press) -> bool:
        rows, actions = self.rows(), press.actions
        if not rows:
            return False
        self.index = min(self.index, len(rows) - 1)
        if step := press.across:
            self._change(self.index, step)
        elif Action.CONFIRM in actions and not press.repeat:
            self._confirm()
        else:
            return super().press(press)
        return True

    def draw(self, canvas: Canvas, box: Rect, *, centred: bool = False) -> None:
        """Draws from the top of the box down, scrolling if the rows do not all fit."""
        rows, room = self.rows(), int(box.height // ROW_HEIGHT)
        first = self.first_shown(len(rows), room)
        width = box.width - 14 * (len(rows) > room)
        for line, row in enumerate(rows[first : first + room]):
            place = Rect(box.left, box.top - (line + 1) * ROW_HEIGHT, width, ROW_HEIGHT)
            self._draw_row(canvas, first + line, row, place, centred)
        track = Rect(box.right - 8, box.bottom, 8, box.height)
        widgets.scroll_bar(canvas, track, first, room, len(rows))

    def _draw_row(self, canvas: Canvas, index: int, row: Row, box: Rect, centred: bool) -> None:
        focused, focus = index == self.index, partial(self.focus, index)
        label, value = (palette.WHITE, palette.GOLD) if row.enabled else (palette.STONE,) * 2
        if focused:
            fill = (palette.GOLD, palette.CREAM) if row.enabled else (palette.ASH, palette.MIST)
            widgets.panel(canvas, box.moved(0, -1), *fill)
            with canvas.unmarked():
                canvas.picture("ui/pointer", (box.left + 18, box.centre[1]), 2)
            label = value = palette.INK
        if self.follows_mouse or focused:
            canvas.hotspot(box, partial(self._click, index), focus)
        else:
            canvas.hotspot(box, focus)
        inside = Rect(box.left + 36, box.bottom, box.width - 48, box.height)
        span, arrows = 0.0, 2 * _ARROW * bool(row.change)
        value_width = 168 if row.meter else max(typeset.width(row.value, 3) + 8 + arrows, 160)
        beside = value_width + 16 if row.value or row.meter else 8
        size = canvas.body_size([(row.label, Rect(0, 0, inside.width - beside, ROW_HEIGHT - 8))])
        if row.value or row.meter is not None:
            spare = inside.width - typeset.width(row.label, size) - 16
            span = min(max(typeset.width(row.value, size) + 8 + arrows, 220), max(spare, 160))
            shown = Rect(inside.right - span, box.bottom, span, box.height)
            if row.change:
                ink = palette.INK if focused else palette.STONE
                widgets.arrows(canvas, shown, _ARROW, ink, partial(self._change, index), focus)
                shown = shown.inset(_ARROW, 0)
            if row.meter is not None:
                self._draw_meter(canvas, index, shown, *row.meter)
            else:
                canvas.text(
                    row.value,
                    shown,
                    value,
                    size,
                    align="centre" if row.change else "right",
                    shorten=not row.change,
                    shadow=not focused,
                )
        if centred and not span:
            canvas.text(
                row.label, box.inset(28, 2), label, size, align="centre", shadow=not focused
            )
        else:
            room = Rect(inside.left, box.bottom + 4, inside.width - span, box.height - 8)
            canvas.text(row.label, room, label, size, shadow=not focused)

    def _draw_meter(self, canvas: Canvas, index: int, box: Rect, level: int, most: int) -> None:
        widgets.meter(canvas, box.inset(4, 14), level / most, palette.MINT)
        width = box.width / (most + 1)
        for wanted in range(most + 1):
            part = Rect(box.left + wanted * width, box.bottom, width, box.height)
            change = partial(self._change, index, wanted - level)
            canvas.hotspot(part, change, partial(self.focus, index))

    def _click(self, index: int) -> None:
        self.index = index
        self._confirm()

    def _change(self, index: int, step: int) -> None:
        row = self.rows()[index]
        if row.change and row.enabled:
            row.change(step)
            self._shell.audio.play("ui/tick")

    def _confirm(self) -> None:
        row = self.focused
        if not (row and row.enabled):
            self._shell.audio.play("ui/error")
        elif not row.for_phones and self._shell.devices.phone_pressing:
            self._shell.refuse_phone()
        elif row.do:
            self._shell.audio.play("ui/confirm")
            row.do()
        else:
            self._change(self.index, 1)


_UNMADE = Row("")


class LongList:
    """Rows for a menu of thousands, each made only when it comes near the screen."""

    def __init__(self, length: int, make: Callable[[int], Row]) -> None:
        self._rows, self._make = [_UNMADE] * length, make

    def around(self, focus: int) -> list[Row]:
        """Returns every row, but builds only those near enough to `focus` to be on screen."""
        focus = min(focus, len(self._rows) - 1)
        for index in range(max(0, focus - _NEAR), min(len(self._rows), focus + _NEAR + 1)):
            if self._rows[index] is _UNMADE:
                self._rows[index] = self._make(index)
        return self._rows
