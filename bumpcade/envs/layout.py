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
        self._spans = {name: (4 * at.start, 4 * at.stop) for name, at in self.slices.items()}

    def fill(self, numbers: Mapping[str, Numbers]) -> Vector:
        """Slots that are not given stay 0, and those that do not fit are dropped."""
        memory = bytearray(4 * self.length)
        for name, block in numbers.items():
            start, stop = self._spans[name]
            data = (block if type(block) is bytes else packer(len(block))(*block))[: stop - start]
            memory[start : start + len(data)] = data
        return np.maximum(np.minimum(np.frombuffer(memory, _LOW.dtype), _HIGH), _LOW)


@cache
def packer(count: int) -> Callable[..., bytes]:
    """Packing is several times quicker than numpy's own way with a list."""
    return Struct(f"{count}f").pack


@cache
def one_hot(name: str | None, names: Sequence[str]) -> tuple[float, ...]:
    """All zeros for a name that is not listed, such as a mod's."""
    return tuple(float(name == each) for each in names)
