"""Ctrl-C and SIGTERM, held back until the work in hand is at a safe place to stop."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def held_interrupts() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether to stop, and raises `KeyboardInterrupt` at the end if so.

    Raised where it lands, it could break off a physics callback and so change the game. A second
    signal is not held back, which is the way out of a bot that never returns.
    """
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) > 1:
            raise KeyboardInterrupt

    earlier = {}
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                earlier[number] = signal.signal(number, note)
    try:
        yield lambda: bool(received)
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
    if received:
        raise KeyboardInterrupt
