"""The way in and the way out: whatever happens ends as an exit status and a line or two."""

import contextlib
import io
import os
import sys
from collections.abc import Sequence

from shared.errors import BumpcadeError, UsageError, printable

FAILURE = 1
USAGE = 2
TRACEBACK_SWITCH = "BUMPCADE_TRACEBACK"


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A stage's Chinese name must not stop a command on a terminal that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    lone_replay = len(arguments) == 1 and _is_replay(arguments[0])
    try:
        status = _run(["replay", "--", *arguments] if lone_replay else arguments)
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("Interrupted.")
    except (Exception, SystemExit) as problem:
        return _report(problem, double_clicked=lone_replay or not arguments or not sys.stderr)
    return status


def _is_replay(argument: str) -> bool:
    """A file manager starts a program with the file as its only argument."""
    if "." not in argument:
        return False
    from shared.replay import SUFFIX

    return argument.lower().endswith(SUFFIX)


def _report(problem: Exception | SystemExit, *, double_clicked: bool) -> int:
    from shared.desktop.systems import this_system

    if this_system().is_closed_pipe(problem):
        _drop_unwritten_output()
        return FAILURE
    if isinstance(problem, BumpcadeError):
        message = str(problem)
    elif isinstance(problem, SystemExit) and isinstance(problem.code, str):
        message = problem.code.removeprefix("bumpcade: ")
    elif isinstance(problem, SystemExit) or os.environ.get(TRACEBACK_SWITCH):
        raise problem
    else:
        message = _describe(problem)
    status = _fail(message, USAGE if isinstance(problem, UsageError) else FAILURE)
    if double_clicked and this_system().nobody_reads_errors():
        from shared.app.crash_log import show_failure

        show_failure(message, problem)
    return status


def _run(arguments: list[str]) -> int:
    if not arguments:
        from shared.app.start import run_app

        return run_app()

    from shared.cli.arguments import build_parser
    from shared.mods import installed

    parser = build_parser()
    for line in installed().left_out:
        print("bumpcade:", printable(line), file=sys.stderr)
    try:
        args = parser.parse_args(arguments)
    except SystemExit:  # --help or --version has been printed
        return 0
    status: int = args.run(args)
    return status


def _describe(problem: Exception) -> str:
    if isinstance(problem, OSError) and problem.strerror:
        return f"{problem.filename or 'Cannot write the output'}: {problem.strerror}."
    cause = " ".join(f"{type(problem).__name__}: {problem}".split())
    return f"Unexpected error: {cause}\nSet {TRACEBACK_SWITCH}=1 to see where, and report it."


def _fail(message: str, status: int = FAILURE) -> int:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        _drop_unwritten_output()
    with contextlib.suppress(OSError):
        print("bumpcade:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return status


def _drop_unwritten_output() -> None:
    """Discards output that could not be written, or Python would retry at exit and complain."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
