"""Saving that a kill or a full disk cannot turn into loss, and telling the player when it fails."""

import errno
import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from shared.errors import printable
from shared.text.decoding import decode
from shared.text.i18n import _

DAMAGED = ".damaged"
TEMPORARY_NAME = re.compile(r"\.[0-9a-f]{12}\.tmp")
"""Matches the file that `write_atomically` fills before it takes the real one's place."""

Notify = Callable[[str], None]
"""Shows the player one sentence."""


class NewerFileError(Exception):
    """A file was written by a later version of Bumpcade."""


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards `path` holds all of `data` or what it held before. Raises `OSError`."""
    path = Path(os.path.realpath(path))  # A link stays a link.
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not os.access(path, os.W_OK):  # A rename would not ask.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def set_aside(path: Path) -> Path:
    """Renames a damaged file, never over an earlier one. Raises `OSError`."""
    names = (path.name + DAMAGED + (f"-{number}" if number > 1 else "") for number in count(1))
    return path.rename(next(free for free in map(path.with_name, names) if not free.exists()))


def readable(name: str | Path) -> str:
    """A file's name as text to show, though it be in GBK, or in UTF-8 under an ASCII locale."""
    text = str(name)
    with suppress(UnicodeError):
        text = decode(text.encode(errors="surrogateescape")).text
    return printable(text)


def cause(problem: OSError) -> str:
    """Why a file could not be used, as a phrase in the player's language."""
    if problem.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _("the disk is full")
    if problem.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return _("it is read-only or locked")
    if problem.errno in (errno.ENOTDIR, errno.EEXIST):
        return _("a file is in the way of its folder")
    return problem.strerror or str(problem)


class FileNews:
    """Tells the player about trouble with one file, and says each thing only once."""

    def __init__(self, path: Path, notify: Notify) -> None:
        self._name = readable(path.name)
        self._notify = notify
        self._told: set[str] = set()

    def tell(self, message: str, **blanks: object) -> None:
        text = message.format(file=self._name, **blanks)
        if text not in self._told:
            self._told.add(text)
            self._notify(text)

    def unreadable(self, why: str) -> None:
        self.tell(_("Cannot read {file}: {cause}. It is left as it is."), cause=why)

    def unsaved(self, why: str) -> None:
        self.tell(_("Cannot save {file}: {cause}. Changes last until you quit."), cause=why)

    def saved(self) -> None:
        """The trouble is over, so the next is news again."""
        self._told.clear()

    def empty(self) -> None:
        self.tell(_("{file} is empty, so it starts afresh."))

    def newer(self) -> None:
        self.tell(_("{file} is from a newer Bumpcade and is left alone. Nothing is saved to it."))

    def set_aside_as(self, kept: Path) -> None:
        self.tell(_("{file} is damaged. It is kept as {kept}."), kept=readable(kept.name))
