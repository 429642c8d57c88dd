"""Memory, and the CPU of a game at rest. It needs a process of its own: run it as a module."""

import gc
import json
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil

from devtools.driver import Driver
from shared.run import Run
from shared.world import TICK_RATE, Options

_SWITCHES = 300
_HOUR = 60 * 60 * TICK_RATE  # ticks
_DRAW_EVERY = 200  # ticks
_REST = 5  # seconds


def _megabytes() -> float:
    gc.collect()
    return float(psutil.Process().memory_info().rss) / 2**20


def _switch_modes(driver: Driver, times: int) -> None:
    for mode in islice(cycle(driver.app.routes.modes.values()), times):
        driver.app.routes.ui_of(mode).play(Options())
        driver.ticks(10)
        driver.frame()
        driver.app.screens.home()
        driver.frame()


def _show(driver: Driver, game: str, options: Options) -> Any:
    """The tour is not imported for this, since it would be counted with the game."""
    routes = driver.app.routes
    ui: Any = routes.ui_of(routes.modes[game])
    screen = ui.start(Run(routes.modes[game], options, [0, 1]), paused=True)
    driver.app.screens.pop_to(screen)
    return screen


def _play(driver: Driver, ticks: int) -> None:
    """Bots play one game after another, through the real game screen."""
    seed = 0
    while ticks > 0:
        seed += 1
        game = "tanks" if seed % 2 else "down100"
        extras = {"stage": 1 + 3 * seed % 35} if game == "tanks" else {}
        screen = _show(driver, game, Options(seed, 2, extras=extras))
        while ticks > 0 and driver.app.screens.top is screen:
            driver.ticks(_DRAW_EVERY - 1)
            driver.frame()
            ticks -= _DRAW_EVERY
        driver.app.screens.home()


def _resting_cpu_percent(driver: Driver) -> float:
    """In pyglet's own loop, at its own pace."""
    import pyglet

    driver.wait(1)
    while driver.app.compositor.toasts.waiting:  # of the games that this benchmark left suspended
        driver.wait(1)
    driver.frame()
    pyglet.clock.schedule_once(lambda _seconds: driver.app.quit(), _REST)
    began = time.process_time()
    driver.app.run()
    return 100 * (time.process_time() - began) / _REST


def measure(driver: Driver) -> dict[str, float]:
    # Every mode, theme and sound is met once first: loading them is not growth.
    _switch_modes(driver, 12)
    _play(driver, _HOUR // 6)
    warm = _megabytes()
    _switch_modes(driver, _SWITCHES)
    _play(driver, _HOUR)
    after = _megabytes()
    _show(driver, "tanks", Options(1, 2)).pause()
    paused = _resting_cpu_percent(driver)
    driver.app.screens.home()
    driver.send("on_hide")
    return {
        "memory_mb": after,
        "memory_growth_mb": after - warm,
        "paused_cpu_percent": paused,
        "minimised_cpu_percent": _resting_cpu_percent(driver),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        driver = Driver.fresh(Path(home))
        print(json.dumps(measure(driver)))
        driver.app.unload()
