"""Puts a frame together: the page, an overlay, the hint bar and the notices."""

from collections.abc import Callable

from PIL import Image

from shared.draw.batch import Renderer
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Rect
from shared.ui.stack import ScreenStack
from shared.ui.toasts import Toasts
from shared.ui.xray import FrameTimes

_FADE = 0.18  # seconds
_FADE_FROM = 0.3  # light


class Compositor:
    def __init__(self, renderer: Renderer, screens: ScreenStack) -> None:
        self.canvas = Canvas(renderer)
        self._renderer = renderer
        self.toasts = Toasts()
        self.frame_times = FrameTimes()
        self.bare = False
        """The hint bar and the notices are left out, since a phone's layout has its own."""
        self._screens = screens

    def update(self, seconds: float) -> bool:
        """True while the picture keeps changing."""
        screens = self._screens
        fading, screens.fade = screens.fade < 1, min(1, screens.fade + seconds / _FADE)
        self.toasts.turn_to(screens.showing()[0])
        return self.toasts.update(seconds) or fading or screens.top.animated

    def show(self, draw: Callable[[Canvas], None] | None = None) -> None:
        self._renderer.show(lambda: self._frame(draw or self._draw_screens))

    def capture(
        self, draw: Callable[[Canvas], None] | None = None, part: Rect = SCREEN
    ) -> Image.Image:
        """Draws off screen at 1280x720: what the window shows, or whatever `draw` does."""
        return self._renderer.capture(lambda: self._frame(draw or self._draw_screens), part)

    def _frame(self, draw: Callable[[Canvas], None]) -> None:
        with self.canvas.frame():
            draw(self.canvas)

    def _draw_screens(self, canvas: Canvas) -> None:
        top = self._screens.top
        light = _FADE_FROM + (1 - _FADE_FROM) * self._screens.fade
        base, *overlays = self._screens.showing()
        for screen in (base, *overlays[-1:]):
            canvas.hotspots.clear()
            canvas.set_light(light if screen is top else light * top.light_beneath)
            canvas.mark("screen", SCREEN)
            screen.draw(canvas)
        if not self.bare:
            with canvas.unmarked():
                if top.hint_bar:
                    top.draw_hints(canvas)
                canvas.set_light(1)
                self.toasts.draw(canvas, in_play=not top.hint_bar)
