"""What a player can see of the shaft: all that a bot is given."""

from msgspec import Struct

from down100.rules.platforms import Kind


class SeenPlatform(Struct, frozen=True):
    id: int
    kind: Kind
    x: float
    top: float
    is_open: bool


class SeenHero(Struct, frozen=True):
    x: float
    feet: float
    rise: float
    """px/s upward, relative to the platforms."""
    life: int
    on: int | None
    """A platform's id, or the other hero's seat."""
    stood: int
    """Ticks since he landed there."""


class Observation(Struct, frozen=True):
    me: SeenHero | None
    """None once he is dead."""
    other: SeenHero | None
    platforms: list[SeenPlatform]
    """Those on the screen, from the top down."""
    speed: float
    floor: int
