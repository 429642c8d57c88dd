"""`bumpcade exercise`: one student's file, or a class's files and a spreadsheet of marks."""

import csv
import io
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from demos.exercises.exercise import Exercise
from demos.exercises.judge import Judge
from demos.exercises.marking import Verdict, expected
from demos.exercises.own_exercise import find_exercise
from demos.exercises.report import report
from demos.exercises.starter import write_starter
from shared.cli.outputs import check_replaceable
from shared.errors import BumpcadeError, UsageError, printable
from shared.files import cause, readable, write_atomically

if TYPE_CHECKING:
    from shared.app.app import App

COLUMNS = ("file", "result", "failed", "cases", "detail")
_FORMULA_MARKS = tuple("=+-@＝＋－＠")


def run(args: Namespace) -> int:
    path, *others = args.files
    is_class = bool(others or args.csv or path.is_dir())
    if is_class and (args.start or args.watch):
        raise UsageError("--start and --watch take one file, and no folder.")
    exercise = find_exercise(args.name)
    if is_class:
        return _judge_class(exercise, args)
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


def _judge_class(exercise: Exercise, args: Namespace) -> int:
    if args.csv:
        _check_csv(args.csv)
    files, others = gather(args.files)
    if Path(args.name).is_file():  # A teacher's exercise may lie among the answers to it.
        reference = Path(args.name).resolve()
        files = {path: name for path, name in files.items() if path.resolve() != reference}
    for other in others:
        if other.suffix.lower() != ".csv":
            print(f"Skipping {readable(other)}, which is not a .py file.", file=sys.stderr)
    if not files:
        raise BumpcadeError("There is no .py file to judge there.")
    rows = []
    for number, (path, name) in enumerate(files.items(), 1):
        verdict = Judge(args.name, path).wait()
        words = detail(exercise, path, verdict)
        counts = ("", "") if verdict.problem else (verdict.failed, verdict.cases)
        rows.append(dict(zip(COLUMNS, (name, verdict.result, *counts, words), strict=True)))
        print(f"[{number}/{len(files)}] {verdict.result}  {name}  {words}".rstrip(), flush=True)
    totals = Counter(row["result"] for row in rows)
    print(", ".join(f"{totals[result]} {result}" for result in ("right", "wrong", "error")))
    if args.csv:
        try:
            write_atomically(args.csv, spreadsheet(rows))
        except OSError as problem:
            raise BumpcadeError(f"Cannot write {readable(args.csv)}: {cause(problem)}.") from None
    return 0 if totals["right"] == len(rows) else 1


def _check_csv(path: Path) -> None:
    """Refuses an unusable path before the judging, which may be long."""
    if path.suffix.lower() != ".csv":
        raise UsageError("--csv writes a CSV file, so end its name with .csv.")
    if not path.parent.is_dir():
        raise BumpcadeError(f"Cannot write {readable(path)}: its folder does not exist.")
    check_replaceable(path, "list of marks as this command writes it", is_spreadsheet_of_ours)


def _watch(name: str, path: Path) -> int:
    from shared.app.start import run_app

    def open_map(app: "App") -> None:
        from demos.view.exercise_screen import ExerciseScreen

        app.screens.push(ExerciseScreen(app.shell, name, path))

    return run_app(open_map)


def gather(named: Sequence[Path]) -> tuple[dict[Path, str], list[Path]]:
    """The files to judge, each with the name of its row, and the other files in those folders."""
    files: dict[Path, str] = {}
    others: list[Path] = []
    for path in named:
        if not path.exists():
            raise BumpcadeError(f"There is no file or folder {readable(path)}.")
        for file in _files_under(path) if path.is_dir() else [path]:
            if file.suffix.lower() != ".py" and file != path:
                others.append(file)
            else:
                short = file.relative_to(path) if len(named) == 1 and file != path else file
                files[file] = readable(short.as_posix())
    return files, others


def _files_under(folder: Path) -> Iterator[Path]:
    """Skips what tools leave behind: hidden files, caches and virtual environments."""
    for path in sorted(folder.iterdir(), key=lambda path: path.name.casefold()):
        if path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX"):
            continue
        if not path.is_dir():
            yield path
        elif not (path.is_symlink() or (path / "pyvenv.cfg").exists()):
            yield from _files_under(path)


def detail(exercise: Exercise, path: Path, verdict: Verdict) -> str:
    """One line on what went wrong, without the file's name."""
    failure, text = verdict.smallest, verdict.problem
    if failure and verdict.always_raised:
        text = failure.error
    elif failure:
        did = f"raised {failure.error}" if failure.error else f"returned {failure.answer.text}"
        wanted = expected(exercise, failure.arguments)
        text = f"{exercise.call(failure.arguments)} should be {wanted}, but {did}"
    for after in (", ", ": ", " "):
        text = text.replace(f"{path}{after}", "", 1)
    return text.replace("\n", " ")


def spreadsheet(rows: Sequence[Mapping[str, object]]) -> bytes:
    """The marks as CSV, with the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows([_inert(str(row[column])) for column in COLUMNS] for row in rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_MARKS) else cell


def is_spreadsheet_of_ours(path: Path) -> bool:
    """False for any other CSV file, such as one to which a teacher has added a column."""
    with path.open("rb") as file:
        return file.readline(200).rstrip() == spreadsheet([]).rstrip()
