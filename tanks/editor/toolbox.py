"""The editor's left panel: brushes, the switches that shape a stroke, and history."""

from dataclasses import replace
from functools import partial
from typing import Any

from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import N_, _
from shared.ui import widgets
from tanks.editor.board import BRUSH_PICTURES
from tanks.editor.buttons import Button
from tanks.editor.document import Document
from tanks.editor.markers import Marker
from tanks.editor.strokes import Brush, Mirror, Tool
from tanks.stages.stage import BRICK, EMPTY, ICE, STEEL, TREES, WATER, Stage

PANEL = Rect(12, 64, 300, 632)
_LEFT, _WIDTH, _THIRD = PANEL.left + 16, PANEL.width - 32, 92
_QUARTER = 68
_BRUSH_KEYS = 9

_BRUSHES: dict[Brush, str] = {
    BRICK: N_("Brick stops tanks, and can be shot away."),
    STEEL: N_("Steel stops tanks and bullets."),
    WATER: N_("Water stops tanks. Bullets fly over it."),
    TREES: N_("Trees hide whoever is under them."),
    ICE: N_("Ice makes players slide."),
    EMPTY: N_("The eraser clears the ground."),
    Marker.ENEMY: N_("Enemy point: add one, drag it, or erase it."),
    Marker.PLAYER1: N_("Where player 1 starts."),
    Marker.PLAYER2: N_("Where player 2 starts."),
    Marker.PLAYER3: N_("Where player 3 starts. Erase it to let the game choose."),
    Marker.PLAYER4: N_("Where player 4 starts. Erase it to let the game choose."),
    Marker.BASE: N_("A base: drag it, add a second, or erase it."),
    Marker.ROUTE: N_("Escort: the truck's start, then each turn, then its exit."),
    Marker.FACTORY: N_("A factory makes enemies until it is knocked out."),
    Marker.BOSS: N_("Where the boss starts. Choose which under Goal."),
    Marker.PRIZE: N_("Arena: where power-ups appear."),
}
_MIRRORS = {
    Mirror.OFF: N_("No mirror"),
    Mirror.SIDES: N_("Mirror x2"),
    Mirror.CORNERS: N_("Mirror x4"),
}


class Toolbox:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.tool = Tool()

    def next_brush(self, step: int) -> None:
        brushes = list(_BRUSHES)
        self._set(brush=brushes[(brushes.index(self.tool.brush) + step) % len(brushes)])

    def buttons(self) -> list[Button]:
        return [*self._brushes(), *self._switches(), *self._history()]

    def draw(self, canvas: Canvas, tip: str) -> None:
        """Draws everything but the buttons. With no tip, it explains the brush."""
        widgets.panel(canvas, PANEL)
        heading = Rect(_LEFT, PANEL.top - 54, _WIDTH, 44)
        canvas.text(_("Stage editor"), heading, palette.GOLD, 3, align="centre")
        box = Rect(_LEFT, PANEL.bottom + 16, _WIDTH, 112)
        widgets.plate(canvas, box, palette.NIGHT)
        canvas.text(tip or _(_BRUSHES[self.tool.brush]), box.inset(10, 4), palette.MIST)

    def _set(self, **changes: Any) -> None:
        self.tool = replace(self.tool, **changes)

    def _brushes(self) -> list[Button]:
        return [
            Button(
                Rect(_LEFT + n % 4 * _QUARTER, PANEL.top - 110 - n // 4 * 57, _QUARTER - 4, 53),
                partial(self._set, brush=brush),
                icon=BRUSH_PICTURES[brush],
                tip=_(tip),
                key=str(n + 1) if n < _BRUSH_KEYS else "",
                selected=brush == self.tool.brush,
            )
            for n, (brush, tip) in enumerate(_BRUSHES.items())
        ]

    def _switches(self) -> list[Button]:
        tool, mirrors = self.tool, list(Mirror)
        boxes = [Rect(_LEFT, PANEL.top - 336 - 50 * row, _WIDTH, 44) for row in range(3)]
        return [
            Button(
                boxes[0],
                partial(self._set, blocks=not tool.blocks),
                _("By block") if tool.blocks else _("By cell"),
                "editor/block" if tool.blocks else "editor/cell",
                _("Paint whole blocks, or cells a quarter of that size."),
                key="b",
                pad="leftstick",
            ),
            Button(
                boxes[1],
                partial(self._set, rectangle=not tool.rectangle),
                _("Rectangle") if tool.rectangle else _("Freehand"),
                "editor/rectangle" if tool.rectangle else "editor/pencil",
                _("Draw freely, or fill from one corner to another."),
                key="r",
                pad="rightstick",
            ),
            Button(
                boxes[2],
                partial(self._set, mirror=mirrors[(mirrors.index(tool.mirror) + 1) % len(mirrors)]),
                _(_MIRRORS[tool.mirror]),
                f"editor/mirror_{tool.mirror}",
                _("Repeat each stroke on the other side, or in all four corners."),
                key="m",
            ),
        ]

    def _history(self) -> list[Button]:
        document = self._document
        boxes = [Rect(_LEFT + n * _THIRD, PANEL.top - 492, _THIRD - 8, 44) for n in range(3)]
        return [
            Button(
                boxes[0],
                document.undo,
                icon="editor/undo",
                tip=_("Undo"),
                key="ctrl+z",
                pad="lefttrigger",
                enabled=document.can_undo,
            ),
            Button(
                boxes[1],
                document.redo,
                icon="editor/redo",
                tip=_("Redo"),
                key="ctrl+y",
                pad="righttrigger",
                enabled=document.can_redo,
            ),
            Button(
                boxes[2],
                partial(document.change, Stage()),
                icon="editor/clear",
                tip=_("Start again from an empty stage. This can be undone."),
                enabled=document.stage != Stage(),
            ),
        ]
