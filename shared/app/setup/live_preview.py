"""The bots playing the game as it is set up now."""

from contextlib import suppress

from resources import palette
from shared.app.game.preview import BotPreview
from shared.app.game_ui import GameUI
from shared.app.setup.choices import chosen_options
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.plain import Plain
from shared.rules.geometry import Rect
from shared.ui import widgets
from shared.world import Options

_SETTLE = 0.15  # seconds after a change, so that holding a key costs nothing


class LivePreview:
    def __init__(self, ui: GameUI, players: int | None) -> None:
        self._ui, self._players = ui, players
        self._seen: Plain = dict(self._choices())
        self._waiting = 0.0
        self.options: Options = chosen_options(ui, players)
        """The options as they are chosen now, apart from the seed."""
        self._game = self._begin()

    def update(self, seconds: float) -> None:
        if self._seen != self._choices():
            self._seen, self._waiting = dict(self._choices()), _SETTLE
            self.options = chosen_options(self._ui, self._players)
        elif self._waiting > 0:
            self._waiting -= seconds
            if self._waiting <= 0:
                self._game = self._begin()
        elif self._game:
            self._game.update(seconds)

    def draw(self, canvas: Canvas, box: Rect) -> None:
        widgets.frame(canvas, box.inset(-4), palette.INK, 4)
        if self._game:
            self._game.draw_whole(canvas, box)

    def _choices(self) -> Plain:
        shell = self._ui.shell
        places = [member.place for member in shell.devices.party.members]
        return shell.settings.choices(self._ui.mode.id) | {"party": places}

    def _begin(self) -> BotPreview | None:
        with suppress(BumpcadeError):  # Play will say what is wrong with the options.
            return BotPreview(self._ui, lambda: self.options, self._ui.preview_head_start)
        return None
