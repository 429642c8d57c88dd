"""A class's files, and the spreadsheet of their marks."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from demos.exercises.exercise import Exercise
from demos.exercises.marking import Verdict, expected
from shared.errors import BumpcadeError
from shared.files import readable

COLUMNS = ("file", "result", "failed", "cases", "detail")
_FORMULA_MARKS = tuple("=+-@＝＋－＠")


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
