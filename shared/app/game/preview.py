"""A game played by its bot, for the launcher and the set-up screen."""

from __future__ import annotations

from collections.abc import Callable

from resources import palette
from shared.app.game.screen import GameFlow
from shared.commands import IDLE
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.ui.clock import TickClock
from shared.world import Options, Status


class BotPreview:
    def __init__(self, flow: GameFlow, deal: Callable[[], Options], head_start: int) -> None:
        """`deal` gives each game's options, and its first `head_start` ticks are played unseen."""
        self._flow, self._deal, self._head_start = flow, deal, head_start
        self._clock = TickClock(most=4)
        self._begin()
        self._field = flow.field(flow.shell, self.world)
        self._field.silent = True
        self._field.show(self.world)

    def _begin(self) -> None:
        mode, options = self._flow.mode, self._deal()
        self.world = mode.create(options)
        self._held = [IDLE] * options.players
        for _tick in range(self._head_start):
            self.world.step(self._held)
        self._bots = [mode.bot(options, seat) for seat in range(options.players)]
        self._linger, self._stepped = self._flow.linger, False

    def update(self, seconds: float) -> None:
        for _tick in range(self._clock.ticks(seconds)):
            if self.world.status is Status.PLAYING:
                if self.world.tick % self._flow.preview_hold == 0:
                    see = self.world.observe
                    self._held = [b.think(see(n)) if b else IDLE for n, b in enumerate(self._bots)]
                self.world.step(self._held)
                self._field.play_events(self.world.events)
                self._stepped = True
            elif self._linger:
                self._linger -= 1
            else:
                self._begin()
                self._field.show(self.world)
            self._field.animate()

    def draw(self, canvas: Canvas, box: Rect) -> None:
        """Draws at the smallest whole zoom that fills the box's width, cropping the top."""
        width, _height = self._field.size
        zoom = -(-box.width // width)
        self._draw(canvas, (box.centre[0] - width * zoom / 2, box.bottom), zoom, box)

    def draw_whole(self, canvas: Canvas, box: Rect) -> None:
        """Draws at the largest zoom, in steps of a half, that shows the whole field."""
        width, height = self._field.size
        zoom = min(2 * box.width // width, 2 * box.height // height) / 2
        place = Rect.around(*box.centre, width * zoom, height * zoom)
        if place != box:
            canvas.rect(box, palette.DUSK)
        self._draw(canvas, (place.left, place.bottom), zoom, place)

    def _draw(self, canvas: Canvas, origin: Point, zoom: float, clip: Rect) -> None:
        if self._stepped:  # Its sprites go straight to the last tick, since only that one is drawn.
            self._stepped = False
            self._field.follow()
        with canvas.zoomed(origin, zoom, clip):
            self._field.draw_field(canvas, 1.0)
