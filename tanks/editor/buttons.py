"""Buttons that can sit anywhere on a screen, and moving between them by direction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from resources import palette, sheets
from shared.desktop.actions import Press
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Rect
from shared.ui import widgets
from shared.ui.screen import Hint

Heading = tuple[int, int]
"""A step across and up."""

_ICON_ROOM = 50  # px
_LARGE = 50  # px high: room for a picture with its shortcut beside it
_ICON_SIDE = 32  # px
_SIDEWAYS_COST = 4


@dataclass(frozen=True)
class Button:
    box: Rect
    do: Callable[[], object]
    label: str = ""
    icon: str = ""
    tip: str = ""
    """What it does, for the line that explains the focused button."""
    key: str = ""
    """Its shortcuts on the keyboard and the pad, as a `Hint` names them."""
    pad: str = ""
    selected: bool = False
    enabled: bool = True

    @property
    def shortcut(self) -> Hint:
        return Hint(self.label, self.do, key=self.key, button=self.pad, hidden=True)


def heading_of(press: Press) -> Heading:
    return press.across, -press.down


def neighbour(boxes: Sequence[Rect], start: Rect, heading: Heading) -> int | None:
    """The index of the nearest box that lies wholly that way, preferring one straight ahead."""
    costs = []
    for index, box in enumerate(boxes):
        gaps = {
            (1, 0): box.left - start.right,
            (-1, 0): start.left - box.right,
            (0, 1): box.bottom - start.top,
            (0, -1): start.bottom - box.top,
        }
        if (ahead := gaps.get(heading, -1)) >= 0:
            aside = max(0, gaps[heading[::-1]], gaps[-heading[1], -heading[0]])
            costs.append((ahead + _SIDEWAYS_COST * aside, index))
    return min(costs)[1] if costs else None


def draw_button(canvas: Canvas, button: Button, cap: str, *, focused: bool) -> None:
    box, large = button.box, button.box.height >= _LARGE
    fill = (palette.VIOLET, palette.PINK) if button.selected else (palette.SLATE, palette.STONE)
    widgets.panel(canvas, box, *fill)
    tint = UNTINTED if button.enabled else palette.faded(palette.WHITE, 0.35)
    room = box.inset(12, 0)
    if button.icon and button.label:
        canvas.picture(button.icon, (box.left + 26, box.centre[1] + 1), 2, tint=tint)
        room = Rect(box.left + _ICON_ROOM, box.bottom, box.width - _ICON_ROOM - 6, box.height)
    elif button.icon:
        x = box.centre[0] + 8 * bool(cap and large)
        scale = max(1, _ICON_SIDE // max(sheets.picture(button.icon).size))
        canvas.picture(button.icon, (x, box.centre[1] + 1), scale, tint=tint)
    if cap and button.label:
        keys = widgets.key_caps_width([cap])
        widgets.key_caps(canvas, [cap], (box.right - keys - 4, box.centre[1] + 1))
        room = Rect(room.left, room.bottom, room.width - keys, room.height)
    elif cap and large:
        canvas.label(cap, (box.left + 12, box.top - 16), palette.MIST)
    canvas.text(button.label, room.moved(0, 1), palette.WHITE if button.enabled else palette.ASH)
    if button.selected:
        widgets.frame(canvas, box, palette.WHITE)
    if focused:
        widgets.frame(canvas, box.inset(-2), palette.GOLD, 4)
