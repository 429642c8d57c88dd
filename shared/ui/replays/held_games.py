"""Continue: straight into the one suspended game, or a choice among several."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from shared.i18n import _
from shared.replay import Header
from shared.ui.front import GameFront
from shared.ui.game.setup import DIFFICULTY_NAMES
from shared.ui.menu import Row
from shared.ui.menu_screens import Dialog

if TYPE_CHECKING:
    from shared.ui.app import App

_MOST_ROWS = 8  # kills can leave more games than quitting does


def continue_game(app: App, front: GameFront) -> None:
    held = app.replays.all_suspended(front.mode.id)
    if len(held) > 1:
        app.push(HeldGames(app, front, held[:_MOST_ROWS]))
    else:
        _resume(app, front, None)


def _resume(app: App, front: GameFront, run_id: str | None) -> None:
    app.home()
    front.start(app, app.replays.resume(front.mode, run_id), paused=True)


class HeldGames(Dialog):
    width = 800

    def __init__(self, app: App, front: GameFront, held: list[Header]) -> None:
        super().__init__(app)
        self._front, self._held = front, held

    def title(self) -> str:
        return _("Continue which game?")

    def rows(self) -> list[Row]:
        return [self._row(header) for header in self._held]

    def _row(self, header: Header) -> Row:
        mode = self._front.mode
        facts = (
            mode.describe_setting(header.options),
            mode.describe_score(header.score),
            _(DIFFICULTY_NAMES[header.options.difficulty]),
        )
        resume = partial(_resume, self.app, self._front, header.id)
        return Row(" · ".join(filter(None, facts)), resume, f"{header.date:%m-%d %H:%M}")
