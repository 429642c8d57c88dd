"""One page for a game's medals, what they have unlocked, and its lifetime figures."""

from functools import partial
from typing import NamedTuple

from resources import palette, sheets
from shared.app.game.results import RUNS, TICKS, WINS, lifetime
from shared.app.game_ui import GameUI, Honour
from shared.app.history.page import HistoryPage
from shared.app.mode_ui import Navigator
from shared.app.words import clock_time
from shared.desktop.actions import ARROWS, Action, Pointer, Press
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.storage.profile import Profile
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint
from shared.ui.shell import Shell

_GRID = Rect(40, 172, 820, 452)
_DETAIL = Rect(40, 60, 820, 104)
_FIGURES = Rect(868, 60, 372, 564)
_CELL = 76  # px
_COLUMNS = 10
_HEADING = 36  # px
_NOT_WON = (100, 96, 130, 255)


class _Line(NamedTuple):
    heading: str
    """The group's heading, on its first line only."""
    tally: str
    items: list[Honour]

    @property
    def height(self) -> int:
        return _CELL + _HEADING * bool(self.heading)


class MedalsScreen(HistoryPage):
    tab = 2

    def __init__(self, shell: Shell, profile: Profile, navigator: Navigator) -> None:
        super().__init__(shell, profile, navigator)
        self._show(0)

    def hints(self) -> list[Hint]:
        other = Hint(_("Other game"), lambda: self._turn_to(self._index + 1), Action.CONFIRM)
        return [Hint(_("Choose"), ways=ARROWS), other, *super().hints()]

    def press(self, press: Press) -> bool:
        across, down = press.across, press.down
        if not (self._lines and (across or down)):
            return super().press(press)
        row = (self._row + down) % len(self._lines)
        self._focus(row, (self._column + across) % len(self._lines[self._row].items))
        return True

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "scroll" and self._lines:
            row = min(max(0, self._row - round(pointer.scroll)), len(self._lines) - 1)
            self._focus(row, self._column)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for box in (_GRID, _DETAIL, _FIGURES):
            widgets.panel(canvas, box)
        if self._lines:
            self._draw_grid(canvas, _GRID.inset(20, 10))
            self._draw_detail(canvas, self._lines[self._row].items[self._column])
        self._draw_figures(canvas, self._games[self._index], _FIGURES.inset(20))

    def _show(self, index: int) -> None:
        self._index, self._row, self._column, self._first = index % len(self._games), 0, 0, 0
        self._lines = [
            _Line(
                "" if start else heading,
                f"{sum(item.won for item in items)} / {len(items)}",
                list(items[start : start + _COLUMNS]),
            )
            for heading, items in self._games[self._index].honours()
            for start in range(0, len(items), _COLUMNS)
        ]

    def _turn_to(self, index: int) -> None:
        self.shell.audio.play("ui/move")
        self._show(index)

    def _focus(self, row: int, column: int) -> None:
        column = min(column, len(self._lines[row].items) - 1)
        if (row, column) != (self._row, self._column):
            self._row, self._column = row, column
            self.shell.audio.play("ui/move")

    def _draw_grid(self, canvas: Canvas, box: Rect) -> None:
        self._first = min(self._first, self._row)
        while sum(line.height for line in self._lines[self._first : self._row + 1]) > box.height:
            self._first += 1
        top, last = box.top, self._first
        for row, line in enumerate(self._lines[self._first :], self._first):
            if top - line.height < box.bottom:
                break
            if line.heading:
                head = Rect(box.left + 4, top - _HEADING, _COLUMNS * _CELL - 8, _HEADING)
                canvas.text(line.heading, head, palette.GOLD)
                canvas.text(line.tally, head, palette.ASH, align="right")
            top, last = top - line.height, row
            for column, item in enumerate(line.items):
                cell = Rect(box.left + column * _CELL, top, _CELL, _CELL).inset(3)
                self._draw_item(canvas, item, cell, (row, column) == (self._row, self._column))
                focus = partial(self._focus, row, column)
                canvas.hotspot(cell, focus, focus)
        track = Rect(box.right - 4, box.bottom, 8, box.height)
        widgets.scroll_bar(canvas, track, self._first, last + 1 - self._first, len(self._lines))

    def _draw_item(self, canvas: Canvas, item: Honour, cell: Rect, focused: bool) -> None:
        widgets.plate(canvas, cell, palette.NAVY if item.won else palette.NIGHT)
        scale = min(4, 64 // max(sheets.picture(item.picture).size))
        if item.won:
            canvas.picture(item.picture, cell.centre, scale)
            canvas.label("✓", (cell.right - 9, cell.bottom + 11), palette.MINT)
        else:
            canvas.picture(item.picture, cell.centre, scale, tint=_NOT_WON)
        if focused:
            widgets.frame(canvas, cell.inset(-3), palette.GOLD, 4)

    def _draw_detail(self, canvas: Canvas, item: Honour) -> None:
        box = _DETAIL.inset(20, 10)
        head = Rect(box.left, box.top - 34, box.width, 34)
        status = (_("Earned"), palette.MINT) if item.won else (_("Not yet"), palette.ASH)
        canvas.text(
            item.name, Rect(head.left, head.bottom, head.width - 120, 34), size=3, shorten=True
        )
        canvas.text(status[0], head, status[1], align="right")
        widgets.note(canvas, item.how, Rect(box.left, box.bottom, box.width, box.height - 36))

    def _draw_figures(self, canvas: Canvas, game: GameUI, box: Rect) -> None:
        count = partial(lifetime, game.profile.records, game.mode.id)
        figures = [
            (_("Time played"), clock_time(count(TICKS))),
            (_("Runs"), f"{count(RUNS):,}"),
            (_("Wins"), f"{count(WINS):,}"),
            *((_(label), f"{count(event):,}") for event, label in game.counted.items()),
        ]
        heading = Rect(box.left - 8, box.top - 36, box.width + 16, 42)
        widgets.button(canvas, heading, f"◀ {_(game.mode.title)} ▶")
        canvas.hotspot(heading, partial(self._turn_to, self._index + 1))
        pitch = min(46, (box.height - 44) // len(figures))
        for place, (label, value) in enumerate(figures, 1):
            line = Rect(box.left, box.top - 44 - place * pitch, box.width, pitch)
            if place % 2:
                widgets.plate(canvas, line.inset(-8, 0), palette.NIGHT)
            canvas.text(label, Rect(line.left, line.bottom, line.width - 90, pitch), palette.MIST)
            canvas.text(value, line, align="right")
