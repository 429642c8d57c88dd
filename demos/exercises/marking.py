"""Calls the student's function. This runs in a process of its own: see `judge`."""

import io
import os
import reprlib
import signal
import sys
import threading
import time
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from demos.exercises.error_map import COLUMNS, ROWS, ErrorMap, Layout, is_hit
from demos.exercises.exercise import Arguments, Case, Exercise, agree
from demos.exercises.table import EXERCISES
from shared.errors import printable
from shared.players.user_code import UserCodeError, blame, load_user_file
from shared.text.i18n import N_

PULSE_SECONDS = 0.05
_MOST_PRINTED = 1000  # characters kept of what one call prints
_NO_ANSWER = N_("It returned nothing. Does every path end in a return?")
_WRONG_KIND = N_("That is the wrong kind of value. See what the exercise asks you to return.")


@dataclass(frozen=True)
class Pulse:
    """What the student's code is doing now."""

    calls: int
    """0 while the file loads."""
    call: str
    line: int | None


@dataclass(frozen=True)
class Failure:
    case: Case
    answer: str
    error: str
    printed: str
    hint: str


@dataclass(frozen=True)
class Verdict:
    problem: str = ""
    """Why it could not be judged, if it could not."""
    cases: int = 0
    failed: int = 0
    simplest: Failure | None = None
    map: ErrorMap | None = None

    @property
    def passed(self) -> bool:
        return not (self.problem or self.failed)


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


def shown(answer: object) -> str:
    if isinstance(answer, float):
        return f"{answer + 0:.7g}"
    if type(answer) is tuple and len(answer) == 2:
        return f"({shown(answer[0])}, {shown(answer[1])})"
    return printable(reprlib.repr(answer))


class Marker:
    def __init__(self, exercise: Exercise, path: Path) -> None:
        self._exercise, self._path, self._file = exercise, path, str(path.resolve())
        self._calls = 0
        self._arguments: Arguments = ()
        self._first_failure: Failure | None = None

    def verdict(self, with_map: bool) -> Verdict:
        cases = self._exercise.cases()
        try:
            self._solve: Any = getattr(load_user_file(self._path), "solve", None)
        except UserCodeError as problem:
            return Verdict(str(problem))
        if not callable(self._solve):
            wanted = f"solve({', '.join(self._exercise.parameters)})"
            return Verdict(printable(f"{self._path} has no function {wanted}."))
        failed = sum(not self._try(case)[1] for case in cases)
        simplest = self._first_failure
        if simplest and simplest.error and failed == len(cases):  # so this case is not the cause
            simplest = replace(simplest, hint="")
        drawn = (simplest.case if simplest else self._exercise.traps[0]).arguments
        return Verdict("", len(cases), failed, simplest, self._map(drawn) if with_map else None)

    def _try(self, case: Case) -> tuple[str, bool]:
        """The answer as text, and whether it is right."""
        self._calls, self._arguments = self._calls + 1, case.arguments
        expected = self._exercise.solve(*case.arguments)
        sys.stdout = sys.stderr = printed = _Printed()
        try:
            answer = self._solve(*deepcopy(case.arguments))
            right, text, error = agree(expected, answer), shown(answer), None
        except BaseException as problem:
            answer, right, text, error = None, False, type(problem).__name__, problem
        if not (right or self._first_failure):
            line, hint = blame(error, self._path) if error else "", case.hint
            if not (error or self._exercise.could_answer(answer)):
                hint = _NO_ANSWER if answer is None else _WRONG_KIND
            self._first_failure = Failure(case, text, line, printed.getvalue(), hint)
        return text, right

    def _map(self, arguments: Arguments) -> ErrorMap:
        exercise, layout = self._exercise, Layout.around(self._exercise, arguments)
        hits, wrong, answers = set(), set(), {}
        for cell in product(range(COLUMNS), range(ROWS)):
            case = layout.case_at(exercise, cell)
            answers[cell], right = self._try(Case(case))
            if is_hit(exercise.solve(*case)):
                hits.add(cell)
            if not right and (cell == layout.home or not exercise.is_borderline(case)):
                wrong.add(cell)
        rim = {(x, y) for x, y in hits if {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - hits}
        hits -= {cell for cell in rim if exercise.is_borderline(layout.case_at(exercise, cell))}
        return ErrorMap(layout, frozenset(hits), frozenset(wrong), answers)

    def pulse(self, thread: int) -> Pulse:
        frame: Any = sys._current_frames().get(thread)
        while frame and frame.f_code.co_filename != self._file:
            frame = frame.f_back
        call = self._exercise.call(self._arguments) if self._arguments else ""
        return Pulse(self._calls, call, frame.f_lineno if frame else None)


def mark(pipe: Any, name: str, path: Path, with_map: bool) -> None:
    """Sends pulses down the pipe, and at last a verdict."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the judge, which then ends this
    sys.stdout = sys.stderr = _Printed()
    marker, thread, sending = Marker(EXERCISES[name], path), threading.get_ident(), threading.Lock()

    def beat() -> None:
        try:
            while True:
                with sending:
                    pipe.send(marker.pulse(thread))
                time.sleep(PULSE_SECONDS)
        except OSError:  # The judge has gone, and an endless loop must not outlive it.
            os._exit(1)

    threading.Thread(target=beat, daemon=True).start()
    verdict = marker.verdict(with_map)
    with sending:
        pipe.send(verdict)
