"""The words round a diagram: its lesson and its live numbers."""

from collections.abc import Sequence

from demos.diagram import Readout
from demos.scene import Scene
from resources import palette
from shared.geometry import Rect
from shared.i18n import _
from shared.overlay import Role
from shared.ui import typeset, widgets
from shared.ui.canvas import Canvas
from shared.ui.figures import COLOURS

_READOUT_HEIGHT = 28  # px
_RESULT_WIDTH = 144  # px


def draw_lesson(canvas: Canvas, scene: type[Scene], box: Rect) -> None:
    lesson = _(scene.lesson)
    height = typeset.height(len(typeset.wrap(lesson, box.width)))
    canvas.text(lesson, Rect(box.left, box.top - height, box.width, height), valign="top")
    top = box.top - height - 18
    heading = _("Try this")
    canvas.text(heading, Rect(box.left, top - 20, box.width, 20), palette.MINT)
    taken = typeset.width(heading) + 12
    canvas.rect(Rect(box.left + taken, top - 12, box.width - taken, 2), palette.TEAL)
    below = Rect(box.left, box.bottom, box.width, max(0, top - 28 - box.bottom))
    canvas.text(_(scene.try_this), below, palette.MIST, valign="top")


def draw_readouts(canvas: Canvas, readouts: Sequence[Readout], box: Rect) -> None:
    labels = max([120, *(typeset.width(readout.label) + 20 for readout in readouts)])
    pitch = min(_READOUT_HEIGHT + 8, box.height // max(1, len(readouts)) // 2 * 2)
    top = box.centre[1] + pitch * len(readouts) / 2
    for line, readout in enumerate(readouts, 1):
        row = Rect(box.left, top - line * pitch, box.width, pitch)
        room = row.width - labels - (_RESULT_WIDTH + 8) * bool(readout.result)
        numbers = palette.PINK if readout.role is Role.WRONG and readout.result else palette.WHITE
        canvas.text(readout.label, Rect(row.left, row.bottom, labels, pitch), palette.ASH)
        canvas.text(readout.numbers, Rect(row.left + labels, row.bottom, room, pitch), numbers)
        if readout.result:
            chip = Rect.around(row.right - _RESULT_WIDTH / 2, row.centre[1], _RESULT_WIDTH, 24)
            dull = readout.role is Role.GUIDE
            widgets.plate(canvas, chip, palette.NIGHT if dull else COLOURS[readout.role])
            ink = palette.ASH if dull else palette.INK
            canvas.text(readout.result, chip, ink, align="centre", shadow=False)
