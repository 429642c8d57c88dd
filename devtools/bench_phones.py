"""How long a phone's press takes to reach a tick, on loopback, with the window at 60 Hz."""

import random
import statistics
import threading
import time

from devtools.driver import Driver
from devtools.phones.pretend import PretendPhone, on_loopback, until
from shared.commands import Command
from shared.mode import installed_modes
from shared.world import TICK, Options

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
