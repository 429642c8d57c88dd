"""The words round a diagram: its lesson and its live numbers."""

from collections.abc import Sequence

from demos.diagram import Readout
from demos.scene import Scene
from resources import palette
from resources.palette import Colour
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.draw.figures import COLOURS
from shared.rules.geometry import Rect
from shared.rules.overlay import Role
from shared.text.i18n import _
from shared.ui import widgets

_READOUT_HEIGHT = 40  # px at most
_RESULT_WIDTH = 144  # px
_SECTION_GAP = 18  # px


class Column:
    """Lays paragraphs from the top of a box down."""

    def __init__(self, canvas: Canvas, box: Rect) -> None:
        self._canvas, self._box, self._top = canvas, box, box.top

    def take(self, height: float) -> Rect:
        """The next strip, cut short at the bottom so that the text audit sees any overflow."""
        height = max(0, min(height, self._top - self._box.bottom))
        self._top -= height
        return Rect(self._box.left, self._top, self._box.width, height)

    def heading(self, text: str) -> None:
        self.take(_SECTION_GAP)
        box, taken = self.take(28), typeset.width(text) + 12
        self._canvas.text(text, box, palette.MINT, valign="top")
        self._canvas.rect(Rect(box.left + taken, box.top - 9, box.width - taken, 2), palette.TEAL)

    def paragraph(self, text: str, colour: Colour = palette.WHITE) -> None:
        box = self.take(typeset.height(len(typeset.wrap(text, self._box.width))))
        self._canvas.text(text, box, colour, valign="top", shadow=False)

    def lesson(self, scene: Scene) -> None:
        self.paragraph(_(scene.lesson))
        if scene.try_this:
            self.heading(_("Try this"))
            self.paragraph(_(scene.try_this), palette.CREAM)
        if scene.in_practice:
            self.heading(_("In practice"))
            self.paragraph(_(scene.in_practice), palette.MIST)

    def legend(self, scene: Scene) -> None:
        if scene.legend:
            self.heading(_("Colours"))
        for role, meaning in scene.legend:
            row = self.take(24)
            widgets.plate(self._canvas, Rect(row.left, row.top - 15, 16, 16), COLOURS[role])
            words = Rect(row.left + 26, row.bottom, row.width - 26, row.height)
            self._canvas.text(_(meaning), words, palette.MIST, valign="top", shadow=False)


def draw_readouts(canvas: Canvas, readouts: Sequence[Readout], box: Rect, size: int) -> None:
    labels = max([120, *(typeset.width(readout.label) + 20 for readout in readouts)])
    pitch = min(_READOUT_HEIGHT, box.height // max(1, len(readouts)) // 2 * 2)
    top = box.centre[1] + pitch * len(readouts) / 2
    for line, readout in enumerate(readouts, 1):
        row = Rect(box.left, top - line * pitch, box.width, pitch)
        room = row.width - labels - (_RESULT_WIDTH + 8) * bool(readout.result)
        numbers = palette.PINK if readout.role is Role.WRONG and readout.result else palette.WHITE
        canvas.text(
            readout.label, Rect(row.left, row.bottom, labels, pitch), palette.ASH, shadow=False
        )
        canvas.text(
            readout.numbers, Rect(row.left + labels, row.bottom, room, pitch), numbers, size
        )
        if readout.result:
            chip = Rect.around(row.right - _RESULT_WIDTH / 2, row.centre[1], _RESULT_WIDTH, 24)
            dull = readout.role is Role.GUIDE
            widgets.plate(canvas, chip, palette.NIGHT if dull else COLOURS[readout.role])
            ink = palette.ASH if dull else palette.INK
            canvas.text(readout.result, chip, ink, align="centre", shadow=False)
