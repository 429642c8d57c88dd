"""Wording that several of Down 100's screens share."""

from collections.abc import Sequence

from down100.rules.options import Layout
from shared.i18n import N_, _
from shared.world import TICK_RATE

LAYOUT_NAMES = {Layout.FAIR: N_("Fair"), Layout.CLASSIC: N_("Classic")}


def player_name(seat: int, bots: Sequence[int]) -> str:
    return _("Bot") if seat in bots else _("Player {number}").format(number=seat + 1)


def winner(seat: int, bots: Sequence[int]) -> str:
    return _("{player} wins!").format(player=player_name(seat, bots))


def clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"
