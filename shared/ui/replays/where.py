"""Tells the player where a file is."""

from pathlib import Path

from resources import palette
from resources.palette import Colour
from shared.errors import printable
from shared.geometry import Rect
from shared.ui import typeset
from shared.ui.canvas import Canvas


def draw_path(canvas: Canvas, path: Path, box: Rect, colour: Colour = palette.MIST) -> None:
    """The folder and then the name. A folder too long for the box loses its start."""
    name = typeset.shorten(printable(path.name), box.width)
    folder = printable(str(path.parent))
    while folder and typeset.height(len(typeset.wrap(folder, box.width)) + 1) > box.height:
        folder = "…" + folder[5:] if len(folder) > 5 else ""
    canvas.text(f"{folder}\n{name}".strip("\n"), box, colour, valign="top")
