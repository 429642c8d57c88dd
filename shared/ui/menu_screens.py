"""The common kinds of screen: a page with a menu, a dialog, and pages to leaf through."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from resources import palette
from shared.desktop.actions import LEFT_RIGHT, Action, Pointer, Press
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import ROW_HEIGHT, Menu, Row
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

_WIDEST_DIALOG, _TALLEST_DIALOG = 1100, 672  # px


class MenuScreen(Screen):
    """Rows on the left; on the right, what the focused one means."""

    joinable = True
    LIST = Rect(widgets.BODY.left, widgets.BODY.bottom, 620, widgets.BODY.height)
    ASIDE = Rect(LIST.right + 20, LIST.bottom, widgets.BODY.width - 640, LIST.height)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu(shell, self.rows)

    def title(self) -> str:
        raise NotImplementedError

    def subtitle(self) -> str:
        return ""

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        return [*self.menu.hints(), *super().hints()]

    def press(self, press: Press) -> bool:
        return self.menu.press(press) or super().press(press)

    def point(self, pointer: Pointer) -> None:
        self.menu.point(pointer)

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, self.title(), self.subtitle())
        widgets.panel(canvas, self.LIST)
        self.menu.draw(canvas, self.LIST.inset(16))
        widgets.panel(canvas, self.ASIDE)
        self.draw_aside(canvas, self.ASIDE.inset(20))

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        if row := self.menu.focused:
            widgets.note(canvas, row.note, widgets.heading(canvas, row.label, box))


class Dialog(MenuScreen):
    """A title, a message and a few rows, in a panel over the dimmed screen beneath."""

    overlay = True
    width = 520
    centre_x = SCREEN.width / 2
    title_colour = palette.GOLD
    picture_height = 0
    """Room to leave under the title for `draw_picture`."""

    def message(self) -> str:
        return ""

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        margin, message = min(24, self.width // 20), self.message()
        width = self.width
        if canvas.large_text and self.centre_x == SCREEN.width / 2:
            width = min(self.width * 4 // 3, _WIDEST_DIALOG)
        inner, rows = width - 2 * margin, ROW_HEIGHT * len(self.rows())
        height = 84 + self.picture_height + rows + 20
        body = canvas.body_size([(message, Rect(0, 0, inner, _TALLEST_DIALOG - height - 20))])
        words = typeset.height(len(typeset.wrap(message, inner, body)), body) + 20 if message else 0
        box = Rect.around(self.centre_x, (SCREEN.height + 40) / 2, width, height + words)
        widgets.panel(canvas, box)
        left, top = box.left + margin, box.top - 84
        size = 4 if typeset.width(self.title(), 4) <= inner else 3
        heading = Rect(left, top + 12, inner, 60)
        canvas.text(self.title(), heading, self.title_colour, size, align="centre")
        top -= self.picture_height
        self.draw_picture(canvas, Rect(left, top, inner, self.picture_height))
        if message:
            below = Rect(left, top - words, inner, words)
            canvas.text(message, below, palette.MIST, body, align="centre", valign="top")
        self.menu.draw(canvas, Rect(left, box.bottom + 20, inner, rows), centred=True)


class Message(Dialog):
    open_to_phones = True
    width = 760

    def __init__(self, shell: Shell, title: str, message: str) -> None:
        super().__init__(shell)
        self._title, self._message = title, message

    def title(self) -> str:
        return self._title

    def message(self) -> str:
        return self._message

    def rows(self) -> list[Row]:
        return [Row(_("OK"), self.shell.screens.pop)]


class Confirm(Message):
    """The safe answer has the focus, so that mashing a button loses nothing."""

    open_to_phones = False
    width = 600

    def __init__(
        self, shell: Shell, title: str, message: str, yes: str, do: Callable[[], object]
    ) -> None:
        super().__init__(shell, title, message)
        self._yes, self._do = yes, do

    def rows(self) -> list[Row]:
        return [Row(_("Cancel"), self.shell.screens.pop), Row(self._yes, self._agree)]

    def _agree(self) -> None:
        self.shell.screens.pop()
        self._do()


Page = tuple[str, Callable[[Canvas, Rect], None]]
"""A tab's name, and what draws its contents in a box."""


class PagesScreen(Screen):
    """Tabs along the top, as for how to play. Pages of one name share a tab."""

    joinable = True

    def __init__(self, shell: Shell, title: str, pages: Sequence[Page]) -> None:
        super().__init__(shell)
        self._title, self._pages = title, pages
        self.index = 0
        self.music = shell.tune

    def hints(self) -> list[Hint]:
        turn = Hint(_("Page"), ways=LEFT_RIGHT)
        return [turn] * (len(self._pages) > 1) + super().hints()

    def press(self, press: Press) -> bool:
        if step := press.across:
            self._turn_to((self.index + step) % len(self._pages))
        elif Action.CONFIRM in press.actions and not press.repeat:
            self._turn_to(self.index + 1)
        else:
            return super().press(press)
        return True

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, self._title)
        widgets.panel(canvas, widgets.BODY)
        names = [name for name, _draw in self._pages]
        here = names[self.index]
        tabs = {name: partial(self._turn_to, names.index(name)) for name in names}
        if len(tabs) > 1:
            widgets.header_buttons(canvas, tabs, here)
        if (sheets := names.count(here)) > 1:
            first, box = (
                names.index(here),
                Rect.around(widgets.BODY.centre[0], widgets.BODY.bottom + 13, 160, 22),
            )
            canvas.label(f"{self.index - first + 1} / {sheets} ▶", box.centre, palette.MIST)
            canvas.hotspot(box, partial(self._turn_to, first + (self.index - first + 1) % sheets))
        self._pages[self.index][1](canvas, widgets.BODY.inset(24))

    def _turn_to(self, index: int) -> None:
        if index == len(self._pages):
            self.back()
        else:
            self.index = index
            self.shell.audio.play("ui/move")
