"""Short animations that play where they are put and then go: flashes, smoke, marks, pop-ups."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import ceil

from resources import palette
from resources.palette import Colour
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point

FADE_STEPS = 8
_SWEEP_TICKS = 8  # between two clearings of the animations that have ended


@dataclass(frozen=True)
class Flipbook:
    pictures: tuple[str, ...]
    ticks: int
    """How long the whole animation lasts."""
    rise: float = 0  # px, over its life
    fade: int = 0  # ticks, at its end
    opacity: float = 1

    @classmethod
    def numbered(cls, name: str, frames: int, ticks: int, rise: float = 0) -> "Flipbook":
        return cls(tuple(f"tanks/{name}_{frame}" for frame in range(frames)), ticks, rise)


Page = tuple[str, float, Colour]
"""A picture, how far it has risen, and its tint."""


@cache
def _pages(book: Flipbook) -> tuple[Page, ...]:
    """A page for each tick. Fading goes in steps, since an unchanged picture is cheaper to draw."""
    pages = []
    for age in range(book.ticks):
        progress = age / book.ticks
        left = min(1, (book.ticks - age) / book.fade) if book.fade else 1
        tint = palette.faded(UNTINTED, book.opacity * ceil(left * FADE_STEPS) / FADE_STEPS)
        risen = book.rise * (1 - (1 - progress) ** 2)
        pages.append((book.pictures[int(progress * len(book.pictures))], risen, tint))
    return tuple(pages)


class Flipbooks:
    def __init__(self) -> None:
        self._now = 0
        self._playing: list[tuple[tuple[Page, ...], Point, int]] = []

    def play(self, book: Flipbook, at: Point, delay: int = 0) -> None:
        """Starts an animation, which shows from the next tick."""
        self._playing.append((_pages(book), at, self._now + delay + 1))

    def tick(self) -> None:
        self._now += 1
        if self._now % _SWEEP_TICKS == 0:
            self._playing = [each for each in self._playing if self._now < each[2] + len(each[0])]

    def showing(self) -> Iterator[tuple[str, Point, Colour]]:
        """Each one's picture, place and tint."""
        for pages, (x, y), opens in self._playing:
            if 0 <= self._now - opens < len(pages):
                picture, risen, tint = pages[self._now - opens]
                yield picture, (x, y + risen), tint

    def draw(self, canvas: Canvas) -> None:
        for picture, at, tint in self.showing():
            canvas.picture(picture, at, tint=tint)
