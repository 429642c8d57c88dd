"""A user's own Python file: a bot, a scene or an exercise. Only the command line may name one."""

import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import ModuleType

from shared.errors import BumpcadeError, printable

PATIENCE = 3.0  # s that one call may take before the watchdog speaks
_NUMBERS = count(1)


class UserCodeError(BumpcadeError):
    """The fault is in the user's file, and the message names its line."""


def load_user_file(path: Path) -> ModuleType:
    """Runs it afresh, under a name of its own, so that a `tanks.py` hides nothing of ours."""
    try:
        source = path.read_bytes()
    except OSError as problem:
        name = printable(str(path))
        raise UserCodeError(f"Cannot read {name}: {problem.strerror}. Check the path.") from None
    module = ModuleType(f"bumpcade_user_{next(_NUMBERS)}")
    module.__file__ = str(path.resolve())
    sys.modules[module.__name__] = module  # dataclasses look their module up
    # Last on the path, its folder offers the files beside it and takes no name from anything else.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with naming_interrupted_line(path):
            exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise UserCodeError(blame(error, path)) from error
    return module


def blame(error: BaseException, path: Path, otherwise: int | None = None) -> str:
    """One line: the file, the last of its lines that was running, and what went wrong.

    `otherwise` is the line to name if none was, as when a function takes the wrong arguments.
    """
    line, what = _last_line(error, path) or otherwise, str(error)
    if isinstance(error, SyntaxError) and error.filename == str(path.resolve()):
        line, what = error.lineno, error.msg
    where = f"{path}, line {line}" if line else str(path)
    return printable(f"{where}: {type(error).__name__}: {what[:300]}".removesuffix(": "))


@contextmanager
def naming_interrupted_line(path: Path) -> Iterator[None]:
    """Ctrl+C is the way out of an endless loop, and says where the loop is."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        if line := _last_line(interrupt, path):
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
        time.sleep(PATIENCE)
        while (later := self._call) is not call:
            if not later:
                return  # the next call starts another thread
            call = later
            time.sleep(PATIENCE)
        path, thread = call
        stack = traceback.extract_stack(sys._current_frames().get(thread))
        if line := _last_line_in(stack, path):
            advice = "Is it an endless loop? Ctrl+C, twice if need be, stops it."
            print(printable(f"{path}, line {line}: still running. {advice}"), file=sys.stderr)


def _last_line(error: BaseException, path: Path) -> int | None:
    return _last_line_in(traceback.extract_tb(error.__traceback__), path)


def _last_line_in(frames: traceback.StackSummary, path: Path) -> int | None:
    file = str(path.resolve())
    return next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)
