"""A flat vector in named blocks. Each block has a fixed number of slots, of one width."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Numbers = Sequence[float] | bytes
"""Bytes are numbers that have been through a `packer`, as those that seldom change can be."""
LIMIT = 4.0  # no number in a vector is further than this from 0
_LOW, _HIGH = np.array(-LIMIT, np.float32), np.array(LIMIT, np.float32)


class Layout:
    def __init__(self, **blocks: tuple[int, int]) -> None:
        """Each block is given as its slots, and the numbers in a slot."""
        self.blocks, self.length = blocks, 0
        self.slices: dict[str, slice] = {}
        for name, (slots, width) in blocks.items():
            self.slices[name] = slice(self.length, self.length + slots * width)
            self.length += slots * width
        self._blanks = {name: bytes(4 * slots * width) for name, (slots, width) in blocks.items()}

    def fill(self, numbers: Mapping[str, Numbers]) -> Vector:
        """Slots that are not given stay 0, and those that do not fit are dropped."""
        parts = self._blanks.copy()
        for name, block in numbers.items():
            size = len(parts[name])
            data = block if type(block) is bytes else packer(len(block))(*block)
            parts[name] = data.ljust(size, b"\0")[:size]
        return np.frombuffer(b"".join(parts.values()), _LOW.dtype).clip(_LOW, _HIGH)


@cache
def packer(count: int) -> Callable[..., bytes]:
    """Packing is several times quicker than numpy's own way with a list."""
    return Struct(f"{count}f").pack


@cache
def one_hot(name: str | None, names: Sequence[str]) -> tuple[float, ...]:
    """All zeros for a name that is not listed, such as a mod's."""
    return tuple(float(name == each) for each in names)
