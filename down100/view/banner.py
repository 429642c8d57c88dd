"""Large words over the field, for a new theme, a beaten record or the win."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from down100.view.scenery import FIELD
from resources import palette
from resources.palette import Colour
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets

_SLIDE = 14  # ticks
_HEIGHT = 44  # px
BANNER_FOOT = FIELD.top - 65


def draw_headline(
    canvas: Canvas, title: str, line: str, height: float, colour: Colour, size: int
) -> None:
    middle = FIELD.centre[0]
    for text, y, ink, scale in (
        (title, height, colour, size),
        (line, height - 4 * size - 11, palette.WHITE, 1.5),
    ):
        for dx, dy in ((-1, 0), (1, 0), (0, 1)):
            canvas.label(text, (middle + dx, y + dy), palette.INK, scale)
        canvas.label(text, (middle, y), ink, scale)


def draw_plaque(canvas: Canvas, title: str, line: str, height: float) -> None:
    """A large headline on a dark plate, which reads against the Vault's gold."""
    width = max(typeset.width(title, 8), typeset.width(line, 3)) / 2 + 24
    plate = Rect(FIELD.centre[0] - width / 2, height - 38, width, 60)
    widgets.plate(canvas, plate, palette.faded(palette.INK, 0.85))
    draw_headline(canvas, title, line, height, palette.GOLD, 4)


@dataclass
class Banner:
    """A banner hangs just under the ceiling, where it hides no platform that is still of use."""

    title: str
    line: str
    colour: Colour
    pictures: Sequence[str] = ()
    """Pictures to hang beside the banner."""
    opacity: float = 0.6
    age: int = 0
    lasts: ClassVar[int] = 130  # ticks
    gives_way: ClassVar[bool] = True
    """It goes behind everything while a hero is that near the ceiling."""

    @property
    def over(self) -> bool:
        return self.age >= self.lasts

    @property
    def away(self) -> float:
        """The share of its slide that is left, on the way in or out."""
        return (1 - min(1, self.age / _SLIDE, (self.lasts - self.age) / _SLIDE)) ** 2

    def draw(self, canvas: Canvas) -> None:
        foot = BANNER_FOOT + 70 * self.away
        width = max(typeset.width(self.title, 4), typeset.width(self.line, 3)) / 2 + 20
        backing = Rect(FIELD.centre[0] - width / 2, foot, width, _HEIGHT)
        widgets.plate(canvas, backing, palette.faded(palette.INK, self.opacity))
        draw_headline(canvas, self.title, self.line, backing.top - 13, self.colour, 2)
        for place, picture in enumerate(self.pictures):
            canvas.picture(picture, (backing.right + 18 + 24 * place, backing.centre[1]))


class Note(Banner):
    """One line on the ceiling itself, for what must be read in the thick of play."""

    lasts = 240
    gives_way = False

    def draw(self, canvas: Canvas) -> None:
        title, line = typeset.width(self.title, 3) / 2, typeset.width(self.line, 3) / 2
        y = FIELD.top - 10 + 22 * self.away
        plate = Rect.around(FIELD.centre[0], y, title + line + 50, 20)
        widgets.plate(canvas, plate, palette.INK)
        canvas.picture(self.pictures[0], (plate.left + 18, y))
        canvas.label(self.title, (plate.left + 36, y), self.colour, 1.5, align="left")
        canvas.label(self.line, (plate.left + 44 + title, y), palette.WHITE, 1.5, align="left")


def winner(name: str) -> str:
    return _("{player} wins!").format(player=name)


def floor_name(floor: int) -> str:
    return _("Floor {floor}").format(floor=floor)
