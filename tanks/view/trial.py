"""The editor's test-play: no intro and no record, and one press goes back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shared.i18n import _
from shared.run import Run
from shared.ui.actions import Action
from shared.ui.front import GameFront
from shared.ui.game.screen import GameScreen
from shared.ui.screen import Hint
from shared.world import Options

if TYPE_CHECKING:
    from shared.ui.app import App


class Trial(GameScreen):
    def __init__(self, app: App, front: GameFront, run: Run) -> None:
        super().__init__(app, front, run)
        self.disposable = True

    def hints(self) -> list[Hint]:
        others = [hint for hint in super().hints() if hint.action is not Action.PAUSE]
        return [Hint(_("Back to editor"), self.leave, Action.PAUSE), *others]

    def restart(self, options: Options | None = None) -> None:
        self.leave()
        run = Run(self.run.mode, options or self.run.options, self.run.bots)
        self.app.push(Trial(self.app, self.front, run))

    def _badge(self) -> str:
        return _("Test play")
