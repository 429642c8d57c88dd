"""The games last played, each with its replay: watch, pin, delete, or send it to a friend."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from datetime import datetime
from functools import partial

from resources import palette
from shared.app.game_ui import game_ui_of
from shared.app.history.page import HistoryPage
from shared.app.mode_ui import Navigator
from shared.app.replays import summary
from shared.app.replays.replay_field import ReplayField
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.desktop.actions import UP_DOWN, Action, Pointer, Press
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.files import cause, readable
from shared.replay import Header, Playback, read_replay
from shared.rules.geometry import Rect
from shared.storage.profile import Profile
from shared.storage.replay_folder import KEEP_RECENT, Entry
from shared.text.i18n import _
from shared.ui import sharing, widgets
from shared.ui.menu import Cursor
from shared.ui.menu_screens import Confirm
from shared.ui.screen import Hint
from shared.ui.shell import Shell
from shared.world import TICK_RATE

_MOST_PICTURED = 8_000_000  # bytes unpacked, about half an hour; more would stall the list
_BEFORE_THE_END = 3 * TICK_RATE  # ticks
_PICTURE = 416  # px
_LINE = 26  # px

_PICTURE_DELAY = 0.15  # seconds on one row, so that scrolling past costs nothing
_LIST = Rect(widgets.BODY.left, widgets.BODY.bottom, 560, widgets.BODY.height)
_ASIDE = Rect(_LIST.right + 16, _LIST.bottom, widgets.BODY.width - 576, _LIST.height)
_ROW_HEIGHT = 84  # px
_ROWS_SHOWN = 6


class Card:
    """One replay at a glance: a picture from near its end, and what is known about it."""

    def __init__(self, entry: Entry, in_records: bool) -> None:
        self.entry, self.in_records = entry, in_records
        self._replay_field: ReplayField | None = None

    def load_picture(self, navigator: Navigator) -> None:
        """Draws a keyframe, so that browsing past a stranger's replay simulates none of it."""
        with contextlib.suppress(OSError, BumpcadeError):  # watching it will say what is wrong
            replay = read_replay(self.entry.path, _MOST_PICTURED)
            wanted = max(replay.header.ticks // 2, replay.header.ticks - _BEFORE_THE_END)
            playback = Playback(replay)
            playback.seek(max(frame.tick for frame in replay.keyframes if frame.tick <= wanted))
            self._replay_field = ReplayField(game_ui_of(navigator, playback.mode), playback)

    def drop_picture(self) -> None:
        self._replay_field = None

    def draw(self, canvas: Canvas, box: Rect) -> None:
        picture = Rect(box.left, box.top - _PICTURE, _PICTURE, _PICTURE)
        widgets.plate(canvas, picture.inset(-4), palette.INK, 4)
        if self._replay_field:
            self._replay_field.draw_field(canvas, picture)
        elif self.entry.header:
            canvas.picture("replays/film", picture.centre, 4, tint=palette.ASH)
        else:
            canvas.text(self.entry.problem, picture.inset(24), palette.CORAL, align="centre")
        if not (header := self.entry.header):
            return
        line = Rect(picture.right + 20, box.top - 24, box.right - picture.right - 20, 24)
        for name, values in self._facts(header):
            canvas.text(name, line, palette.ASH, shorten=True)
            for value in values:
                line = line.moved(0, -_LINE)
                canvas.text(value, line, shorten=True)
            line = line.moved(0, -_LINE - 4)
        below = Rect(box.left, picture.bottom - 36, box.width, _LINE)
        canvas.text(summary.game_title(header), below, palette.GOLD, shorten=True)
        about = (summary.whereabouts(header), *_kinds(header)[:1])
        canvas.text(" · ".join(filter(None, about)), below.moved(0, -_LINE), shorten=True)

    def _facts(self, header: Header) -> list[tuple[str, list[str]]]:
        return [
            (_("Outcome"), [summary.outcome(header)]),
            (_("Players"), summary.seat_names(header)),
            (_("Length"), [clock_time(header.ticks)]),
            (_("Difficulty"), [_(DIFFICULTY_NAMES[header.options.difficulty])]),
            (_("Seed"), [str(header.options.seed)]),
            (_("Kept"), [self._why_kept()]),
        ]

    def _why_kept(self) -> str:
        if self.entry.pinned:
            return _("Pinned")
        return _("As a record") if self.in_records else _("While recent")


def _kinds(header: Header) -> list[str]:
    flags = (
        (header.taken_over, _("Taken over")),
        (header.practice, _("Practice")),
        (header.assisted, _("Assisted")),
    )
    return [name for is_set, name in flags if is_set]


class RecentScreen(HistoryPage):
    tab = 0

    def __init__(self, shell: Shell, profile: Profile, navigator: Navigator) -> None:
        super().__init__(shell, profile, navigator)
        self._cards: list[Card] = []
        self.cursor = Cursor(shell, lambda: self._cards)
        self._pictured: Card | None = None
        self._rested: tuple[int, float] = (0, 0.0)  # on which row, and for how long

    def on_show_view(self) -> None:
        """Taking over or racing a ghost may have added a replay."""
        self._reload(self.focused.path.name if self.focused else "")

    @property
    def focused(self) -> Entry | None:
        return self._card.entry if self._card else None

    @property
    def _card(self) -> Card | None:
        return self._cards[min(self.cursor.index, len(self._cards) - 1)] if self._cards else None

    def hints(self) -> list[Hint]:
        rest = [*(Hint(*way, key="o") for way in sharing.ways_in()), *super().hints()]
        if not (entry := self.focused):
            return rest
        return [
            Hint(_("Choose"), ways=UP_DOWN),
            Hint(_("Watch"), partial(self._navigator.open_replay, entry.path), Action.CONFIRM),
            *self._chores(entry),
            *rest,
        ]

    def press(self, press: Press) -> bool:
        if step := press.across:
            self._open(self.tab + step)
            return True
        return self.cursor.press(press) or super().press(press)

    def point(self, pointer: Pointer) -> None:
        self.cursor.point(pointer)

    def on_update(self, seconds: float) -> None:
        row, rested = self._rested
        rested = rested + seconds if row == self.cursor.index else 0.0
        self._rested = self.cursor.index, rested
        if self._card and self._card is not self._pictured and rested >= _PICTURE_DELAY:
            if self._pictured:
                self._pictured.drop_picture()
            self._pictured = self._card
            self._card.load_picture(self._navigator)
            self.shell.redraw()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self._cards:
            self._draw_nothing_yet(canvas)
            return
        widgets.panel(canvas, _LIST)
        box, count = _LIST.inset(12), len(self._cards)
        first = self.cursor.first_shown(count, _ROWS_SHOWN)
        for line, index in enumerate(range(count)[first : first + _ROWS_SHOWN], 1):
            row = Rect(box.left, box.top - line * _ROW_HEIGHT, box.width - 14, _ROW_HEIGHT - 4)
            self._draw_row(canvas, index, row)
        track = Rect(
            box.right - 8, box.top - _ROWS_SHOWN * _ROW_HEIGHT, 8, _ROWS_SHOWN * _ROW_HEIGHT
        )
        widgets.scroll_bar(canvas, track, first, _ROWS_SHOWN, count)
        kept = _("Kept: the last {count} runs, the records, and those you pin ★")
        foot = Rect(box.left, box.bottom - 6, box.width, 40)
        canvas.text(kept.format(count=KEEP_RECENT), foot, palette.ASH, align="centre")
        widgets.panel(canvas, _ASIDE)
        self._draw_aside(canvas, _ASIDE.inset(20))

    def _draw_row(self, canvas: Canvas, index: int, box: Rect) -> None:
        """The mouse crosses other rows to reach the buttons, so it takes a click to choose one."""
        entry = self._cards[index].entry
        if index == self.cursor.index:
            widgets.panel(canvas, box, palette.NAVY, palette.BLUE)
            widgets.frame(canvas, box, palette.GOLD)
            canvas.hotspot(box, partial(self._navigator.open_replay, entry.path))
        else:
            widgets.plate(canvas, box, palette.NIGHT)
            canvas.hotspot(box, partial(self.cursor.focus, index))
        game, when, *rest = _words(entry)
        line = Rect(box.left + 12, box.top - 28, box.width - 24, 24)
        canvas.text(when, line, palette.ASH, align="right")
        canvas.text(
            game, Rect(line.left, line.bottom, line.width - 140, 24), palette.GOLD, shorten=True
        )
        for text, colour in zip(rest, (palette.MIST, palette.WHITE), strict=False):
            line = line.moved(0, -24)
            canvas.text(text, line, colour, shorten=True)

    def _draw_nothing_yet(self, canvas: Canvas) -> None:
        box = widgets.BODY
        widgets.panel(canvas, box)
        canvas.picture("replays/film", (box.centre[0], box.top - 170), 8)
        heading = Rect(box.left, box.top - 340, box.width, 50)
        canvas.text(_("No replays yet"), heading, palette.GOLD, 4, align="centre")
        advice = _(
            "Every run is recorded, and shows up here when it ends.\n"
            "To watch a friend's, drop the file on this window."
        )
        canvas.text(
            advice, Rect(box.left, box.top - 430, box.width, 80), palette.MIST, align="centre"
        )

    def _draw_aside(self, canvas: Canvas, box: Rect) -> None:
        if not self._card:
            return
        self._card.draw(canvas, Rect(box.left, box.bottom + 40, box.width, box.height - 40))
        chores = self._chores(self._card.entry)
        width = (box.width + 8) // len(chores)
        for place, chore in enumerate(chores):
            button = Rect(box.left + place * width, box.bottom - 4, width - 8, 38)
            widgets.button(canvas, button, chore.label)
            if chore.do:
                canvas.hotspot(button, chore.do)

    def _chores(self, entry: Entry) -> list[Hint]:
        pin = _("Unpin") if entry.pinned else _("Pin")
        return [
            Hint(pin, partial(self._pin, entry), key="p", button="x"),
            Hint(_("Delete"), partial(self._ask_to_delete, entry), key="delete", button="y"),
            Hint(*sharing.way_out(self.shell, entry.path), key="c", button="back"),
        ]

    def _reload(self, focus_on: str) -> None:
        in_records = self._profile.records.replay_ids() or ()
        entries = self._profile.replays.entries()
        self._cards = [Card(e, bool(e.header and e.header.id in in_records)) for e in entries]
        names = [entry.path.name for entry in entries]
        if focus_on in names:
            self.cursor.index = names.index(focus_on)

    def _pin(self, entry: Entry) -> None:
        def move() -> None:
            self._profile.replays.saved.set_pinned(entry, not entry.pinned)
            if entry.pinned:
                notice = _("Unpinned. It is kept for {count} more runs.")
                self.shell.notify(notice.format(count=KEEP_RECENT))

        self._change(entry, move)

    def _ask_to_delete(self, entry: Entry) -> None:
        delete = partial(self._change, entry, partial(entry.path.unlink, missing_ok=True))
        lines = [_("It cannot be brought back.")]
        if self._card and self._card.in_records:
            lines.insert(0, _("It is the replay of a record."))
        message = "\n".join([" · ".join(_words(entry)[:2]), *lines])
        self.shell.screens.push(
            Confirm(self.shell, _("Delete this replay?"), message, _("Delete"), delete)
        )

    def _change(self, entry: Entry, change: Callable[[], object]) -> None:
        self._profile.replays.wait()
        try:
            change()
            self.shell.audio.play("ui/tick")
        except OSError as problem:
            self.shell.notify(
                _("The replay is unchanged ({reason}).").format(reason=cause(problem))
            )
        self._reload(entry.path.name)


def _words(entry: Entry) -> list[str]:
    """A row's game, date, players and result."""
    pin = "★ " * entry.pinned
    if not (header := entry.header):
        return [pin + readable(entry.path.stem), _("Unplayable")]
    return [
        pin + summary.game_title(header),
        f"{datetime.fromtimestamp(entry.when):%m-%d %H:%M}",
        ", ".join(summary.seat_names(header)),
        summary.result(header),
    ]
