"""The editor's test-play: no intro and no record, and one press goes back."""

from __future__ import annotations

from shared.app.game.screen import GameFlow, GameScreen
from shared.desktop.actions import Action
from shared.run import Run
from shared.text.i18n import _
from shared.ui.screen import Hint
from shared.world import Options


class TryOutScreen(GameScreen):
    open_to_phones = False

    def __init__(self, flow: GameFlow, run: Run) -> None:
        super().__init__(flow, run)
        self.disposable = True

    def hints(self) -> list[Hint]:
        others = [hint for hint in super().hints() if hint.action is not Action.PAUSE]
        return [Hint(_("Back to editor"), self.leave, Action.PAUSE), *others]

    def restart(self, options: Options | None = None) -> None:
        self.leave()
        run = Run(self.run.mode, options or self.run.options, self.run.seats)
        self.shell.screens.push(TryOutScreen(self.flow, run))

    def _badge(self) -> str:
        return _("Test play")
