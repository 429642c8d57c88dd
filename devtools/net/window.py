"""One side of a game between two real windows, from the launcher through a match and a rematch.

`scripts/check-network windows` runs it on each of two sealed hosts.
"""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from devtools.driver import Driver
from devtools.net.processes import PATIENCE, expect
from devtools.net.sealed import SEALED, own_namespace
from shared.net.permission import allow_sockets
from shared.world import TICK, TICK_RATE

_MATCH_TICKS = 4 * TICK_RATE


class Seated:
    """A player who waits for what they see, so that a busy machine only makes it slower."""

    def __init__(self, name: str, folder: Path, pictures: Path) -> None:
        self.driver = Driver.fresh(folder)
        self.driver.app.shell.settings.name_seat(0, name)
        self._name, self._pictures, self._taken = name, pictures, 0

    @property
    def top(self) -> Any:
        return self.driver.app.screens.top

    def until(self, done: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done():
            expect(time.monotonic() < deadline, f"stuck on {self.driver.texts()}")
            self.driver.ticks(1)
            time.sleep(TICK)

    def sees(self, screen: str, picture: str) -> None:
        self.until(lambda: type(self.top).__name__ == screen)
        self.driver.wait(0.7)
        self.shoot(picture)

    def shoot(self, what: str) -> None:
        self._taken += 1
        self.driver.shot(self._pictures / f"{self._name.lower()}-{self._taken:02}-{what}.png")

    def enter(self, hosting: bool) -> Any:
        driver = self.driver
        self.shoot("launcher")
        driver.click(*next(t for t in driver.drawn() if t.text == "Play together").box.centre)
        if hosting:
            driver.choose("Host on this network")
            room = self.top.room
            room.limit = _MATCH_TICKS
            driver.tap("down", "right")
            self.sees("KnockDialog", "knock")
            driver.choose("Let them in")
        else:
            driver.choose("Join a room")
            self.until(lambda: self.top.rows()[0].enabled)
            self.shoot("rooms")
            driver.tap("enter")
            room = self.top.room
        self.until(lambda: room.choice and room.seats[1:] and room.seats[1] and room.seats[1].ping)
        self.shoot("room")
        return room

    def play(self, room: Any, ready: str, key: str) -> None:
        driver = self.driver
        driver.choose(ready)
        self.sees("MatchScreen", "count")
        self.until(lambda: room.match.run.ticks)
        for held in (key, "space"):
            driver.down(held)
        self.until(lambda: room.match.run.ticks > _MATCH_TICKS // 2)
        self.shoot("match")
        for held in (key, "space"):
            driver.up(held)
        self.sees("ResultDialog", "result")
        print(room.match.run.world.hash(), flush=True)


def main(role: str, folder: Path, pictures: Path) -> None:
    expect(os.environ.get(SEALED) == own_namespace(), "this is no sealed host")
    allow_sockets()
    hosting = role == "host"
    player = Seated("Ada" if hosting else "Mei", folder, pictures)
    room = player.enter(hosting)
    player.play(room, "Ready!", "up")
    player.play(room, "Rematch", "left" if hosting else "right")
    player.until(lambda: not room.playing)
    player.driver.app.unload()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
