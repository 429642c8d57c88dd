"""The ways to play Tank Battle. Each is a folder here and a row in `VARIANTS`."""

from tanks.rules.variant import TankVariant
from tanks.stages import Stage
from tanks.stages.stage import ARENA
from tanks.variants.campaign import Campaign
from tanks.variants.frontier import Frontier
from tanks.variants.survival import Survival
from tanks.variants.versus import Versus

VARIANTS: dict[str, TankVariant] = {}
"""By id. The first is the default."""


def add_variant(variant: TankVariant) -> None:
    if variant.id in VARIANTS:
        raise ValueError(f"there is already a variant called {variant.id!r}")
    VARIANTS[variant.id] = variant


add_variant(Campaign())
add_variant(Frontier())
add_variant(Survival())
add_variant(Versus())


def variant_for(stage: Stage, *later: Stage) -> str:
    """The way to play that a player's own stage or campaign was made for, or else the first."""
    alike = [each for each in (stage, *later) if (each.goal == ARENA) == (stage.goal == ARENA)]
    needed = {max(VARIANTS, key=lambda name: VARIANTS[name].suits(each)) for each in alike}
    # Of the ways to play that its stages need, the last in the table can play them all.
    return max(needed, key=list(VARIANTS).index)
