"""How the party screen draws a place: its colour, name, portrait and device, and a row of it."""

from collections.abc import Callable
from functools import partial

from resources import palette, sheets
from resources.palette import Colour
from shared.desktop.devices import Device, Devices
from shared.desktop.devices.party import Member
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row

_BANNER = 44  # px
_PORTRAIT = 128  # px
_ARROW = 32  # px wide, for the mouse


def draw_head(
    canvas: Canvas, box: Rect, devices: Devices, member: Member | None, picture: str
) -> Rect:
    """Draws the name and the portrait, and returns the room that is left beside the portrait."""
    banner = Rect(box.left, box.top - _BANNER, box.width, _BANNER)
    party = devices.party
    name = party.name_of(member) if member else _("Free seat")
    colour = party.colour_of(member) if member else None
    widgets.seat_banner(canvas, banner, name, colour)
    stage = Rect(box.left + 8, box.bottom + 4, _PORTRAIT, box.height - _BANNER - 8)
    tint = palette.STONE if member and member.away else UNTINTED
    canvas.picture(picture, stage.centre, _PORTRAIT // max(sheets.picture(picture).size), tint=tint)
    return Rect(stage.right + 4, stage.bottom, box.right - stage.right - 14, stage.height)


def draw_device(canvas: Canvas, box: Rect, devices: Devices, member: Member) -> None:
    device = member.device
    if not device:
        return
    picture = f"pages/keys_{device}"
    if isinstance(device, Device):
        picture = "pages/gamepad" if device.kind == "gamepad" else "party/phone"
    tint = palette.STONE if member.away else UNTINTED
    canvas.picture(picture, (box.centre[0], box.centre[1] + 26), 2, tint=tint)
    below = Rect(box.left, box.bottom + 8, box.width, 40)
    if member.away:
        canvas.text(_("Away"), below, palette.CORAL, align="centre")
    else:
        _draw_caps(canvas, [devices.source_prompts(device)["fire"]], below)


def draw_invitation(canvas: Canvas, box: Rect, caps: list[str]) -> None:
    """`caps` are the keys and buttons that nobody has yet."""
    words = _("Press to join") if caps else _("Plug in a gamepad")
    heading = Rect(box.left, box.top - 56, box.width, 56)
    if not caps:
        heading = box
    canvas.text(words, heading, palette.WHITE if caps else palette.ASH, align="centre")
    for line, cap in enumerate(caps, 1):
        _draw_caps(canvas, [cap], Rect(box.left, heading.bottom - 32 * line, box.width, 32))


def _draw_caps(canvas: Canvas, caps: list[str], box: Rect) -> None:
    left = box.centre[0] - widgets.key_caps_width(caps) // 2
    widgets.key_caps(canvas, caps, (left, box.centre[1]))


def draw_row(
    canvas: Canvas, box: Rect, row: Row, fill: Colour | None, change: Callable[[int], object]
) -> None:
    """`fill` is the colour of whoever has their cursor on it."""
    if fill:
        widgets.panel(canvas, box, fill, palette.WHITE)
    ink = palette.INK if fill else palette.GOLD if row.change else palette.WHITE
    words, face = row.value or row.label, box.inset(_ARROW, 0)
    size = canvas.body_size([(words, face)])
    canvas.text(words, face, ink, size, align="centre", shadow=not fill, shorten=True)
    for step, left in ((-1, box.left), (1, box.right - _ARROW)) if row.change else ():
        arrow = Rect(left, box.bottom, _ARROW, box.height)
        colour = palette.INK if fill else palette.STONE
        canvas.text("◀▶"[step > 0], arrow, colour, align="centre", shadow=False)
        canvas.hotspot(arrow, partial(change, step))
