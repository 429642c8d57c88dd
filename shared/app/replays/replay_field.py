"""A replay on a game's own field: what the viewer, the GIF and the list's picture all show."""

from __future__ import annotations

from resources import palette
from shared.app.game_ui import GameUI
from shared.draw.canvas import Canvas
from shared.replay import Playback
from shared.rules.geometry import Rect


class ReplayField:
    """Keeps the field's sprites and effects in step with a playback."""

    def __init__(self, ui: GameUI, playback: Playback) -> None:
        self.playback, self.linger = playback, ui.linger
        self.field = ui.field(ui.shell, playback.world)
        self.field.silent = True
        self.field.show(playback.world)

    def step(self) -> None:
        """Plays one tick. Once the replay has ended, only the effects go on."""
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
