"""Turns frames of any length into fixed ticks."""

from shared.world import TICK

MOST_TICKS_A_FRAME = 5


class TickClock:
    """A backlog is dropped, so a slow machine slows the game down instead of spiralling."""

    def __init__(self, most: int = MOST_TICKS_A_FRAME) -> None:
        self._most = most
        self.blend = 0.0
        """How far the frame lies between the last two ticks, from 0 to 1."""

    def ticks(self, seconds: float) -> int:
        # The allowance keeps a frame of exactly one tick from rounding down to none.
        due, self.blend = divmod(self.blend + seconds / TICK + 1e-9, 1)
        return min(int(due), self._most)
