"""The best ten of each game and difficulty."""

from __future__ import annotations

from functools import partial

from resources import palette
from resources.palette import Colour
from shared.app.game_ui import GameUI
from shared.app.mode_ui import Navigator
from shared.app.words import DIFFICULTY_NAMES
from shared.desktop.actions import Action, Pointer, Press
from shared.draw import typeset
from shared.draw.canvas import Align, Canvas
from shared.geometry import Rect
from shared.i18n import N_, _
from shared.mode import Mode
from shared.profile import Profile
from shared.storage.records import TABLE_LENGTH, Record
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from shared.world import Difficulty, Options

_MARKS = {
    "mark_slow": N_("Slower speed"),
    "mark_pair": N_("Two players"),
    "mark_bot": N_("With the bot"),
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


class RecordsScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        profile: Profile,
        navigator: Navigator,
        mode_id: str | None = None,
        options: Options | None = None,
    ) -> None:
        super().__init__(shell)
        self._profile, self._navigator = profile, navigator
        difficulty = options and options.difficulty
        self.music = shell.tune
        profile.records.refresh()
        modes = navigator.modes.values()
        self._games = [mode for mode in modes if isinstance(navigator.ui_of(mode), GameUI)]
        # Whatever is left open is chosen so that there is something to see.
        self._game, self._difficulty = max(
            self._tables(),
            key=lambda table: (
                mode_id in (None, table[0].id),
                difficulty in (None, table[1]),
                bool(profile.records.top(table[0].id, table[1])),
                table[1] is Difficulty.NORMAL,
            ),
        )
        self._row = 0

    def hints(self) -> list[Hint]:
        prompt, table = self.shell.devices.prompt, self._table()
        hints = [Hint(_("Table"), caps=[prompt(Action.LEFT), prompt(Action.RIGHT)])]
        if table:
            hints.append(Hint(_("Choose"), caps=[prompt(Action.UP), prompt(Action.DOWN)]))
            hints.append(Hint(_("Watch"), partial(self._watch, self._row), Action.CONFIRM))
        return hints + super().hints()

    def press(self, press: Press) -> bool:
        if step := (Action.RIGHT in press.actions) - (Action.LEFT in press.actions):
            tables = self._tables()
            here = tables.index((self._game, self._difficulty))
            self._show(*tables[(here + step) % len(tables)])
        elif step := (Action.DOWN in press.actions) - (Action.UP in press.actions):
            self._focus((self._row + step) % max(1, len(self._table())))
        else:
            return super().press(press)
        return True

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "scroll" and pointer.scroll:
            step = -1 if pointer.scroll > 0 else 1
            self._focus(max(0, min(len(self._table()) - 1, self._row + step)))

    def _tables(self) -> list[tuple[Mode, Difficulty]]:
        return [(game, level) for game in self._games for level in Difficulty]

    def _table(self) -> list[Record]:
        return self._profile.records.top(self._game.id, self._difficulty)

    def _show(self, game: Mode, difficulty: Difficulty) -> None:
        self._game, self._difficulty, self._row = game, difficulty, 0
        self.shell.audio.play("ui/move")

    def _focus(self, row: int) -> None:
        if row != self._row:
            self._row = row
            self.shell.audio.play("ui/move")

    def _watch(self, row: int) -> None:
        self.shell.audio.play("ui/confirm")
        self._navigator.open_replay(self._profile.replays.find(self._table()[row].replay_id or ""))

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, _("Records"))
        right = widgets.BODY.right
        for game in reversed(self._games):
            width = typeset.width(_(game.title)) + 48
            tab = Rect(right - width, widgets.HEADER.bottom + 18, width, _TAB_HEIGHT)
            widgets.button(canvas, tab, _(game.title), focused=game is self._game)
            canvas.hotspot(tab, partial(self._show, game, self._difficulty))
            right -= width + 8
        widgets.panel(canvas, widgets.BODY)
        for place, (level, name) in enumerate(DIFFICULTY_NAMES.items()):
            tab = Rect(_TABLE.left + place * 148, _TABLE.top - _TAB_HEIGHT, 140, _TAB_HEIGHT)
            widgets.button(canvas, tab, _(name), focused=level is self._difficulty)
            canvas.hotspot(tab, partial(self._show, self._game, level))
        if table := self._table():
            self._draw_legend(canvas, {mark for record in table for mark in _marks(record)})
            self._draw_table(canvas, table)
        else:
            self._draw_nothing_yet(canvas)

    def _draw_legend(self, canvas: Canvas, marks: set[str]) -> None:
        right = _TABLE.right - 8
        for mark in (mark for mark in reversed(_MARKS) if mark in marks):
            width = typeset.width(_(_MARKS[mark]))
            words = Rect(right - width, _TABLE.top - _TAB_HEIGHT, width, _TAB_HEIGHT)
            canvas.text(_(_MARKS[mark]), words, palette.ASH)
            canvas.picture(f"pages/{mark}", (words.left - 22, words.centre[1]), 2)
            right = words.left - 60

    def _draw_table(self, canvas: Canvas, table: list[Record]) -> None:
        top = _TABLE.top - _TAB_HEIGHT - _HEAD_HEIGHT
        for heading, left, width, align in _COLUMNS:
            box = Rect(_TABLE.left + left, top, width, _HEAD_HEIGHT - 6)
            canvas.text(_(heading), box, palette.ASH, align=align)
        for row in range(TABLE_LENGTH):
            line = Rect(_TABLE.left, top - (row + 1) * _ROW_HEIGHT, _TABLE.width, _ROW_HEIGHT)
            if row == self._row:
                widgets.panel(canvas, line, palette.NAVY, palette.BLUE)
                widgets.frame(canvas, line, palette.GOLD)
            elif row % 2 == 0:
                widgets.plate(canvas, line, palette.NIGHT)
            colour = palette.WHITE if row < len(table) else palette.STONE
            place = Rect(line.left, line.bottom, 78, line.height)
            canvas.text(str(row + 1), place, colour, 3, align="right")
            if row < len(table):
                self._draw_record(canvas, table[row], row, line)
                canvas.hotspot(line, partial(self._watch, row), partial(self._focus, row))

    def _draw_record(self, canvas: Canvas, record: Record, row: int, line: Rect) -> None:
        middle = line.centre[1]
        if row < 3:
            canvas.picture(f"pages/medal_{row + 1}", (line.left + 28, middle), 2)
        cells: tuple[tuple[str, Colour, int], ...] = (
            (record.name or _("Anonymous"), palette.WHITE, 3),
            (self._game.describe_score(record.score), palette.GOLD, 3),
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
        if row == self._row:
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
