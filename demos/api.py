"""All that a scene of your own needs. docs/playground-code.md describes each name."""

from demos.controls import Button, Choice, Dial, Handle, Switch
from demos.diagram import Readout, condition, verdict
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
    "Choice",
    "Circle",
    "CircleFigure",
    "Dial",
    "DotFigure",
    "Figure",
    "Handle",
    "LabelFigure",
    "LineFigure",
    "Readout",
    "Rect",
    "Role",
    "Scene",
    "Switch",
    "condition",
    "verdict",
]
