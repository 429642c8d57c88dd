"""Flat rects on an array: pictures with no display and no OpenGL."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bumpcade.envs.layout import Vector
from resources import palette
from resources.palette import Colour

Pixels = NDArray[np.uint8]
GAUGES_HEIGHT = 32  # px
_GAUGE = 8  # px, each way
_WIDEST = 512  # px
# fmt: off
_TINTS = (
    palette.MIST, palette.RED, palette.LIME, palette.VIOLET, palette.BLUE, palette.ORANGE,
    palette.CLAY, palette.SAND, palette.TEAL, palette.PINK, palette.ICE, palette.STONE,
    palette.MOSS, palette.CREAM, palette.CRIMSON, palette.GREEN, palette.CORAL, palette.PLUM,
    palette.MINT, palette.RUST, palette.NAVY, palette.SKY,
)
# fmt: on


def tint(name: str, names: Sequence[str]) -> Colour:
    """Each of the names has a colour of its own. Any other, such as a mod's, is grey."""
    return _TINTS[names.index(name)] if name in names else palette.ASH


@cache
def _run_of(colour: Colour) -> Pixels:
    """A whole row of one colour is copied far faster than one pixel is broadcast."""
    return np.tile(np.array(colour[:3], np.uint8), (_WIDEST, 1))


def blank(width: int, height: int, colour: Colour) -> Pixels:
    pixels = np.empty((height, width, 3), np.uint8)
    pixels[:] = _run_of(colour)[:width]
    return pixels


def box(pixels: Pixels, x: float, y: float, width: float, height: float, colour: Colour) -> None:
    """Centred on (x, y), with y up."""
    left, top = round(x - width / 2), round(len(pixels) - y - height / 2)
    rows = slice(max(0, top), max(0, top + round(height)))
    area = pixels[rows, max(0, left) : max(0, left + round(width))]
    area[:] = _run_of(colour)[: area.shape[1]]


def with_gauges(field: Pixels, numbers: Vector) -> Pixels:
    """Adds a HUD below: a square for each number, red if it is positive and blue if negative."""
    rows, columns = GAUGES_HEIGHT // _GAUGE, field.shape[1] // _GAUGE
    squares = np.zeros((rows * columns, 3), np.uint8)
    levels = 255 * numbers / (1 + np.abs(numbers))
    squares[: len(numbers), 0] = np.maximum(levels, 0)
    squares[: len(numbers), 2] = np.maximum(-levels, 0)
    strip = squares.reshape(rows, columns, 3).repeat(_GAUGE, 1).repeat(_GAUGE, 0)
    return np.concatenate((field, strip))
