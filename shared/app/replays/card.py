"""One replay at a glance: a picture from near its end, and what is known about it."""

from __future__ import annotations

import contextlib

from resources import palette
from shared.app.game_ui import game_ui_of
from shared.app.mode_ui import Navigator
from shared.app.replays.replay_field import ReplayField
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.geometry import Rect
from shared.i18n import _
from shared.library.folder import Entry
from shared.mode import installed_modes
from shared.replay import Header, Playback, read_replay
from shared.ui import widgets
from shared.world import TICK_RATE, Status

_LONGEST_PICTURED = 30 * 60 * TICK_RATE  # ticks; reading a longer one would stall the list
_BEFORE_THE_END = 3 * TICK_RATE  # ticks
_PICTURE = 416  # px
_FACT_HEIGHT = 60  # px


def summary(header: Header) -> str:
    mode = installed_modes().get(header.mode)
    if not mode:
        return header.mode
    if score := mode.describe_score(header.score):
        return f"{_(mode.title)} · {score}"
    return mode.describe_setting(header.options) or _(mode.title)


def _setting(header: Header) -> str:
    mode = installed_modes().get(header.mode)
    return mode.describe_setting(header.options) if mode else ""


class Card:
    def __init__(self, entry: Entry, in_records: bool) -> None:
        self.entry, self.in_records = entry, in_records
        self._replay_field: ReplayField | None = None

    def load_picture(self, navigator: Navigator) -> None:
        header = self.entry.header
        if header and header.ticks <= _LONGEST_PICTURED:
            with contextlib.suppress(OSError, BumpcadeError):  # watching it will say what is wrong
                playback = Playback(read_replay(self.entry.path))
                replay_field = ReplayField(game_ui_of(navigator, playback.mode), playback)
                replay_field.seek(max(header.ticks // 2, header.ticks - _BEFORE_THE_END))
                self._replay_field = replay_field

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
        left = picture.right + 20
        for line, (name, value) in enumerate(self._facts(), start=1):
            place = Rect(left, box.top - line * _FACT_HEIGHT + 36, box.right - left, 24)
            canvas.text(name, place, palette.ASH)
            canvas.text(value, place.moved(0, -26), shorten=True)
        if self.entry.header:
            below = Rect(box.left, box.bottom, box.width, box.height - _PICTURE - 4)
            if where := _setting(self.entry.header):
                canvas.text(where, below, palette.GOLD, shorten=True)
            else:
                advice = _("A replay is one file. To send it to a friend, copy its path.")
                canvas.text(advice, below, palette.ASH)

    def _facts(self) -> list[tuple[str, str]]:
        header = self.entry.header
        if not header:
            return []
        outcomes = {Status.WON: _("Won"), Status.LOST: _("Lost"), Status.DONE: _("Finished")}
        return [
            (_("Outcome"), outcomes.get(header.status, _("Unfinished"))),
            (_("Length"), clock_time(header.ticks)),
            (_("Difficulty"), _(DIFFICULTY_NAMES[header.options.difficulty])),
            (_("Players"), _players(header)),
            (_("Seed"), str(header.options.seed)),
            *[(_("Kind of run"), kind) for kind in _kinds(header)[:1]],
            (_("Kept"), self._why_kept()),
        ]

    def _why_kept(self) -> str:
        if self.entry.pinned:
            return _("Pinned")
        return _("As a record") if self.in_records else _("While recent")


def _players(header: Header) -> str:
    if len(header.bots) >= header.options.players:
        return _("The bot")
    if header.bots:
        return _("With the bot")
    return _("One player") if header.options.players == 1 else _("Two players")


def _kinds(header: Header) -> list[str]:
    flags = (
        (header.taken_over, _("Taken over")),
        (header.practice, _("Practice")),
        (header.assisted, _("Assisted")),
    )
    return [name for is_set, name in flags if is_set]
