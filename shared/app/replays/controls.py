"""The viewer's controls: playing or paused, how fast and where, and the timeline that shows it."""

from collections.abc import Callable
from functools import partial

from resources import palette
from shared.app.replays.replay_field import ReplayField
from shared.app.words import clock_time
from shared.desktop.actions import Pointer
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect, point_in_rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.clock import MOST_TICKS_A_FRAME, TickClock
from shared.world import TICK_RATE

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
LOUDEST_SPEED = 2.0  # any faster, the sounds are only noise
SKIP_TICKS = 5 * TICK_RATE
SKIPS_END_TO_END = 100  # at most, so that a held key crosses a long replay too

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


class PlaybackControls:
    def __init__(self, replay_field: ReplayField) -> None:
        self._replay_field, self.playback = replay_field, replay_field.playback
        self.paused = False
        self.speed = 1.0
        self._clock = TickClock(most=int(SPEEDS[-1]) * MOST_TICKS_A_FRAME // 2)
        self._wanted: int | None = None
        self._ticks_past_the_end = 0

    @property
    def tick(self) -> int:
        """Where it is, or is about to be."""
        return self.playback.tick if self._wanted is None else self._wanted

    @property
    def at_end(self) -> bool:
        return self.tick == self.playback.length

    @property
    def blend(self) -> float:
        return 1.0 if self.paused or self.playback.finished else self._clock.blend

    @property
    def audible(self) -> bool:
        return not self.paused and self.speed <= LOUDEST_SPEED

    def toggle(self) -> None:
        if self.at_end:
            self.go_to(0)
            self.paused = False
        else:
            self.paused = not self.paused

    def change_speed(self, step: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + step))]

    def step(self, ticks: int) -> None:
        self.paused = True
        self.go_to(self.tick + ticks)

    def skip(self, direction: int) -> None:
        stride = max(SKIP_TICKS, self.playback.length // SKIPS_END_TO_END)
        self.go_to(self.tick + direction * stride)

    def go_to(self, tick: int) -> None:
        """Sets the tick that `settle` seeks to, so a dragged mouse costs one seek a frame."""
        self._wanted = max(0, min(tick, self.playback.length))

    def settle(self) -> None:
        wanted, self._wanted = self._wanted, None
        if wanted is None or wanted == self.playback.tick:
            return
        self._ticks_past_the_end = 0
        if wanted == self.playback.tick + 1:
            self._replay_field.step()  # unlike a seek, this keeps the effects
        else:
            self._replay_field.seek(wanted)

    def advance(self, seconds: float) -> None:
        if self.paused:
            return
        for _tick in range(self._clock.ticks(seconds * self.speed)):
            self._ticks_past_the_end += self.playback.finished
            self._replay_field.step()
        self.paused = (
            self._ticks_past_the_end > self._replay_field.linger
            and self._replay_field.field.finished
        )


class Timeline:
    """The foot of the viewer: a seek bar under the field, and buttons on either side of it."""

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
        return self.dragging or point_in_rect(self._mouse, STRIP)

    def point(self, pointer: Pointer) -> None:
        self._mouse = pointer.at
        if pointer.kind == "down":
            self.dragging = point_in_rect(self._mouse, _GRIP)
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
        if self.dragging or point_in_rect(self._mouse, _GRIP):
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
        lit = point_in_rect(self._mouse, box)
        widgets.panel(canvas, box, palette.SLATE if lit else palette.DUSK, palette.STONE)
        canvas.hotspot(box, do)

    def _x(self, tick: int) -> int:
        return round(TRACK.left + TRACK.width * tick / self._length)

    def _tick_under_mouse(self) -> int:
        share = (self._mouse[0] - TRACK.left) / TRACK.width
        return round(max(0, min(1, share)) * self._length)
