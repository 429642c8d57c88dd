"""Rects, circles and masks, and overlap tests with an explicit rule for touching edges."""

from dataclasses import dataclass
from math import isfinite

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Rect:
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
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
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

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.left + dx, self.bottom + dy, self.width, self.height)

    def inset(self, x: float, y: float | None = None) -> "Rect":
        """Smaller by `x` at the left and right, and by `y` (or `x`) at the top and bottom."""
        y = x if y is None else y
        return Rect(self.left + x, self.bottom + y, self.width - 2 * x, self.height - 2 * y)


def point_in_rect(point: Point, rect: Rect, *, touching: bool = True) -> bool:
    x, y = point
    if touching:
        return rect.left <= x <= rect.right and rect.bottom <= y <= rect.top
    return rect.left < x < rect.right and rect.bottom < y < rect.top


def rects_overlap(a: Rect, b: Rect, *, touching: bool = False) -> bool:
    """They overlap unless an edge of one separates them."""
    if touching:
        return a.left <= b.right and b.left <= a.right and a.bottom <= b.top and b.bottom <= a.top
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top
