"""The judge: it calls a student's function on every trial, and reports the smallest failure.

It uses no thread, process or window, so it runs unchanged in a browser's worker. The caller
stops what a time limit cannot, such as one huge calculation, when `on_progress` falls silent.
"""

import io
import reprlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from types import FrameType
from typing import Any, Literal

from demos.exercises.error_map import COLUMNS, ROWS, Answer, ErrorMap, Layout
from demos.exercises.exercise import Arguments, Exercise, agree
from demos.exercises.trials import Trial, trials
from shared.errors import printable
from shared.party.user_code import (
    LOAD_SECONDS,
    TimedOut,
    TimeLimit,
    UserCodeError,
    blame,
    line_of,
    load_user_file,
)
from shared.text.i18n import N_, _

SILENT_SECONDS = 12.0  # without progress, after which a caller should stop the judge
TOTAL_SECONDS = 60.0  # for a whole verdict, likewise
SILENT = N_("It timed out, in one huge calculation or wait.")
TOO_SLOW = N_("It timed out: all the cases must take under a minute.")
CRASHED = N_("It ended Python itself before it could be judged.")

_MOST_LINES, _LONGEST_LINE = 20, 200  # kept of what one call prints
_FAR = 1e4
_ENDLESS = (TimedOut, RecursionError)  # too slow to suffer again in every case
_REPR = reprlib.Repr()
_REPR.maxlist = 8  # so that a polygon is shown whole
_NO_ANSWER = N_("It returned nothing. Does every path end in a return?")
_CARET = N_("In Python, ^ does not raise to a power. Write x ** 2.")
_WRONG_KIND = N_("That is the wrong kind of value. See what the exercise asks you to return.")

Printed = tuple[tuple[int | None, str], ...]
"""Lines of output, each with the line of the student's file that printed it."""


@dataclass(frozen=True)
class Failure:
    arguments: Arguments
    answer: Answer
    error: str
    hints: tuple[str, ...]


@dataclass(frozen=True)
class Verdict:
    problem: str = ""
    """Why the file could not be judged, if it could not."""
    cases: int = 0
    failed: int = 0
    smallest: Failure | None = None
    line: int | None = None
    """The line at which the problem or the smallest failure raised an error."""
    printed: Printed = ()
    """What loading printed, and then the call that is shown: the smallest failure, or the first."""
    map: ErrorMap | None = None
    always_raised: bool = False

    @property
    def passed(self) -> bool:
        return not (self.problem or self.failed)

    @property
    def result(self) -> Literal["right", "wrong", "error"]:
        if self.problem or self.always_raised:
            return "error"
        return "wrong" if self.failed else "right"


def shown(answer: object) -> str:
    if isinstance(answer, float):
        return f"{answer + 0:.7g}"
    if type(answer) is tuple and len(answer) == 2:
        return f"({shown(answer[0])}, {shown(answer[1])})"
    return printable(_REPR.repr(answer))


def expected(exercise: Exercise, arguments: Arguments) -> str:
    return as_answer(exercise.answers(arguments)).text


def as_answer(right_answers: tuple[Any, ...]) -> Answer:
    return Answer(" or ".join(map(shown, right_answers)), _plain(right_answers[0]), right=True)


def _plain(answer: Any) -> Any:
    """The answer as plain data, or None if it is of a kind that no exercise asks for."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if type(answer) in (tuple, list) and len(answer) <= 4:
        parts = tuple(_plain(part) for part in answer if type(part) not in (tuple, list))
        return parts if None not in parts and len(parts) == len(answer) else None
    if type(answer) is str:
        return answer[:_LONGEST_LINE]
    if type(answer) in (bool, int, float):
        return answer if abs(answer) < _FAR else _FAR  # so an infinity can be drawn
    return None


class _Console(io.TextIOBase):
    """Stands in for all three standard streams. It keeps only a little, and has no input."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._lines: list[tuple[int | None, str]] = []
        self._ended = True

    def write(self, text: str) -> int:
        for piece in text[: _MOST_LINES * _LONGEST_LINE].splitlines(keepends=True):
            if self._ended:
                if len(self._lines) == _MOST_LINES:
                    break
                self._lines.append((self._running_line(), ""))
            line, before = self._lines[-1]
            self._lines[-1] = line, (before + piece.rstrip("\n"))[:_LONGEST_LINE]
            self._ended = piece.endswith("\n")
        return len(text)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise EOFError(_("nobody is there to answer input(). The shapes come as arguments."))

    read = readline  # type: ignore[assignment]

    def reconfigure(self, **_settings: object) -> None:
        """Accepts the call with which many files begin, to print Chinese on Windows."""

    def take(self) -> Printed:
        lines, self._lines, self._ended = self._lines, [], True
        return tuple((line, printable(text)) for line, text in lines)

    def _running_line(self) -> int | None:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != self._file:
            frame = frame.f_back
        return frame.f_lineno if frame else None

    @contextmanager
    def attached(self) -> Iterator[None]:
        before = sys.stdin, sys.stdout, sys.stderr
        sys.stdin = sys.stdout = sys.stderr = self
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = before


def mark(
    exercise: Exercise,
    path: Path,
    *,
    with_map: bool = False,
    on_progress: Callable[[], object] = lambda: None,
) -> Verdict:
    """Judges the `solve` of a file. `on_progress` is called before each call of it."""
    all_trials, console = trials(exercise), _Console(str(path.resolve()))
    on_progress()
    with console.attached():
        try:
            with TimeLimit(path, LOAD_SECONDS):
                solve = getattr(load_user_file(path), "solve", None)
        except UserCodeError as problem:
            line = line_of(problem.__cause__ or problem, path)
            return Verdict(str(problem), line=line, printed=console.take())
        on_loading = console.take()
        if not callable(solve):
            wanted = f"solve({', '.join(exercise.parameters)})"
            lack = _("{file} has no function {wanted}.").format(file=path, wanted=wanted)
            return Verdict(printable(lack), printed=on_loading)
        marker = _Marker(exercise, path, solve, console, on_progress)
        try:
            verdict = marker.verdict(all_trials, with_map)
        except _ENDLESS as error:
            during = _("It was in {call}.").format(call=exercise.call(marker.arguments))
            line = line_of(error, path)
            verdict = Verdict(f"{blame(error, path)}\n{during}", line=line, printed=console.take())
    return replace(verdict, printed=on_loading + verdict.printed)


@dataclass
class _Marker:
    exercise: Exercise
    path: Path
    solve: Callable[..., Any]
    console: _Console
    on_progress: Callable[[], object]
    arguments: Arguments = ()
    """The arguments of the latest call."""

    def __post_init__(self) -> None:
        self._limit = TimeLimit(self.path)

    def verdict(self, all_trials: list[Trial], with_map: bool) -> Verdict:
        wrong, raised, printed, has_caret = set(), 0, None, False
        first: tuple[Trial, Answer, BaseException | None] | None = None
        for trial in all_trials:
            answer, error = self._try(trial.arguments, self.exercise.answers(trial.arguments))
            raised += error is not None
            # ^ raises only on fractions, and the smallest failure seldom has any.
            has_caret |= type(error) is TypeError and " for ^: " in str(error)
            if printed is None or not (answer.right or first):
                printed = self.console.take()
            if not answer.right:
                wrong.add(repr(trial.arguments))
                first = first or (trial, answer, error)
        verdict = Verdict("", len(all_trials), len(wrong), printed=printed or ())
        drawn = all_trials[0].arguments
        if first:
            trial, answer, error = first
            always, drawn = raised == len(all_trials), trial.arguments
            clue = trial.clue if repr(trial.parent) not in wrong else ""
            hints: tuple[str, ...] = () if always else (trial.hint, clue)
            if not (error or self._is_of_the_right_kind(answer)):
                hints = (_NO_ANSWER if answer.text == "None" else _WRONG_KIND,)
            if has_caret:
                hints = (_CARET,)
            blamed = blame(error, self.path) if error else ""
            verdict = replace(
                verdict,
                smallest=Failure(drawn, answer, blamed, tuple(filter(None, hints))),
                line=line_of(error, self.path) if error else None,
                always_raised=always,
            )
        if with_map and not verdict.always_raised:
            verdict = replace(verdict, map=self._map(drawn))
        return verdict

    def _is_of_the_right_kind(self, answer: Answer) -> bool:
        is_plain = answer.value is not None or answer.text == "None"
        return is_plain and self.exercise.could_answer(answer.value)

    def _try(
        self, arguments: Arguments, right_answers: tuple[Any, ...]
    ) -> tuple[Answer, BaseException | None]:
        self.on_progress()
        self.console.take()
        self.arguments = arguments
        copies = [list(value) if isinstance(value, list) else value for value in arguments]
        try:
            with self._limit:
                given = self.solve(*copies)
                right = any(agree(answer, given) for answer in right_answers)
                return Answer(shown(given), _plain(given), right), None
        except _ENDLESS:
            raise
        except BaseException as error:
            return Answer(type(error).__name__, None, right=False), error

    def _map(self, arguments: Arguments) -> ErrorMap:
        exercise, layout = self.exercise, Layout.around(self.exercise, arguments)
        ours, theirs, wrong = {}, {}, set()
        for cell in product(range(COLUMNS), range(ROWS)) if exercise.vary else [layout.home]:
            case = layout.case_at(exercise, cell)
            right_answers = exercise.answers(case)
            ours[cell] = as_answer(right_answers)
            theirs[cell] = self._try(case, right_answers)[0]
            if not theirs[cell].right and (cell == layout.home or not exercise.is_borderline(case)):
                wrong.add(cell)
        return ErrorMap(layout, ours, theirs, frozenset(wrong))
