"""The pause menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from shared.desktop.actions import Action
from shared.i18n import _
from shared.ui.menu import Row
from shared.ui.menu_screens import Confirm, Dialog
from shared.ui.screen import Hint

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen


class PauseScreen(Dialog):
    hushed = True
    light_beneath = 0.6

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game.shell)
        self._game = game
        # Beside the field, so that the player can see what they are about to resume.
        self.centre_x = game.field.box.left / 2
        self.width = int(game.field.box.left) - 24

    def title(self) -> str:
        return _("Paused")

    def rows(self) -> list[Row]:
        game = self._game
        rows = [
            Row(_("Resume"), game.resume),
            Row(_("Restart"), self._restart),
            Row(_("How to play"), partial(game.flow.show_help, game.variant)),
            Row(_("Settings"), self._settings),
        ]
        if game.disposable or game.lost:
            return [*rows, Row(_("Quit"), self._quit)]
        return [*rows, Row(_("Give up"), self._ask_to_give_up), Row(_("Save and quit"), self._quit)]

    def hints(self) -> list[Hint]:
        resume = Hint(_("Resume"), self.back, Action.PAUSE)
        return [*self.menu.hints(), resume, Hint("", self.back, Action.BACK, hidden=True)]

    def back(self) -> None:
        self.shell.audio.play("ui/back")
        self._game.resume()

    def _restart(self) -> None:
        message = _("This run ends here, and a new one begins.")
        self.shell.screens.push(
            Confirm(self.shell, _("Restart?"), message, _("Restart"), self._game.restart)
        )

    def _ask_to_give_up(self) -> None:
        message = _("This run ends here, with the score that it has.")
        self.shell.screens.push(
            Confirm(self.shell, _("Give up?"), message, _("Give up"), self._give_up)
        )

    def _give_up(self) -> None:
        self._game.settle()
        self._game.leave()

    def _settings(self) -> None:
        from shared.app.pages.settings import SettingsScreen

        self.shell.screens.push(SettingsScreen(self.shell))

    def _quit(self) -> None:
        if self._game.disposable:
            self._game.leave()
        else:
            self.shell.screens.home()
