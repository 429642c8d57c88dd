"""The text of a stage file, however it was saved, and errors that point into it."""

import re
import stat
from dataclasses import dataclass, field
from pathlib import Path

from shared.errors import BumpcadeError, printable
from shared.text.decoding import decode
from shared.text.i18n import _

MAX_BYTES = 1 << 20
MAX_DEPTH = 32
MAX_VALUES = 20_000  # a file with a region for every chip has 16,224
MAX_NOTES = 10
MAX_QUOTED = 30

Place = int | str
"""An offset in the text, or a path in its JSON, such as `$.map[4]`."""


class StageError(BumpcadeError):
    """A stage that cannot be read. `line` and `column` count from 1; 0 means the whole file."""

    def __init__(self, file: str, reason: str, line: int = 0, column: int = 0) -> None:
        self.file, self.line, self.column = file, line, column
        if line:
            place = _("line {line}, column {column}: {reason}")
            reason = place.format(line=line, column=column, reason=reason)
        self.detail = printable(reason)
        """The message without the file's name."""
        super().__init__(f"{printable(file)}: {self.detail}")


def quoted(text: str) -> str:
    if not text:
        return _("nothing")
    return f"'{text}'" if len(text) <= MAX_QUOTED else f"'{text[:MAX_QUOTED]}...'"


@dataclass
class Source:
    file: str
    text: str
    notes: list[str] = field(default_factory=list)
    first_line: int = 1
    """The line of the file on which `text` starts."""
    values: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.text = re.sub(r"\r+\n?", lambda run: _newlines(run[0]), self.text.strip("\ufeff\x1a"))

    def error(self, offset: Place, reason: str) -> StageError:
        if isinstance(offset, str):
            return StageError(self.file, f"{offset[:200]}: {reason}")
        line = self.text.count("\n", 0, offset) + self.first_line
        return StageError(self.file, reason, line, offset - self.text.rfind("\n", 0, offset))

    def expected(self, offset: Place, wanted: str, found: str) -> StageError:
        reason = _("expected {wanted}, found {found}")
        return self.error(offset, reason.format(wanted=wanted, found=found))

    def too_deep(self, offset: Place) -> StageError:
        wanted = _("nesting at most {count} deep").format(count=MAX_DEPTH)
        return self.expected(offset, wanted, _("more"))

    def count_value(self, offset: Place, count: int = 1) -> None:
        """A megabyte has room for half a million values, which would take seconds to read."""
        self.values += count
        if self.values > MAX_VALUES:
            wanted = _("at most {count:,} values").format(count=MAX_VALUES)
            raise self.expected(offset, wanted, _("more"))

    def note(self, text: str) -> None:
        if len(self.notes) >= MAX_NOTES:
            text = _("More was left out than is listed here.")
        if text not in self.notes:
            self.notes.append(text)


def _newlines(run: str) -> str:
    # CR CR LF is one line end that was converted twice.
    return "\n" if run.endswith("\n") else "\n" * len(run)


def too_large(file: str) -> StageError:
    return StageError(file, _("the file is over 1 MB, far more than any stage needs"))


def load_source(path: Path) -> Source:
    file = str(path)
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise StageError(file, _("this is a folder; name a stage file inside it"))
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise StageError(file, _("there is no such file")) from None
    except (OSError, ValueError) as problem:
        cause = getattr(problem, "strerror", None) or problem
        raise StageError(file, _("the file cannot be read: {cause}").format(cause=cause)) from None
    if len(data) > MAX_BYTES:
        raise too_large(file)
    text, encoding = decode(data)
    source = Source(file, text)
    if not encoding.startswith("utf"):
        note = _("The file is not UTF-8, so it was read as {encoding}; check the stage's name.")
        source.note(note.format(encoding=encoding))
    if (nul := source.text.find("\0")) >= 0:
        raise source.expected(nul, _("text"), _("binary data"))
    return source
