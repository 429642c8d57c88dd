"""How the bots choose between offers."""

from tanks.rules.sight import Sight
from tanks.rules.state import Offer
from tanks.variants.survival.offers import can_take
from tanks.variants.survival.tables import EVOLUTIONS, Upgrade

TASTE = (
    *EVOLUTIONS,
    *(Upgrade.PLATING, Upgrade.TURRET, Upgrade.RAPID, Upgrade.TWIN, Upgrade.WALL, Upgrade.FROST),
    *(Upgrade.PIERCE, Upgrade.SPARE, Upgrade.BLAST, Upgrade.MINES, Upgrade.RICOCHET),
    *(Upgrade.ENGINE, Upgrade.REAR, Upgrade.REPAIRS, Upgrade.STAR, Upgrade.BOUNTY),
)
"""The upgrades that the bots like best come first."""


def wanted(sight: Sight, taste: tuple[Upgrade, ...] = TASTE) -> list[Offer]:
    build = {Upgrade(name): level for name, level in sight.upgrades.items()}
    usable = (name for name in taste if can_take(build, name))
    return [offer for name in usable for offer in sight.offers if offer.upgrade == name]
