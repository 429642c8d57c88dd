"""What a scene shows besides overlay figures: pictures, pixel maps and lines of live numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from shared.rules.geometry import Mask, Point, Rect
from shared.rules.overlay import BoxFigure, Figure, LabelFigure, LineFigure, Role
from shared.text.i18n import _


@dataclass(frozen=True)
class Picture:
    name: str
    centre: Point
    scale: float = 1
    opacity: float = 1


@dataclass(frozen=True)
class Cells:
    """A mask's solid pixels, each `size` wide, from its bottom-left `corner`."""

    mask: Mask
    corner: Point
    role: Role
    size: float = 1
    opacity: float = 1


@dataclass(frozen=True)
class Banner:
    """A word in large letters."""

    text: str
    centre: Point
    role: Role


@dataclass(frozen=True)
class Patch:
    """A convex area, shaded."""

    corners: Sequence[Point]
    role: Role
    opacity: float = 0.3


Artwork = Picture | Cells | Banner | Patch


@dataclass(frozen=True)
class Readout:
    """A line under the diagram: what is being worked out, the numbers, and what they come to."""

    label: str
    numbers: str
    result: str = ""
    role: Role = Role.MEASURE


def condition(label: str, numbers: str, holds: bool) -> Readout:
    if holds:
        return Readout(label, numbers, _("true"), Role.MEASURE)
    return Readout(label, numbers, _("false"), Role.GUIDE)


def verdict(label: str, numbers: str, hit: bool, *, truth: bool | None = None) -> Readout:
    """Marked as wrong if it differs from `truth`."""
    if truth is not None and hit != truth:
        return Readout(label, numbers, _("false hit") if hit else _("false miss"), Role.WRONG)
    if hit:
        return Readout(label, numbers, _("hit"), Role.HIT)
    return Readout(label, numbers, _("no hit"), Role.CLEAR)


def number(value: float) -> str:
    """Formats a number with at most one decimal, and never as "-0"."""
    return f"{round(value, 1) + 0:g}".replace("inf", "∞")


def pair(point: Point) -> str:
    return f"({number(point[0])}, {number(point[1])})"


def share(value: float) -> str:
    """Formats a t from 0 to 1 with two decimals."""
    return f"{round(value, 2) + 0:.2f}".replace("inf", "∞")


def minus(a: float, b: float) -> str:
    return f"{number(a)} - {number(b)}" if b >= 0 else f"{number(a)} + {number(-b)}"


def squares(dx: float, dy: float, reach: float) -> str:
    """A distance against a reach, with no root, and worked out on both sides."""
    return f"{dx:g}² + {dy:g}² ≤ {reach:g}²:  {dx * dx + dy * dy:g} ≤ {reach * reach:g}"


def line(start: Point, end: Point, role: Role = Role.GUIDE, *, dashed: bool = False) -> Figure:
    return LineFigure((start, end), role, dashed=dashed)


def arrow(start: Point, end: Point, role: Role, *, dashed: bool = False) -> Figure:
    return LineFigure((start, end), role, arrow=True, dashed=dashed)


def outline(corners: Sequence[Point], role: Role, *, dashed: bool = False) -> Figure:
    return LineFigure((*corners, corners[0]), role, dashed=dashed)


def corners_of(rect: Rect) -> list[Point]:
    left, bottom, right, top = rect.left, rect.bottom, rect.right, rect.top
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def widest_gap(a: Rect, b: Rect) -> float:
    """Negative if the rects overlap."""
    return max(a.left - b.right, b.left - a.right, a.bottom - b.top, b.bottom - a.top)


def span(start: Point, end: Point, role: Role, label_at: Point | None = None) -> list[Figure]:
    """A measured length with a bar at each end. `label_at` is from its middle to its number."""
    (x0, y0), (x1, y1) = start, end
    length = hypot(x1 - x0, y1 - y0)
    if not length:
        return []
    dx, dy = 3 * (y1 - y0) / length, 3 * (x0 - x1) / length
    bars = [line((x - dx, y - dy), (x + dx, y + dy), role) for x, y in (start, end)]
    figures = [line(start, end, role), *bars]
    if label_at:
        at = ((x0 + x1) / 2 + label_at[0], (y0 + y1) / 2 + label_at[1])
        figures.append(LabelFigure(at, number(length), role))
    return figures


def box_pair(fixed: Rect, mover: Rect, hit: bool) -> list[Figure]:
    return [
        BoxFigure(fixed, Role.FIXED, filled=True),
        BoxFigure(mover, Role.HIT if hit else Role.MOVER, filled=True),
    ]
