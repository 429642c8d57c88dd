"""The source of the functions that a scene runs, read from the code itself."""

from __future__ import annotations

import inspect
import keyword
import textwrap
import tokenize
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from demos import mistakes
from demos.scene import Source
from resources import palette
from resources.palette import Colour
from shared.desktop.actions import LEFT_RIGHT, UP_DOWN, Pointer, Press
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

PANEL = Rect(14, 46, 1252, 622)
CODE = Rect(34, 62, 1212, 480)
_LINE = 24  # px
_INDENT = 8  # px for each leading space
_SHOWN = int(CODE.height // _LINE)
_SPARED = 7  # lines that a page of short functions gives up, to uncover the live numbers

Span = tuple[str, Colour]


def source_text(function: Source) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function))
    except (OSError, TypeError):  # a built-in, or its file has gone
        return "# " + _("There is no source to show.")


def _name(function: Source) -> str:
    return getattr(function, "__qualname__", type(function).__name__)


def _colour(token: tokenize.TokenInfo) -> Colour:
    if token.type == tokenize.NAME:
        return palette.SKY if keyword.iskeyword(token.string) else palette.WHITE
    colours = {tokenize.NUMBER: palette.SAND, tokenize.OP: palette.GOLD}
    return palette.ASH if token.type == tokenize.COMMENT else colours.get(token.type, palette.MINT)


@cache
def coloured_lines(function: Source) -> list[list[Span]]:
    lines = source_text(function).splitlines()
    spans: list[list[Span]] = [[] for _line in lines]
    tokens = []
    with suppress(tokenize.TokenError, SyntaxError):  # A lambda's line may be half a statement.
        for token in tokenize.generate_tokens(iter(f"{line}\n" for line in lines).__next__):
            tokens.append(token)
    for token in tokens:
        if token.string.strip():
            (first, _start), (last, end) = token.start, token.end
            for row in range(first - 1, last):
                done = sum(len(text) for text, _ink in spans[row])
                text = lines[row][done : end if row == last - 1 else None]
                spans[row].append((text, _colour(token)))
    return spans


class SourceScreen(Screen):
    overlay = True

    def __init__(
        self, shell: Shell, sources: Sequence[Source], first: Source | None = None
    ) -> None:
        super().__init__(shell)
        self._sources = sources
        self._show(sources.index(first) if first else 0)

    @property
    def lines(self) -> list[list[Span]]:
        return coloured_lines(self._sources[self.index])

    def hints(self) -> list[Hint]:
        hints = []
        if len(self._sources) > 1:
            hints.append(Hint(_("Function"), ways=LEFT_RIGHT))
        if len(self.lines) > _SHOWN:
            hints.append(Hint(_("Scroll"), ways=UP_DOWN))
        closers = (Hint("", self.back, key=key, button="y", hidden=True) for key in ("c", "f3"))
        return [*hints, *closers, *super().hints()]

    def press(self, press: Press) -> bool:
        if step := press.across:
            self._turn_to((self.index + step) % len(self._sources))
        elif step := press.down:
            self._scroll(3 * step)
        else:
            return super().press(press)
        return True

    def point(self, pointer: Pointer) -> None:
        self._scroll(-round(3 * pointer.scroll))

    def _show(self, index: int) -> None:
        """A function too long for the page opens past its list of parameters."""
        self.index, self.scrolled = index, 0
        lines = source_text(self._sources[index]).splitlines()
        self._scroll(next((n for n, line in enumerate(lines) if line.endswith(":")), 0))

    def _turn_to(self, index: int) -> None:
        self._show(index)
        self.shell.audio.play("ui/move")

    def _scroll(self, lines: int) -> None:
        self.scrolled = max(0, min(self.scrolled + lines, len(self.lines) - _SHOWN))

    def draw(self, canvas: Canvas) -> None:
        longest = max(len(coloured_lines(function)) for function in self._sources)
        spare = _LINE * _SPARED if longest <= _SHOWN - _SPARED else 0
        panel = Rect(PANEL.left, PANEL.bottom + spare, PANEL.width, PANEL.height - spare)
        widgets.panel(canvas, panel, palette.NIGHT)
        left = CODE.left
        for index, function in enumerate(self._sources):
            tab = Rect(left, PANEL.top - 58, typeset.width(_name(function)) + 24, 42)
            widgets.button(canvas, tab, _name(function), focused=index == self.index)
            canvas.hotspot(tab, partial(self._turn_to, index))
            left += tab.width + 6
        self._draw_origin(canvas, Rect(CODE.left, CODE.top + 18, CODE.width, 32))
        for row, spans in enumerate(self.lines[self.scrolled : self.scrolled + _SHOWN], 1):
            x = CODE.left
            for place, (text, colour) in enumerate(spans):
                if not place:
                    x += _INDENT * (len(text) - len(text.lstrip()))
                    text = text.lstrip()
                box = Rect(x, CODE.top - row * _LINE, max(0, PANEL.right - x), _LINE)
                canvas.text(text, box, colour, shadow=False)
                x += typeset.width(text) + 2
        if len(self.lines) > _SHOWN:
            share = CODE.height / len(self.lines)
            bottom = CODE.top - (self.scrolled + _SHOWN) * share
            canvas.rect(Rect(PANEL.right - 14, bottom, 6, _SHOWN * share), palette.ASH)

    def _draw_origin(self, canvas: Canvas, box: Rect) -> None:
        found = inspect.getmodule(self._sources[self.index])
        module, file = getattr(found, "__name__", ""), Path(getattr(found, "__file__", ""))
        canvas.text("/".join(file.parts[-1 - module.count(".") :]), box, palette.ASH)
        if module == mistakes.__name__:
            canvas.text(_("A wrong version. Do not copy it."), box, palette.PINK, align="right")
        elif module.startswith("shared."):
            canvas.text(_("From the library under both games"), box, palette.LIME, align="right")
        canvas.rect(Rect(box.left, box.bottom - 4, box.width, 2), palette.SLATE)
