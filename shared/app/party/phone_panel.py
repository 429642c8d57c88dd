"""The party screen's row for phones, and the QR code that it shows."""

from functools import lru_cache

from PIL import Image

from resources import palette
from shared.app.party.phones import Phones
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui.menu import Row
from shared.ui.menu_screens import Message
from shared.ui.shell import Shell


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


def draw_invitation(canvas: Canvas, box: Rect, phones: Phones, note: str) -> None:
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
