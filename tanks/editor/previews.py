"""Stages and campaigns as the lists picture them."""

from collections.abc import Sequence
from functools import lru_cache

from resources import palette
from shared.draw.canvas import Canvas
from shared.files import readable
from shared.rules.geometry import Rect
from shared.text.i18n import _
from tanks.stages import Stage
from tanks.stages.legend import LegendNeededError
from tanks.stages.library import StageFile
from tanks.stages.stage import ARENA
from tanks.view import looks, painter, stage_card

LIGHT_BYTES = 40_000  # a larger file is read only when it is asked for, never in passing
_ACROSS, _DOWN = 4, 3  # thumbnails
_PITCH = 120  # px

_thumbnail = lru_cache(maxsize=2 * _ACROSS * _DOWN)(painter.thumbnail)


def draw_stage(canvas: Canvas, stage: Stage, warnings: Sequence[str], box: Rect) -> None:
    scale = 1 if warnings or stage.author_time else 2
    side = stage_card.PICTURE_SIZE * scale
    stage_card.draw_picture(canvas, stage, (box.centre[0], box.top - side / 2), scale)
    mix = Rect(box.left, box.top - side - 56, box.width, 48)
    if stage.goal != ARENA:
        stage_card.draw_enemy_mix(canvas, stage, mix)
    below = Rect(box.left, box.bottom, box.width, mix.bottom - box.bottom)
    if time := looks.author_time(stage):
        canvas.text(time, below, palette.MINT, align="centre", valign="top")
        below = Rect(below.left, below.bottom, below.width, max(0, below.height - 30))
    stage_card.draw_remarks(canvas, warnings, below, palette.CREAM)


def draw_file(canvas: Canvas, file: StageFile, box: Rect) -> None:
    if file.stage:
        draw_stage(canvas, file.stage, file.warnings, box)
    elif isinstance(file.error, LegendNeededError):
        advice = _("This is another game's stage. Select it to say what its symbols stand for.")
        canvas.text(advice, box, palette.MIST, valign="top")
    else:
        stage_card.draw_remarks(canvas, [_trouble(file)], box, palette.CORAL)


def draw_files(canvas: Canvas, files: Sequence[StageFile], box: Rect) -> None:
    """Draws thumbnails of the first dozen files, and says which cannot be read."""
    shown = [file for file in files[: _ACROSS * _DOWN] if file.size <= LIGHT_BYTES]
    bottom = box.top
    for place, stage in enumerate(file.stage for file in shown if file.stage):
        row, column = divmod(place, _ACROSS)
        bottom = box.top - (row + 1) * _PITCH
        spot = Rect(box.left + 2 + column * _PITCH, bottom + 14, 104, 104)
        canvas.outline(spot.inset(-2), palette.STONE)
        canvas.picture(_thumbnail(stage), spot.centre, 2)
    below = Rect(box.left, box.bottom, box.width, bottom - box.bottom)
    stage_card.draw_remarks(canvas, [_trouble(f) for f in shown if f.error], below, palette.CORAL)


def _trouble(file: StageFile) -> str:
    detail = file.error.detail if file.error else ""
    if isinstance(file.error, LegendNeededError):
        detail = _("Needs a legend")
    return f"{readable(file.path.name)}: {detail}"
