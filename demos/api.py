"""All that your own scene or exercise needs. docs/playground-code.md describes each name."""

from demos.controls import Button, Choice, Dial, Handle, Switch
from demos.diagram import Readout, condition, verdict
from demos.exercises.exercise import Case, Exercise, OneOf
from demos.exercises.shapes import Shape
from demos.scene import Scene
from shared.rules.geometry import Circle, Rect
from shared.rules.overlay import (
    BoxFigure,
    CircleFigure,
    DotFigure,
    Figure,
    LabelFigure,
    LineFigure,
    Role,
)

__all__ = [
    "BoxFigure",
    "Button",
    "Case",
    "Choice",
    "Circle",
    "CircleFigure",
    "Dial",
    "DotFigure",
    "Exercise",
    "Figure",
    "Handle",
    "LabelFigure",
    "LineFigure",
    "OneOf",
    "Readout",
    "Rect",
    "Role",
    "Scene",
    "Shape",
    "Switch",
    "condition",
    "verdict",
]
