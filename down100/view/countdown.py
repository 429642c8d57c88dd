"""Three, two, one: the shaft stands still while each player finds their hero."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from down100.view.banner import draw_headline
from down100.view.far_wall import far_wall
from down100.view.field import Down100Field
from down100.view.scenery import FIELD
from down100.view.themes import THEMES
from resources import palette
from shared.desktop.actions import Action
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.world import TICK_RATE

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

# Seconds for each number: for a newcomer, after a pause, and for a retry.
SLOW, STEADY, BRISK = 1.0, 0.5, 0.3
_COUNT = 3
_ADVICE = Rect(32, 176, FIELD.width - 64, 66)  # field px


class Countdown(Screen):
    open_to_phones = True
    overlay = animated = True
    light_beneath = 1.0
    hint_bar = False  # It would hide the first platform, and the side panel has the controls.

    def __init__(self, game: GameScreen, field: Down100Field, beat: float) -> None:
        super().__init__(game.shell)
        self._game, self._field, self._beat = game, field, beat
        self._left = _COUNT * beat
        self._painting = map(far_wall, THEMES)

    def hints(self) -> list[Hint]:
        xray = [hint for hint in self._game.hints() if hint.action is Action.XRAY]
        return [Hint(_("Pause"), self.interrupt, Action.PAUSE), *xray]

    def interrupt(self) -> None:
        """The pause opens over the count, which afterwards starts again."""
        self._left = _COUNT * self._beat
        self._game.pause()

    def on_update(self, seconds: float) -> None:
        next(self._painting, None)  # Each wall takes most of a frame, which play cannot spare.
        before, self._left = self._number, self._left - seconds
        if self._left <= 0:
            if self._advising:  # Someone trying out the keys would walk straight into the pit.
                self.shell.window.release_keys()
            self.shell.audio.play("ui/confirm")
            self.shell.screens.pop()
        elif self._number != before:
            self.shell.audio.play("ui/move")

    def draw(self, canvas: Canvas) -> None:
        if self.shell.screens.top is not self:
            return
        field, middle = self._field, FIELD.centre[0]
        with canvas.zoomed((field.box.left, field.box.bottom), field.zoom, clip=field.box):
            canvas.picture(f"down100/digit_{self._number}", (middle, FIELD.top - 64), 2)
            if self._advising:
                widgets.plate(canvas, _ADVICE, palette.faded(palette.INK, 0.8))
                line = _("Step off before the ceiling gets you,")
                draw_headline(canvas, _("Head down!"), line, _ADVICE.top - 16, palette.GOLD, 2)
                more = _("but wait for something to land on.")
                canvas.label(more, (middle, _ADVICE.top - 53), palette.WHITE, 1.5)
            for hero in field.world.heroes:
                field.draw_tag(canvas, hero.seat, 1, round(self._left * TICK_RATE))

    @property
    def _advising(self) -> bool:
        return self._beat == SLOW and not self._field.world.tick

    @property
    def _number(self) -> int:
        return min(_COUNT, ceil(self._left / self._beat))
