"""How a stage is presented before it is played: its picture, its enemies, what is odd about it."""

from collections.abc import Sequence
from functools import lru_cache

from resources import palette
from resources.palette import Colour
from shared.draw import typeset
from shared.draw.canvas import UNTINTED, Canvas
from shared.geometry import Point, Rect
from tanks.stages import Stage
from tanks.view import looks, painter

PICTURE_SIZE = 208  # px, at a scale of 1

_picture = lru_cache(maxsize=8)(painter.stage_picture)


def draw_picture(
    canvas: Canvas,
    stage: Stage,
    centre: Point,
    scale: int,
    number: int = 1,
    tint: Colour = UNTINTED,
) -> None:
    side = PICTURE_SIZE * scale + 4
    canvas.outline(Rect.around(*centre, side, side), palette.STONE)
    canvas.picture(_picture(stage, looks.soil(number)), centre, scale, tint=tint)


def draw_enemy_mix(canvas: Canvas, stage: Stage, box: Rect, scale: int = 2) -> None:
    """Each kind that the stage has and how many, centred in a row."""
    counts = {kind: n for kind in looks.ENEMY_NAMES if (n := stage.enemies.count(kind))}
    width, icon = box.width / len(looks.ENEMY_NAMES), 16 * scale
    left = box.centre[0] - width * len(counts) / 2
    for kind, count in counts.items():
        start = left + (width - icon - 8 - typeset.width(f"×{count}")) / 2
        canvas.picture(f"tanks/{kind}_down_0", (start + icon / 2, box.centre[1]), scale)
        canvas.label(f"×{count}", (start + icon + 8, box.centre[1]), palette.MIST, align="left")
        left += width


def draw_remarks(canvas: Canvas, remarks: Sequence[str], box: Rect, colour: Colour) -> None:
    """Warnings or errors, from the top down, for as many lines as there is room for."""
    pitch, top, width = 2 * typeset.LINE_PITCH, box.top, box.width - 32
    for remark in remarks:
        room = int((top - box.bottom) // pitch)
        lines = list(typeset.wrap(remark, width, 2))
        if room < 1:
            return
        if len(lines) > room:
            lines[room - 1 :] = [" ".join(lines[room - 1 :])]
        canvas.picture("tanks/icon_warning", (box.left + 10, top - pitch / 2), 2)
        for line in lines:
            top -= pitch
            canvas.text(line, Rect(box.left + 32, top, width, pitch), colour, shorten=True)
        top -= 6
