"""The state of the viewer's controls: playing or paused, how fast, and where."""

from shared.app.replays.replay_field import ReplayField
from shared.ui.clock import MOST_TICKS_A_FRAME, TickClock
from shared.world import TICK_RATE

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
LOUDEST_SPEED = 2.0  # any faster, the sounds are only noise
SKIP_TICKS = 5 * TICK_RATE
SKIPS_END_TO_END = 100  # at most, so that a held key crosses a long replay too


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
