"""What the Cup's screens share: who is playing, and the hall in which they stand."""

from collections.abc import Sequence
from math import sin
from typing import NamedTuple

from resources import palette
from resources.palette import Colour
from shared.app.mode_ui import Navigator
from shared.draw.canvas import SCREEN, Canvas, remembered
from shared.party.seats import Seat, seat_names
from shared.rules.geometry import Point, Rect
from shared.ui import widgets

_FLAG_PITCH = 40  # px


class Entrant(NamedTuple):
    name: str
    colour: Colour
    picture: str


def entrants(navigator: Navigator, seats: Sequence[Seat], colours: Sequence[int]) -> list[Entrant]:
    """Each seat is pictured as the hero that it plays."""
    uis = navigator.uis()
    found = []
    for name, place in zip(seat_names(seats), colours, strict=False):
        picture = next(filter(None, (ui.seat_picture(place) for ui in uis)), "pages/sitter_person")
        found.append(Entrant(name, widgets.SEAT_COLOURS[place][0], picture))
    return found


def eased(seconds: float, start: float, length: float) -> float:
    """Goes from 0 to 1 over that stretch of time, slowing at its end."""
    left = 1 - min(1.0, max(0.0, (seconds - start) / length))
    return 1 - left * left * left


@remembered
def draw_bunting(canvas: Canvas, top: float, sway: int) -> None:
    """Flags in the seats' colours, in swags. `sway` is 0 or 1."""
    for number in range(int(SCREEN.width) // _FLAG_PITCH):
        sag = 4 * round(4 * sin(3.14 * (number % 8 + 0.5) / 8))
        lift = 2 * ((number + sway) % 2)
        at = (number + 0.5) * _FLAG_PITCH, top - 18 - sag + lift
        with canvas.unmarked():
            canvas.picture(f"cup/flag_{number % 4}", at, 4)


def draw_trophy(canvas: Canvas, centre: Point, zoom: int, seconds: float) -> None:
    canvas.picture("cup/trophy", centre, zoom)
    for number, (x, y) in enumerate(((-9, 12), (11, 6), (-3, -2))):
        if (frame := int(8 * seconds + 5 * number) % 15) < 3:
            at = centre[0] + x * zoom, centre[1] + y * zoom
            canvas.picture(f"cup/sparkle_{1 - frame % 2}", at, zoom)


@remembered
def draw_crowd(canvas: Canvas, box: Rect, beat: int) -> None:
    """Rows of heads, which get darker towards the back."""
    tints = (palette.STONE, palette.ASH, palette.ASH, palette.MIST, palette.WHITE, palette.WHITE)
    for row, tint in enumerate(tints):
        y = box.top - (row + 0.5) * box.height / len(tints)
        for seat in range(int(box.width) // 48 + 1):
            cheers = (seat * 7 + row * 3 + beat) % 5 < 2
            at = box.left + 48 * seat + 24 * (row % 2), y + 4 * cheers
            canvas.picture(f"cup/fan_{int(cheers)}", at, 4, tint=tint)
