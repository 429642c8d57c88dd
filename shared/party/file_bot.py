"""A bot in a user's file, which defines `think(observation)` or a class `Bot(options, seat)`."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Any

from shared.commands import Command
from shared.errors import printable
from shared.party.user_code import (
    UserCodeError,
    Watchdog,
    blame,
    load_user_file,
    naming_interrupted_line,
)
from shared.world import Bot, Options

_WATCHDOG = Watchdog()


class BotFile:
    """A `BotMaker`. What the file prints goes to stderr, since stdout is for results."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        self._load()  # so that a fault is told before a window opens

    def join(self, options: Options, seat: int) -> Bot:
        """The file is run afresh, so that no global is shared with another seat or game."""
        module = self._load()
        if not isinstance(getattr(module, "Bot", None), type):
            return _Guarded(module.think, self.path)
        try:
            with redirect_stdout(sys.stderr):
                return _Guarded(module.Bot(options, seat).think, self.path)
        except (Exception, SystemExit) as error:
            advice = "A bot's class is made as Bot(options, seat), and has think(observation)."
            raise UserCodeError(f"{blame(error, self.path)}\n{advice}") from error

    def _load(self) -> Any:
        with redirect_stdout(sys.stderr):
            module = load_user_file(self.path)
        if not any(callable(getattr(module, name, None)) for name in ("think", "Bot")):
            raise UserCodeError(
                f"{printable(str(self.path))} has no bot. "
                "Define think(observation), or a class Bot(options, seat) with that method."
            )
        return module


class _Guarded:
    def __init__(self, think: Callable[[Any], object], path: Path) -> None:
        self._think, self._path = think, path
        self._frame: FrameType | None = None

    def think(self, observation: Any) -> Command:
        self._frame = None
        try:
            with (
                redirect_stdout(sys.stderr),
                naming_interrupted_line(self._path),
                _WATCHDOG.watching(self._path),
            ):
                command = self._call(observation)
        except (Exception, SystemExit) as error:
            raise UserCodeError(blame(error, self._path, self._first_line())) from error
        if isinstance(command, Command):
            return command
        line = self._frame.f_lineno if self._frame else self._first_line()
        raise UserCodeError(
            printable(f"{self._path}, line {line}: think returned {repr(command)[:60]}.")
            + "\nIt must return a Command on every tick, such as IDLE or Command(Direction.LEFT)."
        )

    def _call(self, observation: Any) -> object:
        """Keeps the call's frame, which afterwards tells on which line it returned."""
        if sys.getprofile():
            return self._think(observation)
        sys.setprofile(self._keep_frame)
        try:
            return self._think(observation)
        finally:
            sys.setprofile(None)

    def _keep_frame(self, frame: FrameType, event: str, _argument: object) -> None:
        if event == "call":
            self._frame = frame
            sys.setprofile(None)

    def _first_line(self) -> int | None:
        code = getattr(self._think, "__code__", None)
        return code.co_firstlineno if code else None
