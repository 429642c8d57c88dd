"""Run by the web app's version of Python, whose bytecode differs and which has Zstandard.

It reads a function's name and arguments from stdin, and writes the result, both pickled.
"""

import importlib.util
import marshal
import pickle
import sys
import warnings
from importlib import import_module

# Marked as unchecked, so that Python never reads a source to see if it has changed.
_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_all(sources: dict[str, tuple[bytes, bool]]) -> dict[str, bytes]:
    """Each source comes with whether to strip its docstrings and asserts."""
    warnings.simplefilter("ignore")
    return {
        name: _HEADER + marshal.dumps(compile(source, name, "exec", optimize=2 * stripped))
        for name, (source, stripped) in sources.items()
    }


def compress(data: bytes, level: int) -> bytes:
    return bytes(import_module("compression.zstd").compress(data, level))


if __name__ == "__main__":
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(globals()[function](*arguments), sys.stdout.buffer, protocol=4)
