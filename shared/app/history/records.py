"""The ten best runs of each way to play, set of rules and difficulty."""

from __future__ import annotations

from functools import partial

from resources import palette
from resources.palette import Colour
from shared.app.history.page import HistoryPage
from shared.app.mode_ui import Navigator
from shared.app.words import DIFFICULTY_NAMES
from shared.desktop.actions import LEFT_RIGHT, UP_DOWN, Action, Pointer, Press
from shared.draw import typeset
from shared.draw.canvas import Align, Canvas
from shared.rules.geometry import Rect
from shared.storage.profile import Profile
from shared.storage.records_file import TABLE_LENGTH, Record
from shared.storage.tables import Table, tables_of
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.menu import Cursor
from shared.ui.screen import Hint
from shared.ui.shell import Shell
from shared.world import Difficulty, Options

_MARKS = {
    "mark_slow": N_("Assisted"),
    "mark_pair": N_("Together"),
    "mark_bot": N_("With bots"),
}

_TABLE = widgets.BODY.inset(20, 16)
_TAB_HEIGHT = 42  # px
_HEAD_HEIGHT = 38
_ROW_HEIGHT = 45
# Each column's heading, left edge, width and alignment.
_COLUMNS: tuple[tuple[str, int, int, Align], ...] = (
    (N_("Name"), 100, 290, "left"),
    (N_("Score"), 400, 200, "right"),
    (N_("Seed"), 750, 150, "right"),
    (N_("Date"), 930, 170, "right"),
)
_MARKS_LEFT = 640


class RecordsScreen(HistoryPage):
    tab = 1

    def __init__(
        self,
        shell: Shell,
        profile: Profile,
        navigator: Navigator,
        mode_id: str | None = None,
        options: Options | None = None,
    ) -> None:
        super().__init__(shell, profile, navigator)
        profile.records.refresh()
        self._tables = [
            table for ui in self._games for table in tables_of(ui.mode, profile.records)
        ]
        wanted = Table.of(navigator.modes[mode_id], options) if mode_id and options else None
        # Whatever is left open is chosen so that there is something to see.
        self._shown, self._difficulty = max(
            self._pages(),
            key=lambda page: (
                mode_id in (None, page[0].mode.id),
                page[0] == wanted,
                not options or options.difficulty is page[1],
                bool(profile.records.top(page[0].id, page[1])),
                page[1] is Difficulty.NORMAL,
            ),
        )
        self._cursor = Cursor(shell, self._table)

    def hints(self) -> list[Hint]:
        hints = [
            Hint(_("Table"), ways=LEFT_RIGHT),
            Hint(_("Way to play"), partial(self._turn, 1), key="pagedown", button="y"),
            Hint("", partial(self._turn, -1), key="pageup", button="x", hidden=True),
        ]
        if self._table():
            hints.append(Hint(_("Choose"), ways=UP_DOWN))
            hints.append(Hint(_("Watch"), partial(self._watch, self._cursor.index), Action.CONFIRM))
        return hints + super().hints()

    def press(self, press: Press) -> bool:
        if step := press.across:
            pages = self._pages()
            self._show(*pages[(pages.index((self._shown, self._difficulty)) + step) % len(pages)])
            return True
        return self._cursor.press(press) or super().press(press)

    def point(self, pointer: Pointer) -> None:
        self._cursor.point(pointer)

    def _pages(self) -> list[tuple[Table, Difficulty]]:
        return [(table, level) for table in self._tables for level in Difficulty]

    def _table(self) -> list[Record]:
        return self._profile.records.top(self._shown.id, self._difficulty)

    def _show(self, table: Table, difficulty: Difficulty) -> None:
        self._shown, self._difficulty, self._cursor.index = table, difficulty, 0
        self.shell.audio.play("ui/move")

    def _turn(self, step: int) -> None:
        place = (self._tables.index(self._shown) + step) % len(self._tables)
        self._show(self._tables[place], self._difficulty)

    def _watch(self, row: int) -> None:
        self.shell.audio.play("ui/confirm")
        self._navigator.open_replay(self._profile.replays.find(self._table()[row].replay_id or ""))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        widgets.panel(canvas, widgets.BODY)
        for place, (level, name) in enumerate(DIFFICULTY_NAMES.items()):
            tab = Rect(_TABLE.left + place * 148, _TABLE.top - _TAB_HEIGHT, 140, _TAB_HEIGHT)
            widgets.button(canvas, tab, _(name), focused=level is self._difficulty)
            canvas.hotspot(tab, partial(self._show, self._shown, level))
        self._draw_name(canvas)
        if table := self._table():
            self._draw_legend(canvas, {mark for record in table for mark in _marks(record)})
            self._draw_table(canvas, table)
        else:
            self._draw_nothing_yet(canvas)

    def _draw_name(self, canvas: Canvas) -> None:
        box = Rect(_TABLE.left + 460, _TABLE.top - _TAB_HEIGHT, _TABLE.width - 460, _TAB_HEIGHT)
        widgets.plate(canvas, box, palette.NIGHT)
        mode, variant, marks = self._shown
        titles = dict.fromkeys((mode.title, (variant or mode).title))
        name = " · ".join(map(_, (*titles, *marks)))
        size = 3 if typeset.width(name, 3) <= box.width - 80 else 2
        canvas.text(name, box.inset(40, 0), palette.WHITE, size, align="centre", shorten=True)
        widgets.arrows(canvas, box, 40, palette.GOLD, self._turn)

    def _draw_legend(self, canvas: Canvas, marks: set[str]) -> None:
        """Draws the legend in the header, between the title and the tabs."""
        right = 790.0
        for mark in (mark for mark in reversed(_MARKS) if mark in marks):
            width = typeset.width(_(_MARKS[mark]))
            words = Rect(right - width, widgets.HEADER.bottom + 18, width, _TAB_HEIGHT)
            canvas.text(_(_MARKS[mark]), words, palette.ASH)
            canvas.picture(f"pages/{mark}", (words.left - 22, words.centre[1]), 2)
            right = words.left - 56

    def _draw_table(self, canvas: Canvas, table: list[Record]) -> None:
        top = _TABLE.top - _TAB_HEIGHT - _HEAD_HEIGHT
        for heading, left, width, align in _COLUMNS:
            box = Rect(_TABLE.left + left, top, width, _HEAD_HEIGHT - 6)
            canvas.text(_(heading), box, palette.ASH, align=align)
        for row in range(TABLE_LENGTH):
            line = Rect(_TABLE.left, top - (row + 1) * _ROW_HEIGHT, _TABLE.width, _ROW_HEIGHT)
            if row == self._cursor.index:
                widgets.panel(canvas, line, palette.NAVY, palette.BLUE)
                widgets.frame(canvas, line, palette.GOLD)
            elif row % 2 == 0:
                widgets.plate(canvas, line, palette.NIGHT)
            colour = palette.WHITE if row < len(table) else palette.STONE
            place = Rect(line.left, line.bottom, 78, line.height)
            canvas.text(str(row + 1), place, colour, 3, align="right")
            if row < len(table):
                self._draw_record(canvas, table[row], row, line)
                canvas.hotspot(line, partial(self._watch, row), partial(self._cursor.focus, row))

    def _draw_record(self, canvas: Canvas, record: Record, row: int, line: Rect) -> None:
        middle = line.centre[1]
        if row < 3:
            canvas.picture(f"pages/medal_{row + 1}", (line.left + 28, middle), 2)
        cells: tuple[tuple[str, Colour, int], ...] = (
            (record.name or _("Anonymous"), palette.WHITE, 3),
            (self._shown.describe_score(record.score), palette.GOLD, 3),
            (str(record.seed), palette.ASH, 2),
            (record.date, palette.MIST, 2),
        )
        for (text, colour, size), (_heading, left, width, align) in zip(
            cells, _COLUMNS, strict=True
        ):
            box = Rect(line.left + left, line.bottom, width, line.height)
            size = size if typeset.width(text, size) <= width else 2
            canvas.text(text, box, colour, size, align=align, shorten=True)
        for place, mark in enumerate(_marks(record)):
            canvas.picture(f"pages/{mark}", (line.left + _MARKS_LEFT + place * 36, middle), 2)
        if row == self._cursor.index:
            play = Rect(line.right - 50, line.bottom, 40, line.height)
            canvas.text("▶", play, palette.GOLD, align="centre")

    def _draw_nothing_yet(self, canvas: Canvas) -> None:
        stage = Rect(_TABLE.left, _TABLE.bottom + 4, _TABLE.width, _TABLE.height - _TAB_HEIGHT - 16)
        widgets.plate(canvas, stage, palette.NIGHT)
        canvas.picture("pages/trophy", (stage.centre[0], stage.top - 170), 6)
        heading = Rect(stage.left, stage.bottom + 110, stage.width, 50)
        canvas.text(_("No records yet"), heading, palette.WHITE, 4, align="centre")
        canvas.text(
            _("First place is there for the taking."),
            heading.moved(0, -50),
            palette.ASH,
            align="centre",
        )


def _marks(record: Record) -> list[str]:
    earned = (record.assisted, record.players > 1 and not record.with_bot, record.with_bot)
    return [mark for mark, has in zip(_MARKS, earned, strict=True) if has]
