"""Imports modules straight from the packs that `devtools/web/packs.py` makes.

Each look at the file system is a call into JavaScript, and those would be a fifth of the start.
Some modules are downloaded after the first frame. An import that comes sooner waits for them.
"""

import json
import sys
from collections.abc import Callable, Sequence
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourcelessFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from web.browser.page import Bytes

_bytecode: dict[str, memoryview] = {}  # by path
_late: set[str] = set()  # the names of modules


class _Loader(SourcelessFileLoader):
    def get_data(self, path: str) -> bytes:
        return bytes(_bytecode[path])


class _Finder:
    def __init__(self, download_now: Callable[[], None]) -> None:
        self._download_now = download_now

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name in _late:
            self._download()
        last = name.rpartition(".")[2]
        for folder in path or sys.path:
            for file in (f"{folder}/{last}.pyc", f"{folder}/{last}/__init__.pyc"):
                if file in _bytecode:
                    return spec_from_file_location(name, file[:-1], loader=_Loader(name, file))
        return None

    def _download(self) -> None:
        try:
            self._download_now()
        except Exception as problem:  # JavaScript's own.
            from shared.errors import BumpcadeError
            from shared.text.i18n import _

            raise BumpcadeError(_("A download failed. Check the connection.")) from problem


def begin(download_now: Callable[[], None]) -> None:
    """`download_now` installs the packs that have not arrived."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder(download_now))


def install(compressed: "Bytes") -> None:
    """Bytecode stays in memory, and the rest become files."""
    pack = memoryview(import_module("compression.zstd").decompress(compressed.to_bytes()))
    at = 4 + int.from_bytes(pack[:4], "little")
    sizes: dict[str, int] = json.loads(bytes(pack[4:at]))
    for folder in {path.rpartition("/")[0] for path in sizes} - {""}:
        Path(folder).mkdir(parents=True, exist_ok=True)
    for path, size in sizes.items():
        data, at = pack[at : at + size], at + size
        if path.endswith(".pyc"):
            _bytecode[path] = data
        elif path == "late":
            _late.update(str(data, "utf-8").split())
        else:
            Path(path).write_bytes(data)
    invalidate_caches()
