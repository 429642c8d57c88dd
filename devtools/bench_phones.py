"""What phones cost, on loopback: the time from a press to its tick, and a frame with four."""

import random
import statistics
import threading
import time

from devtools.bench_frames import Frame, median_wall_at_1080p, p99
from devtools.busy_games import BUSY_GAMES
from devtools.driver import Driver
from devtools.phones.pretend import PLAYING_BUTTONS, PretendPhone, on_loopback, until
from devtools.tour import steps
from shared.commands import Command
from shared.mods import installed_modes
from shared.run import Run
from shared.world import MAX_SEATS, TICK, Options

_PRESSES = 200


def press_to_tick_ms(driver: Driver) -> dict[str, float]:
    """Wall time, from just before a message is sent until a tick of a tank game takes the press."""
    app = driver.app
    on_loopback(driver)
    phone = PretendPhone(app.routes.phones.open().url)
    until(lambda: phone.seat, driver.frame)
    app.routes.ui_of(installed_modes()["tanks"]).play(Options(seed=1))
    take, firing, released = app.shell.devices.commands, threading.Event(), threading.Event()
    taken_at = [0.0]
    delays: list[float] = []

    def commands(humans: int) -> list[Command]:
        given = take(humans)
        if given and given[0].fire and not firing.is_set():
            taken_at[0] = time.perf_counter()
            firing.set()
        elif given and not given[0].fire:
            released.set()
        return given

    def thumb() -> None:
        dice = random.Random(0)
        while len(delays) < _PRESSES:
            phone.hold()
            released.clear()
            if released.wait(0.2):  # No tick comes while the stage's curtain is down.
                time.sleep(dice.uniform(0, 2 * TICK))
                firing.clear()
                sent_at = time.perf_counter()
                phone.hold("a")
                if not firing.wait(5):
                    return
                delays.append(1000 * (taken_at[0] - sent_at))

    app.shell.devices.commands = commands  # type: ignore[method-assign]
    (pressing := threading.Thread(target=thumb, daemon=True)).start()
    due = time.perf_counter()
    while pressing.is_alive():
        driver.frame()
        due = max(due + TICK, time.perf_counter())
        time.sleep(max(0, due - time.perf_counter()))
    phone.socket.close()
    if len(delays) < _PRESSES:
        raise RuntimeError("a press never reached a tick")
    return {"median": statistics.median(delays), "p95": statistics.quantiles(delays, n=20)[-1]}


def four_phones(driver: Driver) -> tuple[Frame, float]:
    """As `busy_play`, in a tank match with four phones that each send 30 messages a second."""
    on_loopback(driver)
    url, dice, done = driver.app.routes.phones.open().url, random.Random(0), threading.Event()
    phones = [PretendPhone(url) for _seat in range(MAX_SEATS)]
    until(lambda: all(phone.seat for phone in phones), driver.frame)

    def thumbs() -> None:
        while not done.wait(2 * TICK):
            for phone in phones:
                phone.hold(*dice.sample(PLAYING_BUTTONS, 2) if dice.random() < 0.2 else phone.held)

    (pressing := threading.Thread(target=thumbs, daemon=True)).start()
    steps.show(driver, Run(installed_modes()["tanks"], BUSY_GAMES["tanks"]["versus"]))
    figures = p99(driver, 300), median_wall_at_1080p(driver)
    done.set()
    pressing.join()
    for phone in phones:
        phone.socket.close()
    return figures
