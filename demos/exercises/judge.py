"""Has a file marked in another process, so that nothing in it can hang or crash this one."""

import multiprocessing
from pathlib import Path
from time import monotonic

from demos.exercises.marking import PULSE_SECONDS, Pulse, Verdict, mark
from shared.errors import printable

CALL_SECONDS = 2.0  # for one call of `solve`
LOAD_SECONDS = 8.0  # for the file's own imports
TOTAL_SECONDS = 60.0


class Judge:
    def __init__(self, exercise: str, path: Path, *, with_map: bool = False) -> None:
        # Never a fork: it would inherit the window, and Windows has none.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(
            target=mark, args=(theirs, exercise, path, with_map), daemon=True
        )
        self._process.start()
        theirs.close()
        self._path, self._began = path, monotonic()
        self._pulse: Pulse | None = None
        self._since = self._began  # when that call was first heard of
        self._stuck = False  # heard of twice

    def wait(self) -> Verdict:
        try:
            while (verdict := self.poll(PULSE_SECONDS)) is None:
                pass
        finally:
            self.stop()
        return verdict

    def poll(self, seconds: float = 0) -> Verdict | None:
        """The verdict, once there is one. Then call `stop`."""
        try:
            while self._pipe.poll(seconds):
                message, seconds = self._pipe.recv(), 0
                if isinstance(message, Verdict):
                    return message
                self._hear(message)
        except (EOFError, OSError):
            return self._problem("it ended Python itself before it could be judged.")
        now = monotonic()
        if self._pulse and now - self._since > (
            CALL_SECONDS if self._pulse.calls else LOAD_SECONDS
        ):
            during = f"\nIt was in {self._pulse.call}." if self._stuck and self._pulse.call else ""
            line = self._pulse.line if self._stuck else None
            return self._problem(f"timed out. Is there an endless loop?{during}", line)
        if now - self._began > TOTAL_SECONDS:
            return self._problem(f"timed out: all the cases must take under {TOTAL_SECONDS:g} s.")
        return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _hear(self, pulse: Pulse) -> None:
        self._stuck = self._pulse is not None and pulse.calls == self._pulse.calls
        if not self._stuck:
            self._since = monotonic()
        self._pulse = pulse

    def _problem(self, what: str, line: int | None = None) -> Verdict:
        where = printable(f"{self._path}, line {line}" if line else str(self._path))
        return Verdict(f"{where}: {what}")
