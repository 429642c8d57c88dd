"""Some modules are downloaded after the first frame. An import that comes sooner waits for them."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from shared.errors import BumpcadeError
from shared.text.i18n import _

_LISTS = Path("/app/late")


class _LateFinder:
    def __init__(self, download_now: Callable[[], None]) -> None:
        self._download_now = download_now
        self._names = {
            name for file in _LISTS.iterdir() for name in file.read_text("utf-8").split()
        }

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self._names:
            return None
        try:
            self._download_now()
        except Exception as problem:  # JavaScript's own.
            raise BumpcadeError(_("A download failed. Check the connection.")) from problem
        return PathFinder.find_spec(name, path)


def expect(download_now: Callable[[], None]) -> None:
    sys.meta_path.append(_LateFinder(download_now))
