"""The built pictures, by name: `picture("tanks/base")` is the grid `base` in `art/tanks/`."""

import json
from functools import cache

from PIL import Image
from PIL.PngImagePlugin import PngImageFile  # `Image.open` would load four more formats.

from resources import ROOT

SHEETS = ROOT / "sheets"


@cache
def _sheet(name: str) -> tuple[Image.Image, dict[str, list[int]]]:
    with PngImageFile(SHEETS / f"{name}.png") as file:
        return file.convert("RGBA"), json.loads((SHEETS / f"{name}.json").read_text("utf-8"))


def has(name: str) -> bool:
    sheet, _, grid = name.partition("/")
    return grid in _sheet(sheet)[1]


def names(sheet: str) -> list[str]:
    return [f"{sheet}/{name}" for name in _sheet(sheet)[1]]


@cache
def picture(name: str) -> Image.Image:
    sheet, _, grid = name.partition("/")
    image, places = _sheet(sheet)
    left, top, width, height = places[grid]
    return image.crop((left, top, left + width, top + height))
