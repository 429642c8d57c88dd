"""Rows for a menu of thousands, each made only when it comes near the screen."""

from collections.abc import Callable

from shared.ui.menu import Row

_NEAR = 12  # rows on either side of the focus: as many as a page shows
_UNMADE = Row("")


class LongList:
    def __init__(self, length: int, make: Callable[[int], Row]) -> None:
        self._rows, self._make = [_UNMADE] * length, make

    def around(self, focus: int) -> list[Row]:
        """Returns every row, but builds only those near enough to `focus` to be on screen."""
        focus = min(focus, len(self._rows) - 1)
        for index in range(max(0, focus - _NEAR), min(len(self._rows), focus + _NEAR + 1)):
            if self._rows[index] is _UNMADE:
                self._rows[index] = self._make(index)
        return self._rows
