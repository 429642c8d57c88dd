"""One replay at a glance: a picture from near its end, and what is known about it."""

from __future__ import annotations

import contextlib

from resources import palette
from shared.app.game_ui import game_ui_of
from shared.app.mode_ui import Navigator
from shared.app.replays import summary
from shared.app.replays.replay_field import ReplayField
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.replay import Header, Playback, read_replay
from shared.rules.geometry import Rect
from shared.storage.replay_folder import Entry
from shared.text.i18n import _
from shared.ui import widgets
from shared.world import TICK_RATE

_MOST_PICTURED = 8_000_000  # bytes unpacked, about half an hour; more would stall the list
_BEFORE_THE_END = 3 * TICK_RATE  # ticks
_PICTURE = 416  # px
_LINE = 26  # px


class Card:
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
