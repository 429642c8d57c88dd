"""Scrolling as whole steps. A wheel reports notches, and a trackpad a stream of fractions."""

_PAUSE = 0.25  # seconds of stillness after which a movement is a new one


class Wheel:
    def __init__(self) -> None:
        self._owed = 0.0
        self._last_amount = 0.0
        self._last_time = float("-inf")

    def steps(self, amount: float, now: float) -> int:
        """A new movement makes a step at once, however small: a slow notch on a Mac is a tenth."""
        if not amount:
            return 0
        fresh = now - self._last_time > _PAUSE or amount * self._last_amount < 0
        self._last_amount, self._last_time = amount, now
        if fresh:
            self._owed = 0.0
            return int(amount) or (1 if amount > 0 else -1)
        self._owed += amount
        whole = int(self._owed)
        self._owed -= whole
        return whole
