"""When to step, and how late to apply a press."""

from shared.world import TICK

MAX_DELAY = 4  # ticks
_DELAY_STEPS = (0.025, 0.070, 0.110)  # seconds of ping at which the delay grows by a tick

_SLOWEST, _FASTEST = 0.995, 1.01  # too slight to feel
_GAIN = 0.01  # change of speed for each tick behind
_FAR = 3  # ticks out of step, from which it is better to be felt than to stay so
_HURRY = 0.25
_LOST = 20  # ticks behind, from which it skips ahead
_SMOOTHING = 0.1
_JUMP = 6  # ticks by which the host's clock may move at once and still be taken for jitter
_STALE = 0.25  # seconds after which the host's clock is no longer assumed to run


def input_delay(ping: float) -> int:
    return 1 + sum(ping >= step for step in _DELAY_STEPS)


def ticks_owed(seconds: float, behind: float) -> float:
    """The ticks to run in a frame of this length, when `behind` ticks behind the host."""
    if behind > _LOST:
        return behind
    if abs(behind) > _FAR:
        return seconds / TICK * (1 + _HURRY if behind > 0 else 1 - _HURRY)
    return seconds / TICK * min(_FASTEST, max(_SLOWEST, 1 + _GAIN * behind))


class HostClock:
    """A guest's estimate of which tick the host is showing now."""

    def __init__(self) -> None:
        self._origin = 0.0  # the host's tick when our clock read 0
        self._read_at = float("-inf")

    def read(self, tick: int, sent_at: float) -> None:
        origin = tick + 0.5 - sent_at / TICK
        error = origin - self._origin
        jumped = abs(error) > _JUMP or sent_at - self._read_at > _STALE
        self._origin += error if jumped else error * _SMOOTHING
        self._read_at = sent_at

    def tick(self, now: float, ping: float) -> float | None:
        return None if now - self._read_at > _STALE + ping else self._origin + now / TICK
