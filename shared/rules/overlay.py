"""Plain shapes and labels: what a world or a scene reports, for the X-ray to draw. y is up."""

from dataclasses import dataclass
from enum import Enum, auto

from shared.rules.geometry import Point, Rect


class Role(Enum):
    """What a figure means. The X-ray picks its colour, and explains it in a legend."""

    STATIC = auto()
    KINEMATIC = auto()
    DYNAMIC = auto()
    SENSOR = auto()
    CONTACT = auto()
    REFUSED = auto()
    PROPOSED = auto()
    BLOCKED = auto()
    GOAL = auto()
    PATH = auto()
    # For the playground's diagrams.
    FIXED = auto()
    MOVER = auto()
    HIT = auto()
    CLEAR = auto()
    WRONG = auto()
    MEASURE = auto()
    GUIDE = auto()


@dataclass(frozen=True, slots=True)
class BoxFigure:
    rect: Rect
    role: Role
    filled: bool = False
    angle: float = 0.0  # radians, anticlockwise about the centre


@dataclass(frozen=True, slots=True)
class CircleFigure:
    centre: Point
    radius: float
    role: Role
    filled: bool = False


@dataclass(frozen=True, slots=True)
class LineFigure:
    points: tuple[Point, ...]
    role: Role
    arrow: bool = False
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class DotFigure:
    """A mark of one size on screen, at any zoom."""

    at: Point
    role: Role


@dataclass(frozen=True, slots=True)
class LabelFigure:
    """Text centred on a point, already translated."""

    at: Point
    text: str
    role: Role


Figure = BoxFigure | CircleFigure | LineFigure | DotFigure | LabelFigure
