"""Asks for a line of text: typed in any script, or picked from keys on the screen."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from resources import palette
from shared.desktop.actions import Action, Press
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.text.names import MAX_NAME_LENGTH, breaks, cut, typeable
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from shared.ui.stack import Entry

# Each set of letters, under the name of the key that leads to it.
_ALPHABETS = {
    "ABC": ("ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ-.!?", "1234567890"),
    "abc": ("abcdefghij", "klmnopqrst", "uvwxyz-.!?", "1234567890"),
    "àé★": ("àáâãäåæçèé", "êëìíîïłñòó", "ôõöøšßùúûü", "&'+#@()_♥★"),
}
_DIGITS = ("12345", "67890")
_PANEL_WIDTH = 720  # px
_MARGIN = 30
_KEY_PITCH = 56
_FIELD_HEIGHT = 64


@dataclass(frozen=True)
class _Key:
    label: str
    do: Callable[[], object]
    span: int = 1


class TextEntryScreen(Screen):
    """Leaves the stack, then calls `on_done`. Going back calls nothing."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        on_done: Callable[[str], object],
        max_length: int = MAX_NAME_LENGTH,
        digits_only: bool = False,
    ) -> None:
        super().__init__(shell)
        self.music = shell.tune
        self._title, self._on_done = title, on_done
        self._max_length, self._digits_only = max_length, digits_only
        self.text = cut(typeable(text), max_length)
        self._caret = len(self.text)
        self._selected = bool(self.text)  # The first letter replaces the old text.
        self._alphabet = 0
        self._row = self._column = 0
        self._pressed_anything = self._pointed = False

    def on_show_view(self) -> None:
        self.shell.window.support.take_text(not self._digits_only)

    def on_hide_view(self) -> None:
        self.shell.window.support.take_text(False)

    def entry(self) -> Entry:
        return Entry(self._title, self.text, self._max_length, self._digits_only, self._submit)

    def _submit(self, text: str) -> None:
        self.text, self._caret = "", 0
        self._insert(text)
        self._finish()

    def hints(self) -> list[Hint]:
        cancel = Hint(_("Cancel"), self.back, Action.BACK)
        if not self.shell.devices.using_pad:
            return [
                Hint(_("Done"), self._finish, key="enter"),
                Hint(_("Done"), self._finish, key="num_enter", hidden=True),
                Hint(_("Erase"), self._erase, key="backspace", repeats=True),
                Hint(_("Paste"), self._paste, key="ctrl+v"),
                cancel,
            ]
        shift = Hint(_("More letters"), self._shift, button="y")
        return [
            Hint(_("Type"), self._key_at(self._row, self._column).do, Action.CONFIRM),
            Hint(_("Erase"), self._erase, button="x"),
            *([] if self._digits_only else [shift]),
            Hint(_("Done"), self._finish, Action.PAUSE),
            cancel,
        ]

    def press(self, press: Press) -> bool:
        self._pressed_anything |= not press.repeat
        across, down = press.across, press.down
        before, after = self._beside_caret()
        carets = {"left": before, "right": after, "home": 0, "end": len(self.text)}
        if press.pad and (across or down):
            self._move(across, down)
        elif not press.pad and press.name in carets:
            self._caret, self._selected = carets[press.name], False
        elif not press.pad and press.name == "delete":
            self._erase(ahead=True)
        else:
            super().press(press)
        return True  # A letter is never a shortcut here.

    def typed(self, text: str) -> None:
        # The key that opened this screen sends its letter just afterwards.
        if self._pressed_anything or not self.shell.devices.is_typing(text):
            self._insert(text.strip("\r\n\t"))

    def draw(self, canvas: Canvas) -> None:
        rows = self._keys()
        height = 84 + _FIELD_HEIGHT + 40 + _KEY_PITCH * len(rows) + _MARGIN
        box = Rect.around(SCREEN.width / 2, (SCREEN.height + 40) / 2, _PANEL_WIDTH, height)
        widgets.backdrop(canvas)
        widgets.panel(canvas, box)
        left, width = box.left + _MARGIN, box.width - 2 * _MARGIN
        size = 4 if typeset.width(self._title, 4) <= width else 3
        heading = Rect(left, box.top - 76, width, 64)
        canvas.text(self._title, heading, palette.GOLD, size, align="centre")
        field = Rect(left + 3, box.top - 84 - _FIELD_HEIGHT, width - 6, _FIELD_HEIGHT)
        self._draw_field(canvas, field)
        below = Rect(field.left, field.bottom - 32, field.width, 28)
        full = len(self.text) >= self._max_length
        count = f"{len(self.text)}/{self._max_length}"
        canvas.text(count, below, palette.CORAL if full else palette.ASH, align="right")
        if not self.shell.devices.using_pad:
            canvas.text(_("Type, or click the keys."), below, palette.ASH)

        pitch = width / len(self._letters()[0])
        for row, keys in enumerate(rows):
            column, bottom = 0, field.bottom - 40 - (row + 1) * _KEY_PITCH
            for key in keys:
                place = Rect(left + column * pitch, bottom, key.span * pitch, _KEY_PITCH).inset(3)
                focused = row == self._row and column <= self._column < column + key.span
                self._draw_key(canvas, key, place, focused)
                canvas.hotspot(place, key.do, partial(self._hover, row, column))
                column += key.span

    def _draw_key(self, canvas: Canvas, key: _Key, box: Rect, focused: bool) -> None:
        # At a keyboard, Enter means Done wherever the mouse has been.
        lit = focused if self.shell.devices.using_pad else key.do == self._finish
        if lit:
            widgets.panel(canvas, box, palette.GOLD, palette.CREAM)
        elif focused and self._pointed:
            widgets.panel(canvas, box, palette.STONE, palette.ASH)
        elif key.span > 1:
            widgets.panel(canvas, box, palette.NAVY, palette.BLUE)
        else:
            widgets.panel(canvas, box, palette.SLATE, palette.STONE)
        colour, size = palette.INK if lit else palette.WHITE, 2 if key.span > 1 else 3
        canvas.text(key.label, box.moved(0, 1), colour, size, align="centre", shadow=not lit)

    def _draw_field(self, canvas: Canvas, box: Rect) -> None:
        widgets.plate(canvas, box, palette.INK)
        widgets.frame(canvas, box, palette.STONE)
        room = box.inset(16, 0)
        size = next((size for size in (4, 3) if typeset.width(self.text, size) < room.width), 2)
        before, after = self.text[: self._caret], self.text[self._caret :]
        while typeset.width(before, size) > room.width - 40:
            before = before[breaks(before)[1] :]
        reach = typeset.width(before, size)
        if self._selected:
            canvas.rect(Rect(room.left - 4, box.bottom + 10, reach + 8, 44), palette.BLUE)
        else:
            canvas.rect(Rect(room.left + reach + 1, box.bottom + 12, 3, 40), palette.GOLD)
        canvas.text(before + after, room, palette.WHITE, size, shorten=True)

    def _letters(self) -> tuple[str, ...]:
        return _DIGITS if self._digits_only else list(_ALPHABETS.values())[self._alphabet]

    def _keys(self) -> list[list[_Key]]:
        rows = [
            [_Key(letter, partial(self._insert, letter)) for letter in letters]
            for letters in self._letters()
        ]
        commands = [_Key(_("Erase"), self._erase, 2), _Key(_("Done"), self._finish, 3)]
        if not self._digits_only:
            shift = _Key(list(_ALPHABETS)[(self._alphabet + 1) % len(_ALPHABETS)], self._shift, 2)
            commands[:0] = [shift, _Key(_("Space"), partial(self._insert, " "), 3)]
        return [*rows, commands]

    def _by_column(self, row: int) -> list[_Key]:
        return [key for key in self._keys()[row] for _column in range(key.span)]

    def _key_at(self, row: int, column: int) -> _Key:
        return self._by_column(row)[column]

    def _move(self, across: int, down: int) -> None:
        row = (self._row + down) % len(self._keys())
        keys, column = self._by_column(row), self._column
        while across and keys[column] is keys[self._column]:
            column = (column + across) % len(keys)
        self._row, self._column = row, column
        self.shell.audio.play("ui/move")

    def _hover(self, row: int, column: int) -> None:
        self._row, self._column, self._pointed = row, column, True

    def _shift(self) -> None:
        self._alphabet = (self._alphabet + 1) % len(_ALPHABETS)
        self.shell.audio.play("ui/tick")

    def _insert(self, text: str) -> None:
        if not text:
            return
        text = typeable(text)
        if self._digits_only:  # An input method may send full-width digits.
            text = "".join(str(unicodedata.decimal(digit)) for digit in text if digit.isdecimal())
        if text:
            self._drop_selection()
        before, after = self.text[: self._caret], self.text[self._caret :]
        joined = cut(before + text, self._max_length - len(after))
        # An emoji may come in pieces. If the last has no room, the earlier ones go too.
        self.text, self._caret = joined + after, len(joined)
        self.shell.audio.play("ui/tick" if len(joined) > len(before) else "ui/error")

    def _erase(self, ahead: bool = False) -> None:
        self._drop_selection()
        before, after = self._beside_caret()
        start, end = (self._caret, after) if ahead else (before, self._caret)
        self.text, self._caret = self.text[:start] + self.text[end:], start
        self.shell.audio.play("ui/tick")

    def _beside_caret(self) -> tuple[int, int]:
        """The places one whole grapheme before the caret and after it."""
        places = breaks(self.text)
        before = max((place for place in places if place < self._caret), default=0)
        return before, min((place for place in places if place > self._caret), default=places[-1])

    def _drop_selection(self) -> None:
        if self._selected:
            self.text, self._caret, self._selected = "", 0, False

    def _paste(self) -> None:
        self._insert(self.shell.window.get_clipboard_text().strip())

    def _finish(self) -> None:
        self.shell.audio.play("ui/confirm")
        self.shell.screens.pop()
        self._on_done(self.text.strip())
