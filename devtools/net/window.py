"""One side of a game between two real windows, from the launcher through a match and a rematch.

`scripts/check-network windows` runs it on each of two sealed hosts. The host plays by keyboard in
English, and the guest by gamepad in Chinese.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from devtools.net.processes import PATIENCE, CheckFailedError
from devtools.net.sealed import refuse_unless_sealed
from shared.net.permission import allow_sockets
from shared.text.i18n import _
from shared.world import TICK, TICK_RATE

_MATCH_TICKS = 6 * TICK_RATE
_BUTTONS = {"enter": "a", "space": "a", "escape": "start"}


class Seated:
    """A player who waits for what they see, so that a busy machine only makes it slower."""

    def __init__(self, role: str, folder: Path, pictures: Path) -> None:
        self.hosting = role == "host"
        self.driver = Driver.fresh(folder, "en" if self.hosting else "zh_CN")
        self.driver.app.shell.settings.name_seat(0, "Ada" if self.hosting else "小梅")
        self._pad = None if self.hosting else self.driver.pads.plug(FakePad())
        self._role, self._pictures, self._taken = role, pictures, 0

    @property
    def top(self) -> Any:
        return self.driver.app.screens.top

    def hold(self, key: str, down: bool) -> None:
        """A key, or the pad's button that does the same."""
        if self._pad:
            (self._pad.press if down else self._pad.release)(_BUTTONS.get(key, f"dp{key}"))
        else:
            (self.driver.down if down else self.driver.up)(key)

    def tap(self, *keys: str) -> None:
        for key in keys:
            self.hold(key, True)
            self.hold(key, False)
            self.driver.ticks(1)

    def choose(self, label: str) -> None:
        self.until(lambda: self.top.menu.focused.label == _(label), "down")
        self.tap("enter")

    def until(self, done: Callable[[], object], *tapping: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done():
            if time.monotonic() > deadline:
                raise CheckFailedError(f"stuck on {self.driver.texts()}")
            self.tap(*tapping)
            self.driver.ticks(1)
            time.sleep(TICK)

    def sees(self, screen: str, picture: str) -> None:
        self.until(lambda: type(self.top).__name__ == screen)
        self.driver.wait(0.7)
        self.shoot(picture)

    def shoot(self, what: str) -> None:
        self._taken += 1
        self.driver.shot(self._pictures / f"{self._role}-{self._taken:02}-{what}.png")

    def enter(self) -> Any:
        self.tap("down")
        self.until(lambda: self.top.focused.label == _("Play together"), "right")
        self.shoot("launcher")
        joining = ["enter", "up"] if self._pad else []  # A pad's first press takes a seat.
        self.tap("enter", *joining, "up", "enter")  # through the party, whose last row leads on
        self.shoot("start")
        if self.hosting:
            self.choose("Host on this network")
            room = self.top.room
            room.limit = _MATCH_TICKS
            self.tap("down", "right")
            self.sees("KnockDialog", "knock")
            self.choose("Let them in")
        else:
            self.choose("Join a room")
            self.until(lambda: self.top.rows()[0].enabled)
            self.shoot("rooms")
            self.tap("enter")
            room = self.top.room
        self.until(lambda: room.choice and room.seats[1:] and room.seats[1] and room.seats[1].ping)
        self.shoot("room")
        return room

    def play(self, room: Any, ready: str, key: str, *, pausing: bool) -> None:
        self.choose(ready)
        self.until(lambda: room.playing and room.match.wait is not None)
        self.shoot("count")
        self.until(lambda: room.match.run.ticks)
        for held in (key, "space"):
            self.hold(held, True)
        self.until(lambda: room.match.run.ticks > _MATCH_TICKS // 3)
        self.shoot("match")
        for held in (key, "space"):
            self.hold(held, False)
        if pausing:
            self._pause(room)
        self.sees("ResultDialog", "result")
        print(room.match.run.world.hash(), flush=True)

    def _pause(self, room: Any) -> None:
        """The guest pauses until the host has seen it, and shown so by pausing too."""
        if self.hosting:
            self.until(lambda: room.seats[1].pausing)
            self.shoot("paused")
            self.tap("escape")
            self.until(lambda: not room.seats[1].pausing)
        else:
            self.tap("escape")
            self.until(lambda: room.seats[0].pausing)
            self.shoot("paused")
        self.choose("Resume")


def main(role: str, folder: Path, pictures: Path) -> None:
    refuse_unless_sealed()
    allow_sockets()
    player = Seated(role, folder, pictures)
    room = player.enter()
    player.play(room, "Ready!", "up", pausing=True)
    player.play(room, "Rematch", "left" if player.hosting else "right", pausing=False)
    player.until(lambda: not room.playing)
    player.driver.app.unload()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
