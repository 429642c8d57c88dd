"""Survival's upgrades. Each is a level on a player, which the rules read where it matters."""

from typing import NamedTuple

from shared.text.i18n import N_
from tanks.rules import tuning
from tanks.rules.state import Player, Tank, Upgrade


class Listing(NamedTuple):
    title: str
    pitch: str
    levels: int


UPGRADES = {
    Upgrade.TWIN: Listing(N_("Twin shot"), N_("Two bullets, side by side."), 1),
    Upgrade.REAR: Listing(N_("Rear gun"), N_("Every shot goes backward too."), 1),
    Upgrade.RICOCHET: Listing(N_("Ricochet"), N_("Bullets glance off steel toward a foe."), 2),
    Upgrade.PIERCE: Listing(N_("Piercing"), N_("Bullets go through tanks and shields."), 2),
    Upgrade.BLAST: Listing(N_("Blast"), N_("A hit also hurts enemies close by."), 2),
    Upgrade.RAPID: Listing(N_("Rapid fire"), N_("One more bullet in the air."), 3),
    Upgrade.FROST: Listing(N_("Frost"), N_("A hit freezes the enemies around it."), 2),
    Upgrade.TURRET: Listing(N_("Turret"), N_("A gun by the base, with your upgrades."), 2),
    Upgrade.MINES: Listing(N_("Mines"), N_("You lay mines as you drive."), 2),
    Upgrade.WALL: Listing(N_("Masons"), N_("The base is mended before every wave."), 2),
    Upgrade.PLATING: Listing(N_("Plating"), N_("Takes one hit for you in every wave."), 2),
    Upgrade.ENGINE: Listing(N_("Engine"), N_("You drive a third faster."), 1),
    Upgrade.SPARE: Listing(N_("Spare tank"), N_("One more life."), 8),
}


def can_take(player: Player, upgrade: Upgrade) -> bool:
    return player.upgrades.get(upgrade, 0) < UPGRADES[upgrade].levels


def fit_out(tank: Tank, player: Player) -> None:
    """What a player's upgrades do to the tank itself."""
    tank.boost = tuning.ENGINE_BOOST if Upgrade.ENGINE in player.upgrades else 0
