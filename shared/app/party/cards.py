"""The parts of the party screen: a place's card and its rows, and the QR code for phones."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from resources import palette, sheets
from resources.palette import Colour
from shared.app.party.phones import Phones
from shared.desktop.devices import Device
from shared.desktop.devices.party import Member, Party
from shared.desktop.devices.prompts import Prompts
from shared.draw.canvas import UNTINTED, Canvas
from shared.errors import BumpcadeError
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import Message
from shared.ui.shell import Shell

_BANNER = 44  # px
_PORTRAIT = 128  # px
_ARROW = 32  # px wide, for the mouse


def draw_head(canvas: Canvas, box: Rect, party: Party, member: Member | None, picture: str) -> Rect:
    """Draws the name and the portrait, and returns the room that is left beside the portrait."""
    banner = Rect(box.left, box.top - _BANNER, box.width, _BANNER)
    name = party.name_of(member) if member else _("Free seat")
    colour = party.colour_of(member) if member else None
    widgets.seat_banner(canvas, banner, name, colour)
    stage = Rect(box.left + 8, box.bottom + 4, _PORTRAIT, box.height - _BANNER - 8)
    tint = palette.STONE if member and member.away else UNTINTED
    canvas.picture(picture, stage.centre, _PORTRAIT // max(sheets.picture(picture).size), tint=tint)
    return Rect(stage.right + 4, stage.bottom, box.right - stage.right - 14, stage.height)


def draw_device(canvas: Canvas, box: Rect, prompts: Prompts, member: Member) -> None:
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
        _draw_caps(canvas, [prompts.source(device)["fire"]], below)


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
    if row.change:
        widgets.arrows(canvas, box, _ARROW, palette.INK if fill else palette.STONE, change)


def phones_row(shell: Shell, phones: Phones) -> Row:
    def switch_on() -> None:
        try:
            phones.open()
        except BumpcadeError as problem:
            shell.screens.push(Message(shell, _("Use phones"), str(problem)))

    if phones.server:
        return Row(_("Stop using phones"), phones.close, for_phones=False)
    note = _("Any phone on this Wi-Fi becomes a pad. There is nothing to install.")
    return Row(_("Use phones"), switch_on, note=note)


def draw_qr_code(canvas: Canvas, box: Rect, phones: Phones, note: str) -> None:
    """The code, with its address in words. Beneath that is advice if it is needed, or `note`."""
    assert phones.server
    code = _qr_code(phones.server.url)
    zoom = int(box.height // code.height)
    side = zoom * code.height
    canvas.picture(code, (box.right - side / 2, box.centre[1]), zoom)
    words = Rect(box.left + 12, box.bottom + 6, box.width - side - 24, box.height - 12)
    heading = Rect(words.left, words.top - 30, words.width, 30)
    address = heading.moved(0, -32)
    canvas.text(_("Scan with a phone, or type:"), heading, palette.WHITE)
    canvas.text(phones.server.url.removeprefix("http://")[:-1], address, palette.GOLD)
    advice = _advice(phones)
    below = Rect(words.left, words.bottom, words.width, address.bottom - words.bottom - 10)
    canvas.text(advice or note, below, palette.CORAL if advice else palette.MIST, valign="top")


def _advice(phones: Phones) -> str:
    if phones.server and not phones.server.on_a_network:
        return _("This computer is on no network. Connect it to the phones' Wi-Fi.")
    if phones.unanswered:
        return _(
            "No phone yet? Use the same Wi-Fi, not one for guests, and let Bumpcade through "
            "this computer's firewall."
        )
    return ""


@lru_cache(maxsize=1)
def _qr_code(url: str) -> Image.Image:
    import segno

    rows = list(segno.make_qr(url).matrix_iter())  # with the blank border that scanners need
    code = Image.new("RGBA", (len(rows), len(rows)))
    code.putdata([palette.INK if dark else palette.WHITE for row in rows for dark in row])
    return code
