"""`bumpcade exercise`."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from demos.exercises.exercise import Exercise
from demos.exercises.judge import Judge
from demos.exercises.marking import Verdict, shown
from demos.exercises.starter import write_starter
from demos.exercises.table import EXERCISES
from shared.errors import BumpcadeError, printable

if TYPE_CHECKING:
    from shared.app.app import App


def run(args: Namespace) -> int:
    exercise, path = EXERCISES[args.name], args.file
    command = printable(f"bumpcade exercise {exercise.name} {path}")
    if args.start:
        write_starter(exercise, path)
        print(f"Wrote {printable(str(path))}. {exercise.task}\nThen judge it with: {command}")
        return 0
    if not path.is_file():
        raise BumpcadeError(f"There is no file {printable(str(path))}. To begin: {command} --start")
    if args.watch:
        return _watch(exercise, path)
    verdict = Judge(exercise.name, path).wait()
    if verdict.problem:
        raise BumpcadeError(verdict.problem)
    print(report(exercise, verdict))
    return 0 if verdict.passed else 1


def report(exercise: Exercise, verdict: Verdict) -> str:
    if not (failure := verdict.simplest):
        return f"Right on all {verdict.cases:,} cases."
    arguments = failure.case.arguments
    lines = [
        f"Wrong on {verdict.failed:,} of {verdict.cases:,} cases. The simplest:",
        f"  {exercise.call(arguments)}",
        f"  expected {shown(exercise.solve(*arguments))}",
        f"  raised   {failure.error}" if failure.error else f"  returned {failure.answer}",
        *(f"  printed  {printable(line)}" for line in failure.printed.splitlines()[:10]),
        failure.hint,
        "Add --watch to see where it goes wrong.",
    ]
    return "\n".join(filter(None, lines))


def _watch(exercise: Exercise, path: Path) -> int:
    from shared.app.start import run_app

    def open_map(app: "App") -> None:
        from demos.view.exercise_screen import ExerciseScreen

        app.screens.push(ExerciseScreen(app.shell, exercise, path))

    return run_app(open_map)
