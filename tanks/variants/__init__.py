"""The ways to play Tank Battle. A new one is a file here, and a line at the end of `VARIANTS`."""

from tanks.rules.variant import TankVariant
from tanks.stages import Stage
from tanks.stages.stage import ARENA
from tanks.variants.campaign import Campaign
from tanks.variants.frontier import Frontier
from tanks.variants.survival import Survival
from tanks.variants.versus import Versus

VARIANTS: dict[str, TankVariant] = {
    variant.id: variant for variant in (Campaign(), Frontier(), Survival(), Versus())
}


def variant_for(stage: Stage) -> str:
    """The way to play that a player's own stage was made for."""
    if stage.goal == ARENA:
        return Versus.id
    return Campaign.id if stage.format == 1 else Frontier.id
