"""A user's own Python file: a bot, a scene or an exercise. Only the command line may name one."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import ModuleType

from shared.errors import BumpcadeError, printable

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


def _last_line(error: BaseException, path: Path) -> int | None:
    file, frames = str(path.resolve()), traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)
