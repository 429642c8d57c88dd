"""A signal asks the app to quit between two frames, so that what it saves is whole."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # No system has them all.
_PATIENCE = 2.0  # seconds after which another signal breaks into whatever is running


@contextmanager
def quitting_on_signals(quit_soon: Callable[[], None]) -> Iterator[None]:
    """Ctrl-C still ends as a `KeyboardInterrupt`, once the app has saved."""
    received: dict[int, float] = {}

    def handle(number: int, _frame: object) -> None:
        if monotonic() - min(received.values(), default=monotonic()) > _PATIENCE:
            raise KeyboardInterrupt
        received.setdefault(number, monotonic())
        quit_soon()

    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    allowed = threading.current_thread() is threading.main_thread()
    before = {
        number: signal.signal(number, handle)
        for number in numbers
        if allowed and signal.getsignal(number) is not signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)
    if signal.SIGINT in received:
        raise KeyboardInterrupt
