"""Which person each gamepad and each half of the keyboard belongs to."""

from collections.abc import Iterable, Sequence

from shared.desktop.devices.pad import Pad
from shared.storage.bindings import Group

Source = Group | Pad
"""One player's keys, or one gamepad."""

KEY_GROUPS = (Group.PLAYER1, Group.PLAYER2)


def free_keys(taken: Sequence[Source | None], seat: int) -> Group | None:
    """A half of the keyboard that nobody has: the seat's own, if it can."""
    free = [keys for keys in KEY_GROUPS if keys not in taken]
    return free[min(seat, len(free) - 1)] if free else None


class Seating:
    """Until players choose, pads take the seats in the order they were plugged in."""

    def __init__(self) -> None:
        self.taken: list[Source | None] = [None, None]
        """One entry for each person in the game. Bots have none."""

    def make_room(self, humans: int, pads: Iterable[Pad]) -> None:
        """A choice made for another number of people no longer holds."""
        if humans != len(self.taken):
            self.taken = [None] * humans
            for pad in pads:
                self.offer_seat(pad)

    def offer_seat(self, pad: Pad) -> None:
        if None in self.taken and pad not in self.taken:
            self.taken[self.taken.index(None)] = pad

    def unplug(self, pad: Pad) -> None:
        self.taken = [None if source is pad else source for source in self.taken]

    def sources(self) -> list[Source | None]:
        """What drives each seat. The keyboard stands in for missing pads while it lasts."""
        sources = list(self.taken)
        for seat, source in enumerate(sources):
            if source is None:
                last_to_fill = None not in sources[seat + 1 :]
                sources[seat] = free_keys(sources, seat if last_to_fill else 0)
        return sources
