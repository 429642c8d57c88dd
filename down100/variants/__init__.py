"""The ways to play Down 100. Each has one folder, and one row here."""

from down100.rules.variant import ShaftVariant
from down100.variants.adventure.rules import Adventure
from down100.variants.arcade.rules import Arcade
from down100.variants.versus.rules import Versus

VARIANTS: dict[str, ShaftVariant] = {}
"""By id. The first is the default."""


def add_variant(variant: ShaftVariant) -> None:
    """Offers a variant in the set-up screen, on the command line and in rooms."""
    if variant.id in VARIANTS:
        raise ValueError(f"there is already a variant called {variant.id!r}")
    VARIANTS[variant.id] = variant


add_variant(Arcade())
add_variant(Adventure())
add_variant(Versus())
