"""The twists' pictures, and the dark."""

from collections.abc import Iterator, Sequence
from math import isqrt

from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from tanks.rules.darkness import Light
from tanks.twists import Twist
from tanks.view.painter import Poster, poster_picture

BAND = 4  # px: the height of the strips that the dark is drawn in
SHADES = ((palette.faded(palette.INK, 0.45), 0), (palette.faded(palette.INK, 0.5), 6))
"""Two layers, and how far beyond a light each begins, for a soft edge."""


def draw_dark(canvas: Canvas, size: tuple[int, int], lights: Sequence[Light]) -> None:
    for shade, beyond in SHADES:
        for bottom in range(0, size[1], BAND):
            for left, right in _unlit(size[0], bottom + BAND // 2, lights, beyond):
                canvas.rect(Rect(left, bottom, right - left, BAND), shade)


def _unlit(width: int, y: int, lights: Sequence[Light], beyond: int) -> Iterator[tuple[int, int]]:
    chords = ((light.x, (light.radius + beyond) ** 2 - (light.y - y) ** 2) for light in lights)
    left = 0
    for start, end in sorted((x - isqrt(sq), x + isqrt(sq)) for x, sq in chords if sq > 0):
        if start > left:
            yield left, start
        left = max(left, end)
    if left < width:
        yield left, width


def draw_picture(canvas: Canvas, twist: Twist, box: Rect) -> None:
    """In the dark, the first thing in the picture is the one that is lit."""
    ground = poster_picture(Poster("ground_flags", twist.blocks, ()))
    zoom = max(1, round(box.width / ground.width))
    place = Rect.around(*box.centre, ground.width * zoom, ground.height * zoom)
    things = [(f"tanks/{name}", (x, ground.height - y)) for name, x, y in twist.things]
    with canvas.zoomed((place.left, place.bottom), zoom, clip=box):
        canvas.picture(ground, (ground.width / 2, ground.height / 2))
        if lamp := twist.rules.get("lamp"):
            draw_dark(canvas, ground.size, [Light(*things[0][1], lamp)])
        for name, at in things:
            canvas.picture(name, at)
