"""Which file was saved after which. The clock cannot say: it may have been wrong, or put right."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgspec

from shared.storage.files import write_atomically


class Order:
    """Gives each name a rank, which is higher the later it was saved.

    A name that it has not met counts as later than all that it has, so that losing this file, or
    a write to it, never makes something new look old.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unwritten: dict[str, int] | None = None

    def ranks(self, names: Sequence[str]) -> dict[str, int]:
        """`names` are all that there are, oldest first as far as their dates can tell."""
        known = self._unwritten or self._read()
        latest = max(known.values(), default=0)
        return {name: known.get(_key(name), latest + n) for n, name in enumerate(names, start=1)}

    def put_last(self, name: str, names: Sequence[str], *, tied: bool = False) -> None:
        """`tied` shares the last place, so that nothing else moves further back."""
        ranks = self.ranks(names)
        ranks[name] = max(ranks.values(), default=0) + (not tied)
        self._unwritten = {_key(name): rank for name, rank in ranks.items()}
        with suppress(OSError):  # the file that it is about matters more
            self.write()

    def write(self) -> None:
        """Raises `OSError`. Delete nothing for its age unless this has worked."""
        if self._unwritten:
            write_atomically(self._path, msgspec.json.encode(self._unwritten))
            self._unwritten = None

    def _read(self) -> dict[str, int]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, int])
        except (OSError, ValueError, msgspec.DecodeError):
            return {}


def _key(name: str) -> str:
    """A file's name need not be valid Unicode, which JSON must be."""
    return quote(name, errors="surrogatepass")
