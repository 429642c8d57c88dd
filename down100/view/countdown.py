"""Three, two, one: the shaft stands still while each player finds their hero."""

from __future__ import annotations

from math import ceil, sin, tau
from typing import TYPE_CHECKING

from down100.rules.world import Down100World
from down100.view import poses
from down100.view.banner import draw_headline
from down100.view.far_wall import far_wall
from down100.view.scenery import FIELD
from down100.view.themes import THEMES
from resources import palette
from shared.desktop.actions import Action
from shared.draw.canvas import Canvas
from shared.geometry import Rect
from shared.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

SLOW, BRISK = 1.0, 0.3  # seconds for each number: for a newcomer, and for a retry
_COUNT = 3
_ADVICE = Rect(32, 176, FIELD.width - 64, 66)  # field px


class Countdown(Screen):
    overlay = animated = True
    light_beneath = 1.0
    hint_bar = False  # It would hide the first platform, and the side panel has the controls.

    def __init__(self, game: GameScreen, world: Down100World, beat: float) -> None:
        super().__init__(game.shell)
        self._game, self._world, self._beat = game, world, beat
        self._left = _COUNT * beat
        self._painting = map(far_wall, THEMES)

    def hints(self) -> list[Hint]:
        xray = [hint for hint in self._game.hints() if hint.action is Action.XRAY]
        return [Hint(_("Pause"), self.interrupt, Action.PAUSE), *xray]

    def interrupt(self) -> None:
        self.shell.screens.pop()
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
        field, middle = self._game.field, FIELD.centre[0]
        with canvas.zoomed((field.box.left, field.box.bottom), field.zoom, clip=field.box):
            canvas.picture(f"down100/digit_{self._number}", (middle, FIELD.top - 64), 2)
            if self._advising:
                widgets.plate(canvas, _ADVICE, palette.faded(palette.INK, 0.8))
                line = _("Step off before the ceiling gets you,")
                draw_headline(canvas, _("Head down!"), line, _ADVICE.top - 16, palette.GOLD, 2)
                more = _("but wait for something to land on.")
                canvas.label(more, (middle, _ADVICE.top - 53), palette.WHITE, 1.5)
            self._draw_tags(canvas)

    def _draw_tags(self, canvas: Canvas) -> None:
        bots, heroes = self._game.run.bots, self._world.heroes
        alone = self._game.run.humans == 1
        for hero in heroes:
            if hero.alive and hero.seat not in bots:
                colour = poses.SEAT_COLOURS[hero.seat]
                y = hero.head + 14 + round(1.5 * sin(tau * 2 * self._left))
                name = _("You") if alone else _("P{number}").format(number=hero.seat + 1)
                widgets.plate(canvas, Rect.around(hero.x, y + 7, 34, 18), palette.INK)
                canvas.label(name, (hero.x, y + 7), colour, 1.5)
                canvas.polygon([(hero.x - 5, y - 2), (hero.x + 5, y - 2), (hero.x, y - 8)], colour)

    @property
    def _advising(self) -> bool:
        return self._beat == SLOW and not self._world.tick

    @property
    def _number(self) -> int:
        return min(_COUNT, ceil(self._left / self._beat))
