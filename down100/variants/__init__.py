"""The ways to play Down 100. None needs a window."""

from down100.rules.variant import ShaftVariant
from down100.variants.adventure import Adventure
from down100.variants.arcade import Arcade
from down100.variants.versus import Versus

VARIANTS: dict[str, ShaftVariant] = {v.id: v for v in (Arcade(), Adventure(), Versus())}
"""The first is the default. Challenge codes hold positions in it, so a new one goes at the end."""
