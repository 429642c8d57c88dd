"""The one thread in which iroh and zeroconf run, so that no frame waits for them."""

import asyncio
import atexit
import sys
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from functools import cache
from typing import Any

_SWITCH_INTERVAL = 0.0005  # seconds; Python's 0.005 keeps a packet waiting behind a busy frame
_GOODBYES = 3.0  # seconds that the program waits at its exit

_closing: set[Future[None]] = set()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    # A link or a socket that fails is reported through `poll`, and must not print a traceback.
    loop.set_exception_handler(lambda _loop, _context: None)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    threading.Thread(target=loop.run_forever, name="network", daemon=True).start()
    atexit.register(lambda: wait(list(_closing), _GOODBYES))
    return loop


def start(work: Coroutine[Any, Any, None]) -> Future[None]:
    return asyncio.run_coroutine_threadsafe(work, _loop())


def finish(work: Coroutine[Any, Any, None]) -> None:
    """As `start`, for work that the program waits a moment for before it exits."""
    future = start(work)
    _closing.add(future)
    future.add_done_callback(_closing.discard)
