"""How to play: pages of cards, each with a picture, a name and a line or two."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from resources import palette
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu_screens import PagesScreen
from shared.ui.shell import Shell
from shared.world import TICK_RATE

_INTRO, _NAME, _GAP = 104, 32, 12  # px
_TALLEST_WINDOW = 180  # px


class Card(NamedTuple):
    name: str
    words: str
    draw: Callable[[Canvas, Rect, int], None]
    """Draws its picture in a window, as it is so many ticks after the screen opened."""
    width: int = 200
    """Of that window, in px."""


class Page(NamedTuple):
    tab: str
    goal: str
    """It heads the page, with the rules under it. Leave both empty for cards alone."""
    rules: str
    cards: Sequence[Card]
    """Cards that do not fit go on further sheets, under the same tab."""


class HelpScreen(PagesScreen):
    open_to_phones = True
    animated = True

    def __init__(
        self, shell: Shell, pages: Sequence[Page], controls: Sequence[widgets.Control] = ()
    ) -> None:
        """`controls` are groups of `commands.CONTROLS`, which stand beside a page's goal."""
        # Larger text gets its room from having fewer cards on a sheet.
        self._large = shell.settings.large_text
        self._across = 2 if self._large else 3
        sheets = [
            (page.tab, partial(self._draw, sheet)) for page in pages for sheet in self._sheets(page)
        ]
        super().__init__(shell, _("How to play"), sheets)
        self._controls, self._seconds = controls, 0.6

    def _sheets(self, page: Page) -> list[Page]:
        cards = page.cards
        if self._large and page.goal:  # The goal takes a row of the first sheet.
            rest = Page(page.tab, "", "", cards[self._across :])
            return [page._replace(cards=cards[: self._across]), *self._sheets(rest)]
        if not cards:
            return []
        most = self._across * (2 if page.goal else self._across)
        each = -(-len(cards) // -(-len(cards) // most))
        return [page._replace(cards=cards[n : n + each]) for n in range(0, len(cards), each)]

    def on_update(self, seconds: float) -> None:
        self._seconds += seconds

    def _draw(self, page: Page, canvas: Canvas, box: Rect) -> None:
        count = len(page.cards)
        if page.goal and self._large:
            self._draw_intro(page, canvas, box, box.height / 2)
            cells = _cells(2 * count, count, box)[count:]
        else:
            if page.goal:
                self._draw_intro(page, canvas, box, _INTRO)
                box = Rect(box.left, box.bottom, box.width, box.height - _INTRO)
            cells = _cells(count, min(self._across, -(-count // 2)), box)
        places = [_lay_out(card, cell) for card, cell in zip(page.cards, cells, strict=True)]
        for card, cell, (window, name, words) in zip(page.cards, cells, places, strict=True):
            widgets.plate(canvas, cell, palette.NIGHT)
            with canvas.as_one_picture(window):
                card.draw(canvas, window, int(self._seconds * TICK_RATE))
            canvas.text(card.name, name, palette.GOLD, canvas.body_size([(card.name, name)]))
            widgets.note(canvas, card.words, words)

    def _draw_intro(self, page: Page, canvas: Canvas, box: Rect, height: float) -> None:
        keys = self.shell.prompts.controls(self._controls)
        width = max((typeset.width(s) + 12 + widgets.key_caps_width(c) for c, s in keys), default=0)
        widgets.controls(canvas, keys, Rect(box.right - width, box.top - 68, width, 76))
        intro = Rect(box.left, box.top - height, box.width - width - 16, height)
        size = 3 if self._large else 2
        canvas.text(page.goal, intro, palette.GOLD, size, valign="top")
        taken = typeset.height(len(typeset.wrap(page.goal, intro.width, size)), size) + 7 * size
        widgets.note(
            canvas, page.rules, Rect(intro.left, intro.bottom, intro.width, height - taken)
        )


def _cells(count: int, across: int, area: Rect) -> list[Rect]:
    rows = max(2, -(-count // across))
    width, height = (area.width + _GAP) // across, (area.height + _GAP) // rows
    return [
        Rect(area.left + x * width, area.top - (y + 1) * height + _GAP, width - _GAP, height - _GAP)
        for y, x in (divmod(index, across) for index in range(count))
    ]


def _lay_out(card: Card, cell: Rect) -> tuple[Rect, Rect, Rect]:
    """Returns the boxes of a card's picture, name and words."""
    height = min(_TALLEST_WINDOW, cell.height - 16)
    window = Rect(cell.left + 8, cell.centre[1] - height / 2, card.width, height)
    left, width = window.right + _GAP, cell.width - card.width - 26
    name = Rect(left, window.top - _NAME + 2, width, _NAME)
    return window, name, Rect(left, cell.bottom, width, name.bottom - cell.bottom - 4)
