"""Whatever goes wrong in a screen ends as a message, a log and a saved game, not as a crash."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shared.errors import BumpcadeError
from shared.text.i18n import _
from shared.ui import sharing
from shared.ui.menu_screens import Message
from shared.ui.shell import Shell

_MOST_ERRORS_IN_A_ROW = 3


class ErrorGuard:
    strict = False
    """Raise unexpected errors instead of logging them and carrying on, as tests want."""

    def __init__(self, shell: Shell, logs: Path, open_launcher: Callable[[bool], None]) -> None:
        """`open_launcher` is told whether its previews may play."""
        self._shell, self._logs, self._open_launcher = shell, logs, open_launcher
        self.errors_in_a_row = 0

    @contextmanager
    def __call__(self) -> Iterator[None]:
        try:
            yield
        except BumpcadeError as problem:
            if screens := self._shell.screens:
                screens.push(Message(self._shell, _("That did not work"), str(problem)))
        except Exception as error:
            if self.strict:
                raise
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        from shared.app.crash_log import write_crash_log

        log = write_crash_log(self._logs, error)
        if log:
            place = sharing.where(log) or _("the browser's console")
            report = _("The details are in {log}").format(log=place)
        else:
            report = _("No log could be written. The error was: {error}").format(error=repr(error))
        self.errors_in_a_row += 1
        if self.errors_in_a_row >= _MOST_ERRORS_IN_A_ROW:
            raise SystemExit(f"bumpcade: {_('Something went wrong')}. {report}") from None
        screens = self._shell.screens
        quitting, in_the_launcher = not screens, len(screens) == 1
        for screen in screens.drain():
            # Whatever broke may break these too, and there is no better thing left to do.
            with suppress(Exception):
                if log:
                    screen.rescue(log)
            with suppress(Exception):
                screen.closed()
        if not quitting:
            self._open_launcher(not in_the_launcher)
            screens.push(Message(self._shell, _("Something went wrong"), report))
