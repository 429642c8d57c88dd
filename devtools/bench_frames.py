"""Frame times on every screen, in the real window."""

import random
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from devtools import tour
from devtools.driver import Driver
from devtools.tour import steps
from shared.commands import Command
from shared.run import Run
from shared.world import TICK, Options, Status, World

_WARM_UP = 20  # frames, in which shaders compile and pictures load
_ROUNDS = 3
_HEAD_START = 600  # ticks
_MOST_SEEDS = 10
_BUSY_FRAMES = 300  # in a round


class Frame(NamedTuple):
    """ms for update plus draw."""

    cpu: float
    """With the renderer's threads."""
    main_thread: float
    wall: float


def _clocks() -> tuple[float, float, float]:
    return time.process_time(), time.thread_time(), time.perf_counter()


def time_frames(driver: Driver, count: int, keys: tuple[str, ...] = ()) -> list[Frame]:
    """`keys` are held at random."""
    app, dice, times = driver.app, random.Random(0), []
    for frame in range(-_WARM_UP, count):
        for key in keys if frame % 10 == 0 else ():
            (driver.down if dice.random() < 0.4 else driver.up)(key)
        began = _clocks()
        app.advance(TICK)
        app.on_draw()
        app.ctx.finish()
        ended = _clocks()
        times.append(
            Frame(*(1000 * (end - start) for start, end in zip(began, ended, strict=True)))
        )
        app.flip()
    for key in keys:
        driver.up(key)
    return times[_WARM_UP:]


def p99(driver: Driver, count: int, keys: tuple[str, ...] = ()) -> Frame:
    return p99_of(lambda: time_frames(driver, count, keys))


def p99_of(a_round: Callable[[], list[Frame]]) -> Frame:
    """The median over several rounds: one burst from a neighbour on the machine spoils a round."""
    rounds = [zip(*a_round(), strict=True) for _round in range(_ROUNDS)]
    tops = [[statistics.quantiles(ms, n=100, method="inclusive")[-1] for ms in r] for r in rounds]
    return Frame(*map(statistics.median, zip(*tops, strict=True)))


def median_wall_at_1080p(driver: Driver) -> float:
    driver.resize(1920, 1080)
    for _frame in range(90):  # paced frames, by which the window learns that it is running late
        driver.frame()
    median = statistics.median(frame.wall for frame in time_frames(driver, 200))
    driver.resize(1280, 720)
    return median


def _perform(driver: Driver, rehearsal: Run, world: World) -> None:
    """Shows `world` with people in its seats, who press what the rehearsal's bots did from there.

    A bot would add the cost of its observations and its thinking, which a person does not.
    """
    keyframes = rehearsal.replay().keyframes
    turns = [turn for keyframe in keyframes for turn in keyframe.open().turns()]
    to_come = iter(turns[len(turns) - (rehearsal.world.tick - world.tick) :])
    devices = driver.app.shell.devices

    def commands(humans: int) -> list[Command]:
        type(devices).commands(devices, humans)  # for its cost
        return list(next(to_come)) if humans else []

    devices.commands = commands  # type: ignore[method-assign]
    steps.show(driver, Run(rehearsal.mode, rehearsal.options, world=world))


def heavy_scene(driver: Driver, game: str, world: World) -> tuple[Frame, float]:
    """As `busy_play`. The scene may be short, so each round begins it again."""
    mode, start = driver.app.routes.modes[game], world.snapshot()
    rehearsal = Run(mode, world.options, range(world.options.players), world)
    for _tick in range(_BUSY_FRAMES + 2 * _WARM_UP):
        rehearsal.step()

    def begin() -> None:
        driver.app.screens.home()
        _perform(driver, rehearsal, mode.restore(start))

    def a_round() -> list[Frame]:
        begin()
        return time_frames(driver, _BUSY_FRAMES)

    frame = p99_of(a_round)
    begin()
    return frame, median_wall_at_1080p(driver)


def show_busy_play(driver: Driver, game: str, options: Options) -> None:
    """From ten seconds in, on the first seed whose game outlasts the measuring."""
    ticks = _HEAD_START + _ROUNDS * (_BUSY_FRAMES + _WARM_UP) + 400
    for _attempt in range(_MOST_SEEDS):
        rehearsal = steps.bots_run(driver, game, options, lambda world: world.tick >= ticks)
        if rehearsal.world.status is Status.PLAYING:
            break
        options = replace(options, seed=options.seed + 1)
    else:
        raise SystemExit(f"No game like {options} lasts {ticks} ticks. Choose a longer one.")
    opening = steps.bots_run(driver, game, options, lambda world: world.tick >= _HEAD_START)
    _perform(driver, rehearsal, opening.world)


def busy_play(driver: Driver, game: str, options: Options) -> tuple[Frame, float]:
    """The p99 at 1280x720, and the median wall time at 1920x1080."""
    show_busy_play(driver, game, options)
    return p99(driver, _BUSY_FRAMES), median_wall_at_1080p(driver)


def stop_p99(driver: Driver, stop: str) -> Frame:
    tour.STOPS[stop](driver)
    handled = ("left", "right", "up", "down", "space") if stop.startswith("scene-") else ()
    return p99(driver, 400 if stop == "launcher" else 100, handled)
