"""Continue: straight into the one suspended game, or a choice among several."""

from __future__ import annotations

from functools import partial

from resources import palette
from shared.app.game_ui import GameUI
from shared.app.replays import summary
from shared.app.words import DIFFICULTY_NAMES
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.replay import Header
from shared.rules.geometry import Rect
from shared.storage.daily import day_of
from shared.text.i18n import _
from shared.ui.menu import Row
from shared.ui.menu_screens import Dialog

_MOST_ROWS = 8  # kills can leave more games than quitting does
_LABEL_WIDTH = 580  # px


def continue_game(ui: GameUI) -> None:
    held = ui.profile.replays.all_suspended(ui.mode.id)
    if len(held) > 1:
        ui.shell.screens.push(HeldGames(ui, held[:_MOST_ROWS]))
    else:
        _resume(ui, None)


def continue_note(ui: GameUI, held: Header) -> str:
    if (count := len(ui.profile.replays.all_suspended(ui.mode.id))) > 1:
        return _("Choose one of {count} saved games.").format(count=count)
    return _("Go on with a saved game: {game}").format(game=_describe(ui, held))


def _describe(ui: GameUI, header: Header) -> str:
    day = day_of(header)
    facts = (
        f"{_('Daily')} {day:%m-%d}" if day else summary.variant_title(header),
        summary.whereabouts(header),
        ui.mode.score_text(header.options, header.score),
        _(DIFFICULTY_NAMES[header.options.difficulty]),
    )
    return " · ".join(filter(None, facts))


def _resume(ui: GameUI, run_id: str | None) -> None:
    if isinstance(ui.shell.screens.top, HeldGames):
        ui.shell.screens.pop()
    ui.start(ui.profile.replays.resume(ui.mode, run_id), paused=True)


class HeldGames(Dialog):
    open_to_phones = True
    width = 900
    picture_height = 36

    def __init__(self, ui: GameUI, held: list[Header]) -> None:
        super().__init__(ui.shell)
        self._ui, self._held = ui, held

    def title(self) -> str:
        return _("Continue which game?")

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        names = ", ".join(summary.seat_names(self._held[self.menu.index]))
        canvas.text(names, box.moved(0, 6), palette.MIST, align="centre", shorten=True)

    def rows(self) -> list[Row]:
        return [self._row(header) for header in self._held]

    def _row(self, header: Header) -> Row:
        label = typeset.shorten(_describe(self._ui, header), _LABEL_WIDTH)
        return Row(label, partial(_resume, self._ui, header.id), f"{header.date:%m-%d %H:%M}")
