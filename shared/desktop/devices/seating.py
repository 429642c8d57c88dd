"""Which of two players each gamepad and each half of the keyboard belongs to."""

from shared.desktop.devices.pad import Pad
from shared.storage.bindings import Group

Source = Group | Pad
"""One player's keys, or one gamepad."""

KEY_GROUPS = (Group.PLAYER1, Group.PLAYER2)


class Seating:
    """Until players choose, pads take the seats in the order they were plugged in."""

    def __init__(self) -> None:
        self.taken: list[Source | None] = [None, None]

    def offer_seat(self, pad: Pad) -> None:
        if None in self.taken and pad not in self.taken:
            self.taken[self.taken.index(None)] = pad

    def unplug(self, pad: Pad) -> None:
        self.taken = [None if source is pad else source for source in self.taken]

    def seat_of(self, source: Source) -> int | None:
        if source in self.taken:
            return self.taken.index(source)
        if isinstance(source, Pad):
            return None
        for seat, other in enumerate(self.taken):
            if isinstance(other, Group):
                # Beside a pad, one player has the whole keyboard. If the pad goes, they share it.
                return seat if self.taken[1 - seat] else 1 - seat
        return KEY_GROUPS.index(source)

    def source_of(self, seat: int) -> Source:
        return self.taken[seat] or next(keys for keys in KEY_GROUPS if self.seat_of(keys) == seat)
