"""A card for each seat of a room: who has it, their ping, and whether they are ready."""

from resources import palette
from shared.draw.canvas import Canvas
from shared.net.messages import SeatInfo
from shared.net.room import name_of
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets

_BANNER = 48  # px
_BARS_BELOW = (1000, 220, 130, 60)  # ms of ping under which each bar is lit


def draw_seat(canvas: Canvas, card: Rect, number: int, seat: SeatInfo | None, own: bool) -> None:
    widgets.panel(canvas, card, palette.DUSK if seat else palette.NIGHT)
    banner = Rect(card.left, card.top - _BANNER, card.width, _BANNER)
    name, colour = (name_of(seat, number), number) if seat else (_("Free seat"), None)
    widgets.seat_banner(canvas, banner, name, colour)
    middle = (card.bottom + banner.bottom) / 2
    if seat is None:
        canvas.picture("pages/sitter_empty", (card.centre[0], middle), 5, tint=palette.STONE)
        return
    sitter = "person" if seat.member is not None and not seat.away else seat.skill or "casual"
    canvas.picture(f"pages/sitter_{sitter}", (card.left + 64, middle), 4)
    lines = [Rect(card.left + 124, middle + y, card.width - 132, 32) for y in (24, -12, -54)]
    canvas.text(_role(seat, own), lines[0], palette.WHITE)
    if seat.member and not seat.away:
        draw_ping(canvas, lines[1], seat.ping)
    if seat.ready:
        canvas.text("✓ " + _("Ready"), lines[2], palette.LIME, 3)
    elif seat.lacks_game:
        canvas.text(_("Lacks this game"), lines[2], palette.CORAL, shorten=True)
    else:
        canvas.text(_("Away") if seat.away else _("Not ready"), lines[2], palette.ASH)


def draw_ping(canvas: Canvas, box: Rect, ping: int) -> None:
    lit = sum(ping < limit for limit in _BARS_BELOW)
    colour = (palette.RED, palette.RED, palette.GOLD, palette.LIME, palette.LIME)[lit]
    for bar in range(len(_BARS_BELOW)):
        place = Rect(box.left + 7 * bar, box.centre[1] - 8, 5, 4 * (bar + 1))
        canvas.rect(place, colour if bar < lit else palette.SLATE)
    words = Rect(box.left + 36, box.bottom, box.width - 36, box.height)
    canvas.text(_("{ping} ms").format(ping=ping), words, palette.MIST)


def _role(seat: SeatInfo, own: bool) -> str:
    if seat.member is None:
        return _("Bot")
    route = _("Relayed") if seat.relayed else _("Direct")
    role = route if seat.member else _("Host")
    return _("You · {role}").format(role=role) if own else role
