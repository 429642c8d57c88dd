"""A flat vector in named blocks. Each block has a fixed number of slots, of one width."""

from collections.abc import Sequence
from functools import cache
from struct import pack_into

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
LIMIT = 4.0  # no number in a vector is further than this from 0
_LOW, _HIGH = np.float32(-LIMIT), np.float32(LIMIT)


class Layout:
    def __init__(self, **blocks: tuple[int, int]) -> None:
        """Each block is given as its slots, and the numbers in a slot."""
        self.blocks, self.length = blocks, 0
        self.slices: dict[str, slice] = {}
        for name, (slots, width) in blocks.items():
            self.slices[name] = slice(self.length, self.length + slots * width)
            self.length += slots * width

    def fill(self, numbers: dict[str, list[float]]) -> Vector:
        """Slots that are not given stay 0, and those that do not fit are dropped."""
        vector = np.zeros(self.length, np.float32)
        memory = vector.data
        for name, values in numbers.items():
            if values:
                place = self.slices[name]
                del values[place.stop - place.start :]
                # This is several times quicker than numpy's own way with a list.
                pack_into(f"{len(values)}f", memory, 4 * place.start, *values)
        np.minimum(vector, _HIGH, out=vector)
        np.maximum(vector, _LOW, out=vector)
        return vector


@cache
def one_hot(name: str | None, names: Sequence[str]) -> tuple[float, ...]:
    """All zeros for a name that is not listed, such as a mod's."""
    return tuple(float(name == each) for each in names)
