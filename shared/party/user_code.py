"""A user's own Python file: a bot, a scene or an exercise. Only the command line may name one."""

import dis
import io
import linecache
import os
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from shared.errors import BumpcadeError, printable
from shared.text.decoding import decode
from shared.text.i18n import _

PATIENCE = 3.0  # s that one call may take before the watchdog speaks
CALL_SECONDS = 2.0  # that one call into a scene or an exercise may take
LOAD_SECONDS = 5.0  # that running its file may take
_LONGEST_GAP = 0.25  # s counted for any one line, so that a busy or sleeping machine is no loop
_NUMBERS = count(1)


class UserCodeError(BumpcadeError):
    """The fault is in the user's file, and the message names its line."""


class TimedOut(BaseException):
    """Raised in the user's code by `TimeLimit`. Its `except Exception` does not catch this."""


def load_user_file(path: Path) -> ModuleType:
    """Runs the file afresh, under a name of its own, so that a `tanks.py` hides nothing of ours."""
    try:
        source = decode(path.read_bytes()).text
    except OSError as problem:
        name = printable(str(path))
        raise UserCodeError(f"Cannot read {name}: {problem.strerror}. Check the path.") from None
    module = ModuleType(f"bumpcade_user_{next(_NUMBERS)}")
    module.__file__ = str(path.resolve())
    sys.modules[module.__name__] = module  # dataclasses look their module up
    # `inspect` then shows the source that ran, whatever the file's encoding or later edits.
    lines = io.StringIO(source, newline=None).readlines()
    linecache.cache[module.__file__] = (len(source), None, lines, module.__file__)
    # Last on the path, its folder offers the files beside it and takes no name from anything else.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with naming_interrupted_line(path):
            exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit, TimedOut) as error:
        raise UserCodeError(blame(error, path)) from error
    return module


def blame(error: BaseException, path: Path, otherwise: int | None = None) -> str:
    """One line: the file, the last of its lines that was running, and what went wrong.

    `otherwise` is the line to name if none was, as when a function takes the wrong arguments.
    """
    line = line_of(error, path) or otherwise
    where = f"{path}, line {line}" if line else str(path)
    if isinstance(error, TimedOut):
        return printable(f"{where}: {_('timed out. Is there an endless loop?')}")
    what = error.msg if isinstance(error, SyntaxError) and _is_in(error, path) else str(error)
    return printable(f"{where}: {type(error).__name__}: {what[:300]}".removesuffix(": "))


def line_of(error: BaseException, path: Path) -> int | None:
    """The last line of the file that was running when the error arose, if any was."""
    if isinstance(error, SyntaxError) and _is_in(error, path):
        return error.lineno
    return _last_line_in(traceback.extract_tb(error.__traceback__), path)


def _is_in(error: SyntaxError, path: Path) -> bool:
    return error.filename == str(path.resolve())


class TimeLimit:
    """Within it, code from the file or from beside it raises `TimedOut` once it has run too long.

    It traces that code line by line, so it needs no thread or signal, and works in a browser. It
    does nothing under a debugger, and cannot interrupt one long call into C. It may be used again.
    """

    def __init__(self, path: Path, seconds: float | None = None) -> None:
        self._seconds = seconds or CALL_SECONDS
        self._folder = str(path.resolve().parent)
        self._depth, self._tracing = 0, False

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth == 1 and sys.gettrace() is None:
            self._spent, self._last, self._tracing = 0.0, time.monotonic(), True
            sys.settrace(self._on_call)

    def __exit__(self, *_error: object) -> None:
        self._depth -= 1
        if self._tracing and not self._depth:
            self._tracing = False
            sys.settrace(None)

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_code.co_filename.rpartition(os.sep)[0] != self._folder:
            return None
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _argument: object) -> Any:
        now = time.monotonic()
        self._spent += min(now - self._last, _LONGEST_GAP)
        self._last = now
        if self._spent > self._seconds and event in ("line", "opcode") and self._tracing:
            raise self._timed_out(frame)
        return self._on_line

    def _timed_out(self, frame: FrameType) -> TimedOut:
        """Raising ends the tracing, so it starts again if a bare `except:` drops the error."""

        class Insistent(TimedOut):
            def __del__(_error) -> None:
                if self._tracing:
                    frame.f_trace = self._on_line
                    sys.settrace(self._on_call)

        return Insistent()


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """Python 3.11 reports no line for `while True: pass`, so each instruction must be traced."""
    return any(i.opname == "JUMP_BACKWARD" and i.argval == i.offset for i in dis.Bytecode(code))


@contextmanager
def naming_interrupted_line(path: Path) -> Iterator[None]:
    """Ctrl+C is the way out of an endless loop, and says where the loop is."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        if line := line_of(interrupt, path):
            print(printable(f"{path}, line {line}: this was running."), file=sys.stderr)
        raise


class Watchdog:
    """Says where a call is, once it has run so long that it may never end.

    It stops nothing: the user may be in a debugger.
    """

    def __init__(self) -> None:
        self._call: tuple[Path, int] | None = None
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, path: Path) -> Iterator[None]:
        self._call = path, threading.get_ident()
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._watch, args=(self._call,), daemon=True)
            self._thread.start()
        try:
            yield
        finally:
            self._call = None

    def _watch(self, call: tuple[Path, int]) -> None:
        while True:
            time.sleep(PATIENCE)
            if not (running := self._call):
                return  # the next call starts another thread
            path, thread = running
            stack = traceback.extract_stack(sys._current_frames().get(thread))
            if running is call and (line := _last_line_in(stack, path)):
                advice = "Is it an endless loop? Ctrl+C, twice if need be, stops it."
                print(printable(f"{path}, line {line}: still running. {advice}"), file=sys.stderr)
                return
            call = running


def _last_line_in(frames: traceback.StackSummary, path: Path) -> int | None:
    file = str(path.resolve())
    return next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)
