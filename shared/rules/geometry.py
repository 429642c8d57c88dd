"""Rects, circles and masks, and overlap tests with an explicit rule for touching edges.

`touching` says whether shapes that only share an edge or a point count as a hit.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import isfinite
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]
Pixel = tuple[int, int]

SOLID_ALPHA = 128  # of 255: a pixel at least this opaque is solid


# A Struct, since a frozen dataclass takes several times as long to build and tanks build many.
class Rect(msgspec.Struct, frozen=True, gc=False):
    left: float
    bottom: float
    width: float
    height: float

    def __post_init__(self) -> None:
        if not isfinite(self.left + self.bottom + self.width + self.height):
            raise ValueError(f"a rect needs finite numbers, not {self}")
        if self.width < 0 or self.height < 0:
            raise ValueError(f"a rect cannot have a negative size: {self}")

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> Rect:
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def centre(self) -> Point:
        return (self.left + self.width / 2, self.bottom + self.height / 2)

    def moved(self, dx: float, dy: float) -> Rect:
        return Rect(self.left + dx, self.bottom + dy, self.width, self.height)

    def inset(self, x: float, y: float | None = None) -> Rect:
        """Smaller by `x` at the left and right, and by `y` (or `x`) at the top and bottom."""
        y = x if y is None else y
        return Rect(self.left + x, self.bottom + y, self.width - 2 * x, self.height - 2 * y)


class Circle(msgspec.Struct, frozen=True, gc=False):
    x: float
    y: float
    radius: float

    def __post_init__(self) -> None:
        if not isfinite(self.x + self.y + self.radius):
            raise ValueError(f"a circle needs finite numbers, not {self}")
        if self.radius < 0:
            raise ValueError(f"a circle cannot have a negative radius: {self}")

    @property
    def centre(self) -> Point:
        return (self.x, self.y)


@dataclass(frozen=True)
class Mask:
    """Which pixels of a picture are solid. Row 0 is the bottom; bit 0 is the left."""

    width: int
    rows: tuple[int, ...]

    def __post_init__(self) -> None:
        if self.width < 0:
            raise ValueError(f"a mask cannot have a negative width: {self.width}")
        if any(row >> self.width for row in self.rows):
            raise ValueError(f"a row of the mask does not fit its width of {self.width}")

    @classmethod
    def of(cls, image: Image) -> Mask:
        alpha, width = image.convert("RGBA").getchannel("A").tobytes(), image.width
        rows = (alpha[y * width : (y + 1) * width] for y in reversed(range(image.height)))
        bits = (sum(1 << x for x, a in enumerate(row) if a >= SOLID_ALPHA) for row in rows)
        return cls(width, tuple(bits))

    @property
    def height(self) -> int:
        return len(self.rows)

    def pixels(self) -> list[Pixel]:
        """The solid ones."""
        columns = range(self.width)
        return [(x, y) for y, row in enumerate(self.rows) for x in columns if row >> x & 1]

    def bounds(self) -> Rect | None:
        """The tight box round the solid pixels, if there are any."""
        if not any(self.rows):
            return None
        xs, ys = zip(*self.pixels(), strict=True)
        return Rect(min(xs), min(ys), max(xs) + 1 - min(xs), max(ys) + 1 - min(ys))


def _checked(point: Point) -> Point:
    if not isfinite(point[0] + point[1]):
        raise ValueError(f"a point needs finite numbers, not {point}")
    return point


def point_in_rect(point: Point, rect: Rect, *, touching: bool = True) -> bool:
    """Between the edges, on both axes."""
    x, y = _checked(point)
    if touching:
        return rect.left <= x <= rect.right and rect.bottom <= y <= rect.top
    return rect.left < x < rect.right and rect.bottom < y < rect.top


def point_in_circle(point: Point, circle: Circle, *, touching: bool = True) -> bool:
    """A point is a circle with no radius."""
    return circles_overlap(Circle(*_checked(point), 0), circle, touching=touching)


def circles_overlap(a: Circle, b: Circle, *, touching: bool = True) -> bool:
    """The centres are no further apart than the sum of the radii."""
    dx, dy = a.x - b.x, a.y - b.y
    reach = a.radius + b.radius
    # Comparing squares needs no root, and is exact for whole numbers.
    if touching:
        return dx * dx + dy * dy <= reach * reach
    return dx * dx + dy * dy < reach * reach


def rects_overlap(a: Rect, b: Rect, *, touching: bool = False) -> bool:
    """They overlap unless an edge of one separates them."""
    if touching:
        return a.left <= b.right and b.left <= a.right and a.bottom <= b.top and b.bottom <= a.top
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top


def rects_overlap_by_centres(a: Rect, b: Rect, *, touching: bool = False) -> bool:
    """On both axes, the centres are nearer than half the sum of the sizes."""
    (ax, ay), (bx, by) = a.centre, b.centre
    reach_x = (a.width + b.width) / 2
    reach_y = (a.height + b.height) / 2
    if touching:
        return abs(ax - bx) <= reach_x and abs(ay - by) <= reach_y
    return abs(ax - bx) < reach_x and abs(ay - by) < reach_y


def intersection(a: Rect, b: Rect, *, touching: bool = False) -> Rect | None:
    """The rect that both cover: the larger left and bottom, the smaller right and top."""
    if not rects_overlap(a, b, touching=touching):
        return None
    left, right = max(a.left, b.left), min(a.right, b.right)
    bottom, top = max(a.bottom, b.bottom), min(a.top, b.top)
    return Rect(left, bottom, right - left, top - bottom)


def masks_overlap(a: Mask, b: Mask, offset: Pixel) -> bool:
    """Some pixel is solid in both. `offset` leads from a's bottom-left corner to b's."""
    dx, dy = offset
    for y in range(max(0, dy), min(a.height, b.height + dy)):
        row = b.rows[y - dy]
        # One `&` compares a whole row of pixels.
        if a.rows[y] & (row << dx if dx >= 0 else row >> -dx):
            return True
    return False


def mask_intersection(a: Mask, b: Mask, offset: Pixel) -> Mask:
    """The pixels of `a` that `b` covers too."""
    dx, dy = offset
    over = (b.rows[y - dy] if 0 <= y - dy < b.height else 0 for y in range(a.height))
    moved = (row << dx if dx >= 0 else row >> -dx for row in over)
    return Mask(a.width, tuple(mine & theirs for mine, theirs in zip(a.rows, moved, strict=True)))
