"""The riveted steel that the HUD is mounted on, built once into one opaque picture a column."""

from functools import cache, lru_cache

from PIL import Image

from resources import palette
from resources.sheets import picture
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect

SCALE = 2
GAP = 8  # px between plates


@cache
def stack(column: Rect, *heights: float) -> tuple[Rect, ...]:
    """Plates down the column, and one more that takes what is left."""
    plates, top = [], column.top
    for height in (*heights, column.height - sum(heights) - GAP * len(heights)):
        plates.append(Rect(column.left, top - height, column.width, height))
        top -= height + GAP
    return tuple(plates)


@cache
def inside(plate: Rect) -> Rect:
    return plate.inset(16, 12)


def line(box: Rect, down: float, height: float = 24, indent: float = 0) -> Rect:
    return Rect(box.left + indent, box.top - down - height, box.width - indent, height)


def draw_console(
    canvas: Canvas, column: Rect, plates: tuple[Rect, ...], wells: tuple[Rect, ...]
) -> None:
    canvas.picture(_console(column, plates, wells), column.centre, SCALE)


@lru_cache(maxsize=8)
def _console(column: Rect, plates: tuple[Rect, ...], wells: tuple[Rect, ...]) -> Image.Image:
    image = Image.new("RGBA", _small(column.width, column.height), palette.NIGHT)
    for name, boxes in (("plate", plates), ("well", wells)):
        for box in boxes:
            part = _stretched(picture(f"tanks/{name}"), *_small(box.width, box.height))
            image.alpha_composite(part, _small(box.left - column.left, column.top - box.top))
    return image


def _small(x: float, y: float) -> tuple[int, int]:
    return int(x // SCALE), int(y // SCALE)


def _stretched(image: Image.Image, width: int, height: int) -> Image.Image:
    """Repeats the middle row and column, so that corners and edges keep their size."""
    for wanted in (width, height):
        middle, rest = image.width // 2, wanted - image.width
        wide = image.crop((middle, 0, middle + 1, image.height)).resize(
            (wanted, image.height), Image.Resampling.NEAREST
        )
        wide.paste(image.crop((0, 0, middle, image.height)))
        wide.paste(image.crop((middle, 0, image.width, image.height)), (middle + rest, 0))
        image = wide.transpose(Image.Transpose.TRANSPOSE)
    return image
