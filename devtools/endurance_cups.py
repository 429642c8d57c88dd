"""Cup after Cup in the real window, while phones join, play, lock and leave."""

import gc
import random
import time
from collections import Counter
from collections.abc import Iterator

import psutil

from devtools.driver import Driver
from devtools.phones.pretend import PLAYING_BUTTONS, PretendPhone, on_loopback, until
from shared.world import MAX_SEATS, TICK_RATE

_STEP = 20  # ticks between the phones' messages
_DRAW_EVERY = 10  # steps
_LONGEST_ROUND = 5  # minutes


class Evening:
    """Its clock is the game's, so an hour takes only as long as its ticks do."""

    def __init__(self, driver: Driver, seed: int) -> None:
        self.driver, self.dice, self.counts = driver, random.Random(seed), Counter[str]()
        on_loopback(driver)
        self._phones = driver.app.routes.phones
        self._server = self._phones.open()
        self._pads: list[PretendPhone] = []
        driver.tap("c")

    def minutes(self, count: int) -> Iterator[float]:
        """Yields the resident megabytes after each."""
        last_round = 0, 0  # how many there had been, and in which minute
        for minute in range(count):
            for step in range(60 * TICK_RATE // _STEP):
                self._step()
                if step % _DRAW_EVERY == 0:
                    self.driver.frame()
            if self.counts["RoundScreen"] > last_round[0]:
                last_round = self.counts["RoundScreen"], minute
            elif minute - last_round[1] > _LONGEST_ROUND:
                raise AssertionError(f"stuck on {type(self.driver.app.screens.top).__name__}")
            gc.collect()
            yield psutil.Process().memory_info().rss / 2**20

    def _step(self) -> None:
        screen = type(self.driver.app.screens.top).__name__
        for pad in self._pads:
            pad.hold(*self.dice.sample(PLAYING_BUTTONS, 2) if screen == "RoundScreen" else ())
            assert pad.seat
        time.sleep(0.001)
        self.driver.ticks(_STEP)
        top = self.driver.app.screens.top
        if screen == "RoundScreen" and self._pads and self.dice.random() < 0.005:
            self._lock(self.dice.choice(self._pads))
        elif type(top).__name__ != screen:
            self.counts[type(top).__name__] += 1
        elif screen == "PartyScreen":  # The Cup is waiting for someone who has no device.
            self.counts["waited for"] += 1
            self._join()
            self.driver.tap("escape")
        elif screen in ("HomeCup", "PodiumScreen", "RoundPause") and self.dice.random() < 0.2:
            if screen == "HomeCup":
                self._come_or_go()
            self.driver.tap("enter")

    def _join(self, token: str = "") -> None:
        pad = PretendPhone(self._server.url, token, name=f"Guest {self.counts['joined']}")
        until(lambda: pad.seat, lambda: self.driver.ticks(1))
        self._pads.append(pad)

    def _lock(self, pad: PretendPhone) -> None:
        self._pads.remove(pad)
        pad.socket.close()
        self._join(pad.token)
        self.counts["locked"] += 1

    def _come_or_go(self) -> None:
        party = self.driver.app.shell.devices.party
        if len(self._pads) > self.dice.randrange(MAX_SEATS):
            pad = self._pads.pop(self.dice.randrange(len(self._pads)))
            party.leave(next(m for m in party.people if m.place == pad.seat["seat"]))
            self.driver.ticks(1)
            pad.socket.close()
            self.counts["left"] += 1
        elif party.next_place is not None:
            self._join()
            self.counts["joined"] += 1
