"""Stops with the name of any file of the user's that hides one of our top-level packages."""

from importlib.util import find_spec
from pathlib import Path

for name in ("shared", "resources", "down100", "tanks", "demos"):
    spec = find_spec(name)
    if spec and spec.origin and Path(spec.origin).parents[1:2] != Path(__file__).parents[1:2]:
        raise ImportError(
            f"{spec.origin} hides Bumpcade's own package {name!r}. Give it another name, "
            "or run your program from another folder."
        )
