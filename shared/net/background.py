"""The one thread in which the network's libraries run, so that no frame waits for them."""

import asyncio
import atexit
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from functools import cache
from typing import Any, TypeVarTuple

_SWITCH_INTERVAL = 0.0005  # seconds; Python's 0.005 keeps a packet waiting behind a busy frame
_GOODBYES = 3.0  # seconds that the program waits at its exit

Work = Coroutine[Any, Any, None]
Arguments = TypeVarTuple("Arguments")

_closing: set[Future[None]] = set()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    # Windows' own loop, in some Pythons, stops reading a UDP socket when one peer's port closes.
    loop = asyncio.SelectorEventLoop()
    # A link or a socket that fails is reported through `poll`, and must not print a traceback.
    loop.set_exception_handler(lambda _loop, _context: None)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    threading.Thread(target=loop.run_forever, name="network", daemon=True).start()
    atexit.register(lambda: wait(list(_closing), _GOODBYES))
    return loop


def call(function: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
    _loop().call_soon_threadsafe(function, *arguments)


def start(work: Work) -> Future[None]:
    return asyncio.run_coroutine_threadsafe(work, _loop())


def finish(work: Work) -> None:
    """Starts work like `start`, but the program waits a moment for it before it exits."""
    future = start(work)
    _closing.add(future)
    future.add_done_callback(_closing.discard)


class Chores:
    """Tasks of the background thread that are stopped together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._tasks)

    def add(self, work: Work) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self, after: float = 0) -> None:
        """Cancels those that have not ended `after` so many seconds, and waits for them."""
        if after and self._tasks:
            await asyncio.wait(self._tasks, timeout=after)
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)
