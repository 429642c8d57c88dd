"""`bumpcade exercise`."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from demos.exercises.judge import Judge
from demos.exercises.report import report
from demos.exercises.starter import write_starter
from demos.exercises.table import EXERCISES
from shared.errors import BumpcadeError, printable
from shared.storage.files import readable

if TYPE_CHECKING:
    from shared.app.app import App


def run(args: Namespace) -> int:
    exercise, path = EXERCISES[args.name], args.file
    words = (f'"{word}"' if " " in word else word for word in (args.name, str(path)))
    command = printable(f"bumpcade exercise {' '.join(words)}")
    if args.start:
        write_starter(exercise, path, command)
        print(f"Wrote {readable(path)}. {printable(exercise.task)}\nThen judge it with: {command}")
        return 0
    if not path.is_file():
        raise BumpcadeError(f"There is no file {readable(path)}. To begin: {command} --start")
    if args.watch:
        return _watch(args.name, path)
    verdict = Judge(args.name, path).wait()
    if verdict.problem:
        raise BumpcadeError(report(exercise, verdict))
    print(report(exercise, verdict))
    if verdict.result == "wrong":
        print("Add --watch to see everywhere that it goes wrong.")
    return 0 if verdict.passed else 1


def _watch(name: str, path: Path) -> int:
    from shared.app.start import run_app

    def open_map(app: "App") -> None:
        from demos.view.exercise_screen import ExerciseScreen

        app.screens.push(ExerciseScreen(app.shell, name, path))

    return run_app(open_map)
