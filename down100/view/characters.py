"""The heroes that a seat can be. A variant may give each a trait."""

from dataclasses import dataclass

from resources import palette
from resources.palette import Colour
from shared.text.i18n import N_


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    colour: Colour
    medals: int = 0
    """How many unlock it."""

    def picture(self, pose: str) -> str:
        return f"down100/{self.id}_{pose}"


CHARACTERS = (
    Character("miner", N_("Miner"), palette.GOLD),
    Character("robot", N_("Robot"), palette.ICE),
    Character("wizard", N_("Wizard"), palette.LIME),
    Character("cat", N_("Cat"), palette.PINK),
    Character("frog", N_("Frog"), palette.MINT, medals=2),
    Character("knight", N_("Knight"), palette.CORAL, medals=5),
    Character("viking", N_("Viking"), palette.ORANGE, medals=9),
    Character("king", N_("King"), palette.CREAM, medals=13),
)

LineUp = tuple[Character, ...]
"""By seat, and no two alike."""
