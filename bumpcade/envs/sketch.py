"""Flat rects on an array: pictures with no display and no OpenGL."""

from functools import cache

import numpy as np

from bumpcade.envs.task import Pixels
from resources.palette import Colour

_WIDEST = 512  # px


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
