"""How a stage is presented before it is played: its picture, its enemies, what is odd about it."""

from collections.abc import Sequence
from functools import lru_cache

from resources import palette
from resources.palette import Colour
from shared.draw import typeset
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point, Rect
from tanks.stages import Stage
from tanks.stages.stage import ARENA, DESTROY
from tanks.view import looks, painter

ROOMY_KINDS = 4  # that have room for their numbers beside them
PICTURE_SIZE = 208  # px, at a scale of 1

_picture = lru_cache(maxsize=8)(painter.stage_picture)


def draw_picture(
    canvas: Canvas,
    stage: Stage,
    centre: Point,
    scale: int,
    soil: str = painter.SOILS[0],
    tint: Colour = UNTINTED,
) -> None:
    side = PICTURE_SIZE * scale + 4
    canvas.outline(Rect.around(*centre, side, side), palette.STONE)
    canvas.picture(_picture(stage, soil), centre, scale, tint=tint)


def draw_enemy_mix(canvas: Canvas, stage: Stage, box: Rect, scale: int = 2) -> None:
    """Each kind that the stage has, centred in a row; and how many, if they can run out."""
    counts = {kind: n for kind in looks.enemy_names() if (n := stage.enemies.count(kind))}
    if stage.playable_goal == ARENA:
        return
    width = box.width / max(ROOMY_KINDS, len(counts))
    scale = min(scale, max(2, int(width // 20)))
    left, middle = box.centre[0] - width * len(counts) / 2, box.centre[1]
    for kind, count in counts.items():
        words = f"×{count}" * (stage.playable_goal == DESTROY)
        spare = width - 16 * scale - 8 - typeset.width(words)
        x = left + (spare / 2 + 8 * scale if spare >= 0 else width / 2)
        canvas.picture(looks.icon(kind), (x, middle), scale)
        if spare >= 0:
            canvas.label(words, (x + 8 * scale + 8, middle), palette.MIST, align="left")
        elif words:
            tab = Rect.around(x + 5 * scale, middle - 6 * scale, typeset.width(words[1:]) + 8, 22)
            canvas.rect(tab, palette.INK)
            canvas.label(words[1:], tab.centre)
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
