"""The pause menu, beside a smaller picture of the whole game, so that it covers none of it."""

from functools import partial

from PIL import Image

from resources import palette
from shared.app.game.screen import GameScreen
from shared.desktop.actions import Action
from shared.desktop.viewport import HEIGHT
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import Confirm, Dialog
from shared.ui.screen import Hint

PICTURE = Rect(308, 110, 960, 540)
_PICTURE_TINT = (205, 205, 215, 255)


class _AboutTheRun(Confirm):
    open_to_phones = True


class PauseScreen(Dialog):
    open_to_phones = True
    hushed = True
    joinable = False
    width = 284
    centre_x = 152

    def __init__(self, game: GameScreen) -> None:
        super().__init__(game.shell)
        self.game = game
        self._picture: Image.Image | None = None

    def title(self) -> str:
        return _("Paused")

    def rows(self) -> list[Row]:
        game = self.game
        rows = [
            Row(_("Resume"), game.resume),
            Row(_("Restart"), self._restart),
            Row(_("How to play"), partial(game.flow.show_help, game.variant)),
            Row(_("Settings"), self._settings),
            Row(_("Hide the X-ray") if game.xray.on else _("X-ray"), self._toggle_xray),
        ]
        if game.disposable or game.lost:
            return [*rows, Row(_("Quit"), self._quit)]
        return [*rows, Row(_("Give up"), self._ask_to_give_up), Row(_("Save and quit"), self._quit)]

    def hints(self) -> list[Hint]:
        resume = Hint(_("Resume"), self.back, Action.PAUSE)
        return [*self.menu.hints(), resume, Hint("", self.back, Action.BACK, hidden=True)]

    def on_show_view(self) -> None:
        """Retakes the picture each time, since the settings may have changed the language."""
        self._take_picture()

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(SCREEN, palette.NIGHT)
        widgets.panel(canvas, PICTURE.inset(-6), palette.SLATE, palette.STONE)
        if self._picture:
            canvas.picture(self._picture, PICTURE.centre, tint=_PICTURE_TINT)
        super().draw(canvas)

    def back(self) -> None:
        self.shell.audio.play("ui/back")
        self.game.resume()

    def _take_picture(self) -> None:
        """It has the whole side panels, even on a phone, which shows shorter ones in play."""
        canvas = self.shell.compositor.canvas
        in_sight, canvas.hud_height = canvas.hud_height, HEIGHT
        whole = self.shell.compositor.capture(partial(self.game.draw, with_controls=True))
        canvas.hud_height = in_sight
        size = int(PICTURE.width), int(PICTURE.height)
        self._picture = whole.resize(size, Image.Resampling.HAMMING).convert("RGBA")

    def _toggle_xray(self) -> None:
        self.game.toggle_xray()
        self._take_picture()

    def _restart(self) -> None:
        message = _("This run ends here, and a new one begins.")
        confirm = _AboutTheRun(self.shell, _("Restart?"), message, _("Restart"), self.game.restart)
        self.shell.screens.push(confirm)

    def _ask_to_give_up(self) -> None:
        message = _("This run ends here, with the score that it has.")
        confirm = _AboutTheRun(self.shell, _("Give up?"), message, _("Give up"), self._give_up)
        self.shell.screens.push(confirm)

    def _give_up(self) -> None:
        self.game.settle()
        self.game.leave()

    def _settings(self) -> None:
        from shared.app.pages.settings import SettingsScreen

        self.shell.screens.push(SettingsScreen(self.shell))

    def _quit(self) -> None:
        if self.game.disposable:
            self.game.leave()
        else:
            self.shell.screens.home()
