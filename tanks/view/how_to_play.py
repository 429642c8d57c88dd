"""The rules, in pictures: which pages each way to play has."""

from __future__ import annotations

from shared.text.i18n import _
from shared.ui.help import HelpScreen, Page
from shared.ui.shell import Shell
from tanks.variants import VARIANTS
from tanks.view import help_cards as cards
from tanks.view import looks


def how_to_play(shell: Shell, variant: str) -> HelpScreen:
    basics = {_("Basics"): cards.basics(shell, variant)}
    foes = {_("Enemies"): cards.enemies()}
    if variant != looks.CAMPAIGN:
        foes |= {_("Specialists"): cards.specialists(), _("Bosses"): cards.bosses()}
    pages = {
        looks.FRONTIER: basics | {_("Goals"): cards.goals()} | foes,
        looks.SURVIVAL: {_("Waves"): cards.waves(shell), _("Upgrades"): cards.upgrades()} | foes,
        looks.VERSUS: {_("The match"): cards.match(shell)},
    }.get(variant, basics | foes)
    pages |= {_("Power-ups"): cards.power_ups(VARIANTS[variant]), _("Terrain"): cards.terrain()}
    return HelpScreen(shell, [Page(tab, "", "", page) for tab, page in pages.items()])
