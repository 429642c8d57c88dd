"""Short animations that play where they are put and then go: flashes, smoke, marks, pop-ups."""

from dataclasses import dataclass

from resources import palette
from shared.draw.canvas import UNTINTED, Canvas
from shared.geometry import Point


@dataclass(frozen=True)
class Flipbook:
    pictures: tuple[str, ...]
    ticks: int
    """For the whole of it."""
    rise: float = 0  # px, over its life
    fade: int = 0  # ticks, at its end
    opacity: float = 1

    @classmethod
    def numbered(cls, name: str, frames: int, ticks: int, rise: float = 0) -> "Flipbook":
        return cls(tuple(f"tanks/{name}_{frame}" for frame in range(frames)), ticks, rise)


class Flipbooks:
    def __init__(self) -> None:
        self._now = 0
        self._playing: list[tuple[Flipbook, Point, int]] = []

    def play(self, book: Flipbook, at: Point, delay: int = 0) -> None:
        self._playing.append((book, at, self._now + delay))

    def tick(self) -> None:
        self._now += 1
        self._playing = [each for each in self._playing if self._now <= each[2] + each[0].ticks]

    def showing(self) -> list[tuple[str, Point, float]]:
        """Each one's picture, place and opacity. A book opens on the tick after `play`."""
        pages = []
        for book, (x, y), start in self._playing:
            if (age := self._now - start - 1) >= 0:
                progress = age / book.ticks
                picture = book.pictures[int(progress * len(book.pictures))]
                risen = book.rise * (1 - (1 - progress) ** 2)
                left = min(1, (book.ticks - age) / book.fade) if book.fade else 1
                pages.append((picture, (x, y + risen), book.opacity * left))
        return pages

    def draw(self, canvas: Canvas) -> None:
        for picture, at, opacity in self.showing():
            tint = UNTINTED if opacity == 1 else palette.faded(UNTINTED, opacity)
            canvas.picture(picture, at, tint=tint)
