"""Frame times on every screen, in the real window."""

import random
import statistics
from time import process_time

from devtools import tour
from devtools.driver import Driver
from devtools.tour import steps
from shared.world import TICK, Difficulty, Options

_WARM_UP = 20  # frames, in which shaders compile and pictures load
_BUSY_GAMES = {
    "down100": Options(seed=2026, players=2, difficulty=Difficulty.HARD),
    "tanks": Options(seed=3, players=2, extras={"stage": 30}),
}


def frame_ms(driver: Driver, frames: int, keys: tuple[str, ...] = ()) -> list[float]:
    """CPU time for update plus draw, the renderer's threads included. `keys` are held at random."""
    app, dice, times = driver.app, random.Random(0), []
    for frame in range(-_WARM_UP, frames):
        for key in keys if frame % 10 == 0 else ():
            (driver.down if dice.random() < 0.4 else driver.up)(key)
        began = process_time()
        app.advance(TICK)
        app.on_draw()
        app.ctx.finish()
        times.append(1000 * (process_time() - began))
        app.flip()
    for key in keys:
        driver.up(key)
    return times[_WARM_UP:]


def p99(driver: Driver, frames: int, keys: tuple[str, ...] = (), rounds: int = 3) -> float:
    """The median over several rounds: one burst from a neighbour on the machine spoils a round."""
    return statistics.median(
        statistics.quantiles(frame_ms(driver, frames, keys), n=100, method="inclusive")[-1]
        for _round in range(rounds)
    )


def busy_play_p99(driver: Driver, game: str) -> float:
    """Two bots, from ten seconds in."""
    run = steps.bots_run(driver, game, _BUSY_GAMES[game], lambda world: world.tick >= 600)
    steps.show(driver, run)
    return p99(driver, 400)


def stop_p99(driver: Driver, stop: str) -> float:
    tour.STOPS[stop](driver)
    handled = ("left", "right", "up", "down", "space") if stop.startswith("scene-") else ()
    return p99(driver, 400 if stop == "launcher" else 100, handled)
