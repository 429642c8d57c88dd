"""Draws overlay figures: the playground's diagrams and the games' X-ray alike."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, hypot, sin

from resources import palette
from resources.palette import Colour
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import (
    BoxFigure,
    CircleFigure,
    DotFigure,
    Figure,
    LabelFigure,
    LineFigure,
    Role,
)

COLOURS: dict[Role, Colour] = {
    Role.STATIC: palette.ASH,
    Role.KINEMATIC: palette.SKY,
    Role.DYNAMIC: palette.LIME,
    Role.SENSOR: palette.PINK,
    Role.CONTACT: palette.GOLD,
    Role.REFUSED: palette.CORAL,
    Role.PROPOSED: palette.WHITE,
    Role.BLOCKED: palette.RED,
    Role.GOAL: palette.ORANGE,
    Role.PATH: palette.MINT,
    Role.FIXED: palette.SKY,
    Role.MOVER: palette.GOLD,
    Role.HIT: palette.RED,
    Role.CLEAR: palette.LIME,
    Role.WRONG: palette.PINK,
    Role.MEASURE: palette.WHITE,
    Role.GUIDE: palette.STONE,
}
_FILL_OPACITY = 0.3
# In screen pixels.
_DASH = 6
_MOST_DASHES = 200
_ARROWHEAD = 10
_DOT = 8


def draw_figures(canvas: Canvas, figures: Iterable[Figure]) -> None:
    """In the canvas's present zoom. Lines, dots and labels keep their size on screen."""
    for figure in figures:
        colour = COLOURS[figure.role]
        match figure:
            case BoxFigure():
                _draw_box(canvas, figure, colour)
            case CircleFigure(centre, radius, _, filled):
                if filled:
                    canvas.circle(centre, radius, palette.faded(colour, _FILL_OPACITY))
                canvas.circle(centre, radius, colour, thickness=2)
            case LineFigure():
                _draw_line(canvas, figure, colour)
            case DotFigure(at):
                side = _DOT / canvas.scale
                canvas.rect(Rect.around(*at, side * 1.5, side * 1.5), palette.INK)
                canvas.rect(Rect.around(*at, side, side), colour)
            case LabelFigure(at, text):
                canvas.label(text, at, colour, 2 / canvas.scale)


def _draw_box(canvas: Canvas, figure: BoxFigure, colour: Colour) -> None:
    box, fill = figure.rect, palette.faded(colour, _FILL_OPACITY)
    if not figure.angle:
        if figure.filled:
            canvas.rect(box, fill)
        canvas.outline(box, colour)
        return
    (x, y), c, s = box.centre, cos(figure.angle), sin(figure.angle)
    w, h = box.width / 2, box.height / 2
    reach = ((-w, -h), (w, -h), (w, h), (-w, h))
    corners = [(x + dx * c - dy * s, y + dx * s + dy * c) for dx, dy in reach]
    if figure.filled:
        canvas.polygon(corners, fill)
    canvas.line([*corners, corners[0]], colour)


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _draw_line(canvas: Canvas, figure: LineFigure, colour: Colour) -> None:
    if figure.dashed:
        for a, b in pairwise(figure.points):
            length = hypot(b[0] - a[0], b[1] - a[1]) * canvas.scale
            parts = min(2 * _MOST_DASHES, int(length / _DASH)) | 1
            for n in range(0, parts, 2):
                canvas.line([_between(a, b, n / parts), _between(a, b, (n + 1) / parts)], colour)
    else:
        canvas.line(figure.points, colour)
    if figure.arrow and len(figure.points) > 1:
        tail, tip = figure.points[-2:]
        if length := hypot(tip[0] - tail[0], tip[1] - tail[1]) * canvas.scale:
            x, y = _between(tip, tail, _ARROWHEAD / length)
            dx, dy = (tip[1] - y) / 2, (x - tip[0]) / 2
            canvas.polygon([tip, (x + dx, y + dy), (x - dx, y - dy)], colour)
