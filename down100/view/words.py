"""Wording that several of Down 100's screens share."""

from down100.rules.options import Layout
from down100.rules.quest import RICH_GEMS, Medal
from shared.text.i18n import N_, _

LAYOUT_NAMES = {Layout.FAIR: N_("Fair"), Layout.CLASSIC: N_("Classic")}
MEDAL_NAMES = {Medal.THROUGH: N_("Through"), Medal.RICH: N_("Rich"), Medal.UNHURT: N_("Unhurt")}
_MEDAL_TERMS = {
    Medal.THROUGH: N_("Reach the bottom of the zone."),
    Medal.RICH: N_("Get through the zone with {gems} of its gems."),
    Medal.UNHURT: N_("Get through the zone without losing life."),
}


def how_to_win(medal: Medal) -> str:
    return _(_MEDAL_TERMS[medal]).format(gems=RICH_GEMS)


def winner(name: str) -> str:
    return _("{player} wins!").format(player=name)


def floor_name(floor: int) -> str:
    return _("Floor {floor}").format(floor=floor)
