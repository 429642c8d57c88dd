"""One phone as a device: its page's states turned back into presses and releases."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from shared.desktop.devices.device import Device
from shared.desktop.phones.messages import BUTTONS, Button, Buttons, Rumble, Seated

if TYPE_CHECKING:
    from shared.desktop.phones.server import Link

_MOST_WAITING = 200  # presses and releases; the longest stall that is ridden out leaves about 100


class Phone(Device):
    def __init__(self) -> None:
        super().__init__("Phone", "phone")
        self.link: Link | None = None
        """None while it is away."""
        self.heard_at = self.told_at = 0.0
        self.told: Seated | None = None
        self.is_dismissed = False
        self._presses: dict[Button, int] = {}
        self._held: list[Button] = []  # once all that waits has happened
        self._waiting: deque[tuple[Button, bool]] = deque()

    def has(self, button: str) -> bool:
        return button in BUTTONS

    def rumble(self, strength: float, seconds: float) -> None:
        if self.link:
            self.link.tell(Rumble(round(1000 * strength * seconds)))

    def dismissed(self) -> None:
        self.is_dismissed = True

    def connect(self, link: Link | None, now: float) -> None:
        """Presses that were on their way are forgotten, or they would land in the pause menu."""
        self.link, self.heard_at, self.told = link, now, None
        self._presses, self._held = {}, []
        self._waiting.clear()

    def hear(self, state: Buttons) -> bool:
        """False if no thumbs could have done this."""
        new = {b: state.presses.get(b, 0) - self._presses.get(b, 0) for b in BUTTONS}
        if min(new.values()) < 0 or len(self._waiting) + 2 * sum(new.values()) > _MOST_WAITING:
            return False
        self._presses = state.presses
        for button in [*(b for b in BUTTONS if b not in state.held), *state.held]:
            for _press in range(new[button]):
                self._set(button, False)
                self._set(button, True)
            self._set(button, button in state.held)
        return True

    def let_go(self) -> None:
        """Releases every button, until the page is heard to hold it still."""
        for button in list(self._held):
            self._set(button, False)

    def changes(self) -> Iterator[tuple[Button, bool]]:
        """This frame's button changes, in order. A second change waits, so every tap counts."""
        changed = set()
        while self._waiting and self._waiting[0][0] not in changed:
            changed.add(self._waiting[0][0])
            yield self._waiting.popleft()

    def _set(self, button: Button, down: bool) -> None:
        if down != (button in self._held):
            (self._held.append if down else self._held.remove)(button)
            self._waiting.append((button, down))
