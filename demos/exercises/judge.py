"""Has a file marked in another process, so that nothing in it can hang or crash this one."""

import multiprocessing
import os
import signal
import threading
from pathlib import Path
from time import monotonic
from typing import Any

from demos.exercises import marking
from demos.exercises.marking import Verdict, mark
from demos.exercises.own_exercise import find_exercise
from shared.errors import BumpcadeError, printable
from shared.text.i18n import _, language, set_language

_BEAT_SECONDS = 0.1  # between two reports of progress


class Judge:
    def __init__(self, exercise: str, path: Path, *, with_map: bool = False) -> None:
        """`exercise` is a name or a teacher's file, as the command line gives it."""
        # Never a fork: it would inherit the window, and Windows has none.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_mark, args=(theirs, exercise, path, with_map, language()), daemon=True
        )
        self._process.start()
        theirs.close()
        self._path, self._began = path, monotonic()
        self._heard: float | None = None  # when the process last reported progress

    def wait(self) -> Verdict:
        try:
            while (verdict := self.poll(_BEAT_SECONDS)) is None:
                pass
        finally:
            self.stop()
        return verdict

    def poll(self, seconds: float = 0) -> Verdict | None:
        """Returns the verdict once there is one. Call `stop` after that."""
        try:
            while self._pipe.poll(seconds):
                message, seconds, self._heard = self._pipe.recv(), 0, monotonic()
                if isinstance(message, Verdict):
                    return message
        except (EOFError, OSError):
            return self._problem(marking.CRASHED)
        if self._heard and monotonic() - self._heard > marking.SILENT_SECONDS:
            return self._problem(marking.SILENT)
        if monotonic() - self._began > marking.TOTAL_SECONDS:
            return self._problem(marking.TOO_SLOW)
        return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _problem(self, what: str) -> Verdict:
        return Verdict(f"{printable(str(self._path))}: {_(what)}")


def _mark(pipe: Any, exercise: str, path: Path, with_map: bool, spoken: str) -> None:
    """The other process. It sends None now and then to show progress, and at last a verdict."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends this
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for stream in (1, 2):  # Output that bypasses `sys.stdout` must not reach the terminal either.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    set_language(spoken)
    due = 0.0

    def beat() -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _BEAT_SECONDS
            pipe.send(None)

    try:
        verdict = mark(find_exercise(exercise), path, with_map=with_map, on_progress=beat)
    except BumpcadeError as problem:  # The fault is in a teacher's exercise.
        verdict = Verdict(str(problem))
    pipe.send(verdict)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
