"""The foot of the viewer: a timeline under the field, and buttons on either side of it."""

from collections.abc import Callable
from functools import partial

from resources import palette
from shared.app.replays.controls import PlaybackControls
from shared.app.words import clock_time
from shared.desktop.actions import Pointer
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.world import TICK_RATE

STRIP = widgets.HINT_BAR
TRACK = Rect(260, 0, 760, 8)
"""The seek bar. It is no taller than the margin under the tallest field."""
_GRIP = Rect(TRACK.left - 6, 0, TRACK.width + 12, STRIP.height)
_SIDES = (Rect(0, 0, 254, STRIP.height), Rect(1026, 0, 254, STRIP.height))
_LEAVE = Rect(4, 3, 124, 34)
_MORE = Rect(1154, 3, 122, 34)
_BUTTON = 38  # px wide
_MARK_SECONDS = (5, 10, 30, 60, 300, 600, 3600)
_MOST_MARKS = 24


class Timeline:
    def __init__(
        self, controls: PlaybackControls, leave: Callable[[], object], more: Callable[[], object]
    ) -> None:
        self._controls, self._leave, self._more = controls, leave, more
        self._length = max(1, controls.playback.length)
        self._mouse: Point = (-1, -1)
        self.dragging = False
        keyframes = controls.playback.replay.keyframes
        self._stage_starts = sorted({self._x(k.tick) for k in keyframes if k.jump})
        spacings = (seconds * TICK_RATE for seconds in _MARK_SECONDS)
        self._mark_ticks = next(s for s in spacings if self._length <= s * _MOST_MARKS)

    @property
    def under_mouse(self) -> bool:
        return self.dragging or self._points_at(STRIP)

    def point(self, pointer: Pointer) -> None:
        self._mouse = pointer.at
        if pointer.kind == "down":
            self.dragging = self._points_at(_GRIP)
        elif pointer.kind in ("up", "move"):
            self.dragging = False
        if self.dragging:
            self._controls.go_to(self._tick_under_mouse())

    def draw(self, canvas: Canvas, leave_cap: str, more_cap: str) -> None:
        controls = self._controls
        for side in _SIDES:
            canvas.rect(side, palette.INK)
        main = "again" if controls.at_end else "play" if controls.paused else "pause"
        self._key_button(canvas, _LEAVE, leave_cap, _("Back"), self._leave)
        self._button(canvas, 132, "step_back", partial(controls.step, -1))
        self._button(canvas, 172, main, controls.toggle, main=True)
        self._button(canvas, 212, "step_on", partial(controls.step, 1))
        self._draw_track(canvas)
        self._button(canvas, 1030, "slower", partial(controls.change_speed, -1))
        colour = palette.WHITE if controls.speed == 1 else palette.GOLD
        canvas.label(f"{controls.speed:g}×".lstrip("0"), (1091, 20), colour)
        self._button(canvas, 1114, "faster", partial(controls.change_speed, 1))
        self._key_button(canvas, _MORE, more_cap, _("More"), self._more)

    def _draw_track(self, canvas: Canvas) -> None:
        head = self._x(self._controls.tick)
        canvas.mark("meter", TRACK, palette.GOLD, self._controls.tick / self._length)
        canvas.rect(TRACK.inset(-6, 0), palette.INK)
        canvas.rect(TRACK.inset(0, 1), palette.SLATE)
        canvas.rect(Rect(TRACK.left, 1, head - TRACK.left, TRACK.height - 2), palette.GOLD)
        for tick in range(0, self._length + 1, self._mark_ticks):
            canvas.rect(Rect(self._x(tick), 0, 2, 4), palette.INK)
        for x in self._stage_starts:
            canvas.rect(Rect(x - 1, 0, 4, TRACK.height), palette.SKY)
        canvas.rect(Rect(head - 5, 0, 10, TRACK.height), palette.WHITE)
        if self.dragging or self._points_at(_GRIP):
            tick = self._tick_under_mouse()
            time = clock_time(tick)
            bubble = Rect.around(self._x(tick), TRACK.top + 22, typeset.width(time) + 24, 32)
            widgets.panel(canvas, bubble, palette.MIST, palette.WHITE)
            canvas.text(time, bubble.moved(0, 1), palette.INK, align="centre", shadow=False)

    def _button(
        self, canvas: Canvas, left: int, icon: str, do: Callable[[], object], main: bool = False
    ) -> None:
        box = Rect(left, 3, _BUTTON, 34)
        self._face(canvas, box, do)
        if main:
            widgets.panel(canvas, box, palette.GOLD, palette.CREAM)
        tint = palette.INK if main else palette.MIST
        canvas.picture(f"replays/{icon}", box.moved(0, 1).centre, 2, tint=tint)

    def _key_button(
        self, canvas: Canvas, box: Rect, cap: str, label: str, do: Callable[[], object]
    ) -> None:
        self._face(canvas, box, do)
        widgets.key_caps(canvas, [cap], (box.left + 4, box.centre[1]))
        taken = widgets.key_caps_width([cap]) + 2
        words = Rect(box.left + taken, box.bottom, box.width - taken - 2, box.height)
        canvas.text(label, words, align="centre", shorten=True)

    def _face(self, canvas: Canvas, box: Rect, do: Callable[[], object]) -> None:
        lit = self._points_at(box)
        widgets.panel(canvas, box, palette.SLATE if lit else palette.DUSK, palette.STONE)
        canvas.hotspot(box, do)

    def _points_at(self, box: Rect) -> bool:
        x, y = self._mouse
        return box.left <= x < box.right and box.bottom <= y < box.top

    def _x(self, tick: int) -> int:
        return round(TRACK.left + TRACK.width * tick / self._length)

    def _tick_under_mouse(self) -> int:
        share = (self._mouse[0] - TRACK.left) / TRACK.width
        return round(max(0, min(1, share)) * self._length)
