"""A replay on a game's own field: what the viewer, the GIF and the list's picture all show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from resources import palette
from shared.geometry import Rect
from shared.i18n import _
from shared.replay import Playback
from shared.replay.model import ReplayError
from shared.ui.canvas import Canvas
from shared.ui.front import GameFront
from shared.world import TICK_RATE

if TYPE_CHECKING:
    from shared.ui.app import App


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICK_RATE, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


class Projector:
    """Keeps the field's sprites and effects in step with a playback."""

    def __init__(self, app: App, playback: Playback) -> None:
        front = app.front(playback.mode)
        if not isinstance(front, GameFront):
            raise ReplayError(_("This is not a game's replay: it can be verified, not watched."))
        self.playback, self.front = playback, front
        self.field = front.field(app, playback.world)
        self.field.silent = True
        self.field.show(playback.world)

    def step(self) -> None:
        """At the end, only the effects go on."""
        if not self.playback.finished:
            self.playback.step()
            if self.playback.world is self.field.world:
                self.field.after_tick()
            else:
                self.field.show(self.playback.world)
        self.field.animate()

    def seek(self, tick: int) -> None:
        self.playback.seek(tick)
        self.field.show(self.playback.world)

    def fitted(self, box: Rect) -> Rect:
        """The field in the middle of the box, at a whole zoom if one fits."""
        width, height = self.field.size
        zoom = min(box.width / width, box.height / height)
        zoom = int(zoom) or zoom
        return Rect.around(*box.centre, width * zoom, height * zoom)

    def draw_field(self, canvas: Canvas, box: Rect) -> None:
        """The field alone, with no side panels."""
        place = self.fitted(box)
        canvas.rect(place, palette.INK)
        with canvas.zoomed((place.left, place.bottom), place.width / self.field.size[0], place):
            self.field.draw_field(canvas, 1.0)
