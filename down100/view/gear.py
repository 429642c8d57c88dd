"""What is drawn on and over a hero: gear, stars, a bar that counts down, and a name tag."""

from math import cos, pi, sin

from down100.rules.heroes import HALF, Hero
from down100.view import poses
from resources import palette
from resources.palette import Colour
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.ui import widgets


def draw_behind(canvas: Canvas, hero: Hero, at: Point) -> None:
    if hero.chute_open:
        canvas.picture("down100/parachute_open", (at[0], at[1] + 19))
    elif hero.parachute:
        canvas.picture("down100/pack", (at[0] - 11 * hero.facing, at[1] - 8))


def draw_over(canvas: Canvas, hero: Hero, at: Point, stretch: float, tick: int) -> None:
    """`stretch` is the scale of the hero's height."""
    x, y = at
    if hero.helmet:
        crown = y + HALF + (stretch - 1) * poses.HERO_HEIGHT
        canvas.picture("down100/helmet", (x, crown), (hero.facing, 1))
    if hero.stun:
        for turn in (tick / 4, tick / 4 + pi):
            canvas.picture("down100/star", (x + 12 * cos(turn), y + HALF + 3 * sin(turn)))


def draw_bar(canvas: Canvas, at: Point, share: float, colour: Colour) -> None:
    box = Rect.around(*at, 20, 4)
    canvas.rect(box, palette.INK)
    canvas.rect(Rect(box.left + 1, box.bottom + 1, round(18 * share), 2), colour)


def draw_tag(canvas: Canvas, name: str, at: Point, colour: Colour, tick: int) -> None:
    """Points out the hero whose centre is `at`."""
    x, y = at[0], at[1] + HALF + 14 + round(1.5 * sin(tick / 5))
    widgets.plate(canvas, Rect.around(x, y + 7, 34, 18), palette.INK)
    canvas.label(name, (x, y + 7), colour, 1.5)
    canvas.picture("down100/pointer", (x, y - 5), tint=colour)
