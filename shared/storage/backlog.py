"""Writes that happen on a background thread, and are tried again until they work."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from shared.files import Notify, cause

T = TypeVar("T")

RETRY_SECONDS = 3


class _AtOnce(Executor):
    """Does each job as it is given."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as problem:
            future.set_exception(problem)
        return future


def _one_worker() -> Executor:
    """Jobs run in order. WebAssembly has no threads, and its files are in memory, so it waits."""
    if sys.thread_info.name == "pthread-stubs":
        return _AtOnce()
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix="replays")


@dataclass
class Job:
    do: Callable[[], None]
    complaint: str
    """The notice if the job fails, with a blank for `reason`. Empty if nothing is at stake."""
    routine: bool = False
    """The player did not ask for this job, so its complaint is not repeated."""
    after: Hashable = None
    """The key of a job that must have worked first."""
    complained: bool = False


class Backlog:
    """Everything but `say` is for the main thread."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._writer = _one_worker()
        self._lock = threading.Lock()
        self._owed: dict[Hashable, Job] = {}
        self._rounds: deque[Future[None]] = deque()
        self._news: deque[str] = deque()
        self._complaints: set[str] = set()  # since everything last worked
        self._retry_at = 0.0
        self.recoveries = 0
        """How often everything has been written after a complaint."""

    def add(self, key: Hashable, job: Job) -> None:
        """Queues a job, replacing any pending job with the same key."""
        with self._lock:
            self._owed.pop(key, None)
            self._owed[key] = job
        self._start_round()

    def say(self, text: str) -> None:
        """Lets a job tell the player something, at the next `poll`."""
        self._news.append(text)

    def poll(self) -> None:
        while self._rounds and self._rounds[0].done():
            self._rounds.popleft().result()
        while self._news:
            self._notify(self._news.popleft())
        if self._owed and not self._rounds and time.monotonic() > self._retry_at:
            self._start_round()

    def wait(self) -> None:
        """Blocks until every job so far is on the disk, or has failed once more."""
        if self._owed:
            self._start_round()
        if self._rounds:
            self._rounds[-1].exception()
        self.poll()

    def close(self) -> bool:
        """False if something of the player's could not be written even now."""
        self.wait()
        self._writer.shutdown()
        owed, self._owed = self._owed, {}
        return not any(job.complained and job.after is None for job in owed.values())

    def _start_round(self) -> None:
        self._rounds.append(self._writer.submit(self._round))

    def _round(self) -> None:
        with self._lock:
            jobs = list(self._owed.items())
        for key, job in jobs:
            if job.after not in self._owed:
                self._attempt(key, job)
        if not self._owed:
            self.recoveries += bool(self._complaints)
            self._complaints.clear()
        self._retry_at = time.monotonic() + RETRY_SECONDS

    def _attempt(self, key: Hashable, job: Job) -> None:
        try:
            job.do()
        except OSError as problem:
            self._complain(job, problem)
            return
        except Exception:
            self._strike(key, job)  # our own fault, which `poll` raises
            raise
        self._strike(key, job)

    def _strike(self, key: Hashable, job: Job) -> None:
        with self._lock:
            if self._owed.get(key) is job:
                del self._owed[key]

    def _complain(self, job: Job, problem: OSError) -> None:
        if job.complaint and not job.complained:
            job.complained = True
            text = job.complaint.format(reason=cause(problem))
            if not (job.routine and text in self._complaints):
                self._complaints.add(text)
                self.say(text)
