"""Runs inside the page: the tour of screens and the benchmark, with the desktop's own `Driver`."""

from __future__ import annotations

import random
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING

from devtools.driver import Driver
from shared.storage.folders import Folders
from shared.world import TICK

if TYPE_CHECKING:
    from web.browser.host import Host


class PageDriver(Driver):
    def __init__(self, host: Host, language: str = "en") -> None:
        """The launcher, with an empty data folder that is not kept."""
        random.seed(0)
        self.app = self._host = host
        self.home = Path(mkdtemp())
        host.unload()
        host.wake(Folders.under(self.home))
        self.use_language(language)
        self.frame()
        self.frame()

    def frame(self) -> None:
        self._host.redraw()
        self._host.frame(TICK)

    def send(self, event: str, *arguments: object) -> None:
        getattr(self.app, event)(*arguments)


def stops() -> list[str]:
    from devtools.tour import STOPS

    return list(STOPS)


def keep_busy(host: Host, game: str, variant: str) -> None:
    """Shows one of `BUSY_GAMES`, or with no such game the launcher."""
    from devtools.bench_frames import show_busy_play
    from devtools.busy_games import BUSY_GAMES

    driver = PageDriver(host)
    if game in BUSY_GAMES:
        show_busy_play(driver, game, BUSY_GAMES[game][variant])


def probe() -> None:
    """A tenth of a millisecond of plain Python."""
    seen = {}
    for number in range(500):
        seen[number % 37] = number * 0.5, min(number, 3)


def visit(host: Host, stop: str, language: str) -> str:
    """Says why, if the stop needs what a browser lacks, such as a room or pyglet's gamepad."""
    from devtools.tour import STOPS

    driver = PageDriver(host, language)
    host.guard.strict = True
    try:
        STOPS[stop](driver)
    except Exception as problem:
        return f"{type(problem).__name__}: {problem}"
    finally:
        host.guard.strict = False
    host.screens.fade = 1
    return ""
