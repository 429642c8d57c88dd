"""Somewhere to do slow work, such as writing a file, that holds up no frame."""

import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class AtOnce(Executor):
    """Does each job as it is given."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as problem:
            future.set_exception(problem)
        return future


def one_worker(name: str) -> Executor:
    """Jobs run in order. WebAssembly has no threads, and its files are in memory, so it waits."""
    if sys.thread_info.name == "pthread-stubs":
        return AtOnce()
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
