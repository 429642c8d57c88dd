"""The X-ray: the playground's overlay, drawn over live play. It only ever reads the world."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from resources import palette
from shared.draw.canvas import Canvas
from shared.draw.figures import COLOURS
from shared.rules.geometry import Rect
from shared.rules.overlay import Figure, Role
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.world import TICK

_LEGEND = {
    Role.STATIC: N_("Static body"),
    Role.KINEMATIC: N_("Kinematic body"),
    Role.DYNAMIC: N_("Dynamic body"),
    Role.SENSOR: N_("Sensor"),
    Role.CONTACT: N_("Contact and normal"),
    Role.REFUSED: N_("Refused contact"),
    Role.PROPOSED: N_("Proposed move"),
    Role.BLOCKED: N_("Blocked"),
    Role.GOAL: N_("Enemy's goal"),
    Role.PATH: N_("Path"),
}
_LINE = 28  # px
_GRAPH_HEIGHT = 56  # px, for two frames at 60 Hz
FRAMES_KEPT = 56


@dataclass
class FrameTimes:
    """Seconds of work on the latest frames."""

    update: deque[float] = field(default_factory=lambda: deque([0.0], FRAMES_KEPT))
    draw: deque[float] = field(default_factory=lambda: deque([0.0], FRAMES_KEPT))


class XRay:
    def __init__(self, times: FrameTimes) -> None:
        self._times = times
        self._roles_seen: set[Role] = set()
        self.on = False
        self.controls: Sequence[widgets.Control] = ()

    def toggle(self) -> None:
        self.on = not self.on

    def draw_panel(self, canvas: Canvas, box: Rect, figures: Sequence[Figure], tick: int) -> None:
        self._roles_seen.update(figure.role for figure in figures)
        widgets.panel(canvas, box, palette.INK, palette.TEAL)
        inside = box.inset(14)

        def line(number: float, indent: int = 0) -> Rect:
            top = inside.top - 40 - number * _LINE
            return Rect(inside.left + indent, top - _LINE, inside.width - indent, _LINE)

        canvas.text(_("X-ray"), line(-1.3), palette.MINT, 3)
        for number, (name, value) in enumerate(
            (
                (_("Tick"), str(tick)),
                (_("Update"), _milliseconds(self._times.update)),
                (_("Draw"), _milliseconds(self._times.draw)),
            )
        ):
            canvas.text(name, line(number), palette.ASH)
            canvas.text(value, line(number), align="right")
        self._draw_graph(canvas, Rect(inside.left, line(4).bottom - 6, inside.width, _GRAPH_HEIGHT))
        for number, role in enumerate((r for r in _LEGEND if r in self._roles_seen), 6):
            canvas.outline(
                Rect.around(inside.left + 8, line(number).centre[1], 16, 16), COLOURS[role]
            )
            canvas.text(_(_LEGEND[role]), line(number, 26), palette.MIST)
        height = widgets.controls_height(self.controls)
        widgets.controls(
            canvas, self.controls, Rect(inside.left, inside.bottom, inside.width, height)
        )

    def _draw_graph(self, canvas: Canvas, box: Rect) -> None:
        canvas.rect(box, palette.NIGHT)
        width = box.width / FRAMES_KEPT
        for n, parts in enumerate(zip(self._times.update, self._times.draw, strict=False)):
            frames = sum(parts) / TICK
            bar = Rect(box.left + n * width, box.bottom, width, min(frames / 2, 1) * box.height)
            canvas.rect(bar, palette.TEAL if frames <= 1 else palette.RED)
        canvas.rect(Rect(box.left, box.centre[1], box.width, 2), palette.STONE)
        above = Rect(box.left, box.centre[1] + 2, box.width - 4, box.height / 2 - 2)
        canvas.text(_milliseconds([TICK]), above, palette.MIST, align="right")


def _milliseconds(times: Sequence[float]) -> str:
    return _("{ms:.1f} ms").format(ms=1000 * sum(times) / len(times))
