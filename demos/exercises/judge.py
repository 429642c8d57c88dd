"""Has a file marked in another process, so that nothing in it can hang or crash this one."""

import multiprocessing
from pathlib import Path
from time import monotonic

from demos.exercises.marking import PULSE_SECONDS, Pulse, Verdict, mark
from shared.errors import printable

CALL_SECONDS = 2.0  # for one call of `solve`
LOAD_SECONDS = 8.0  # for the file's own imports
TOTAL_SECONDS = 60.0
_STUCK_PULSES = 10  # from within one call; with fewer, the machine may just be busy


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
        self._repeats = 0  # and how often since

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
        return self._time_out()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _hear(self, pulse: Pulse) -> None:
        if self._pulse and pulse.calls == self._pulse.calls:
            self._repeats += 1
        else:
            self._since, self._repeats = monotonic(), 0
        self._pulse = pulse

    def _time_out(self) -> Verdict | None:
        pulse, waited = self._pulse, monotonic() - self._since
        if pulse and self._repeats >= _STUCK_PULSES:
            if waited > (CALL_SECONDS if pulse.calls else LOAD_SECONDS):
                during = f"\nIt was in {pulse.call}." if pulse.call else ""
                return self._problem(f"timed out. Is there an endless loop?{during}", pulse.line)
        elif pulse and waited > LOAD_SECONDS:  # One long operation stops even the pulse.
            return self._problem("timed out, in a single huge calculation.")
        if monotonic() - self._began > TOTAL_SECONDS:
            return self._problem(f"timed out: all the cases must take under {TOTAL_SECONDS:g} s.")
        return None

    def _problem(self, what: str, line: int | None = None) -> Verdict:
        where = printable(f"{self._path}, line {line}" if line else str(self._path))
        return Verdict(f"{where}: {what}")
