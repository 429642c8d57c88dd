"""The ways to play Tank Battle. Each is a folder here and a row in `VARIANTS`."""

from tanks.rules.variant import TankVariant
from tanks.stages import Stage
from tanks.variants.campaign import Campaign
from tanks.variants.frontier import Frontier
from tanks.variants.survival import Survival
from tanks.variants.versus import Versus

VARIANTS: dict[str, TankVariant] = {
    variant.id: variant for variant in (Campaign(), Frontier(), Survival(), Versus())
}


def add_variant(variant: TankVariant) -> None:
    VARIANTS[variant.id] = variant


def variant_for(stage: Stage) -> str:
    """The way to play that a player's own stage was made for; failing that, the first."""
    return max(VARIANTS, key=lambda name: VARIANTS[name].suits(stage))
