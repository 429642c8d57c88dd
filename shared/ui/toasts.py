"""Notices that slide in at the foot of any screen, and leave by themselves."""

from collections import deque

from resources import palette
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Rect
from shared.ui import widgets

_BAR = Rect(0, 0, SCREEN.width, SCREEN.height / 3)
_SIDE_PANEL = Rect(SCREEN.width - 248, 0, 248, SCREEN.height)
_LONGEST = 600  # letters
_SLIDE = 0.15  # seconds
_SHORTEST_STAY = 2.5  # seconds
_READING_SPEED = 200  # px of text a second


class Toasts:
    def __init__(self) -> None:
        self.waiting: deque[str] = deque()
        """The first is on screen."""
        self._age = 0.0
        self._pages: dict[str, object | None] = {}  # that each passing notice belongs to

    def add(self, text: str) -> None:
        """A notice that the player must see, wherever they go."""
        if text[:_LONGEST] not in self.waiting:
            self.waiting.append(text[:_LONGEST])

    def add_passing(self, text: str) -> None:
        """Adds a notice that lasts only as long as the page shown on the next frame."""
        self.add(text)
        self._pages[text[:_LONGEST]] = None

    def turn_to(self, page: object) -> None:
        for text, own in tuple(self._pages.items()):
            if own is None:
                self._pages[text] = page
            elif own is not page:
                self._drop(text)

    def _drop(self, text: str) -> None:
        if text == self.waiting[0]:
            self._age = 0
        self.waiting.remove(text)
        self._pages.pop(text, None)

    def update(self, seconds: float) -> bool:
        """True if the picture has changed."""
        if not self.waiting:
            return False
        was_sliding = self._shown() < 1
        self._age += min(seconds, 0.1)
        if self._age > self._stay():
            self._drop(self.waiting[0])
            return True
        return was_sliding or self._shown() < 1

    def draw(self, canvas: Canvas, *, in_play: bool) -> None:
        """In a menu a notice takes the hint bar's place. In play it keeps off the field."""
        if not self.waiting:
            return
        room = _SIDE_PANEL if in_play else _BAR
        size = canvas.body_size([(self.waiting[0], room.inset(16))])
        lines = typeset.wrap(self.waiting[0], room.width - 32, size)
        height = max(widgets.HINT_BAR.height, typeset.height(len(lines), size) + 22)
        box = Rect(room.left, round(height * (self._shown() - 1)), room.width, height)
        widgets.panel(canvas, box, palette.NAVY, palette.SKY)
        first = box.centre[1] + size * typeset.LINE_PITCH * (len(lines) - 1) / 2
        for number, line in enumerate(lines):
            middle = first - size * typeset.LINE_PITCH * number
            canvas.label(line, (box.centre[0], middle), size=size)

    def _stay(self) -> float:
        return _SHORTEST_STAY + typeset.width(self.waiting[0]) / _READING_SPEED

    def _shown(self) -> float:
        return max(0, min(1, self._age / _SLIDE, (self._stay() - self._age) / _SLIDE))
