"""Windows' own libraries."""

import ctypes
from functools import cache
from typing import Any


@cache
def library(name: str) -> Any:
    """A handle of our own, so that the types we declare do not change pyglet's."""
    return vars(ctypes)["WinDLL"](name)
