"""What a player can see of the shaft and its HUD: all that a bot is given."""

from typing import Any

from msgspec import Struct

from down100.rules.kinds import Kind
from down100.rules.things import ThingKind
from down100.rules.twists import Climate, climate_of


class SeenPlatform(Struct, frozen=True, gc=False):
    id: int
    kind: Kind
    x: float
    top: float
    is_open: bool
    timer: int = 0
    """Ticks since a landing set it off; 0 at rest."""
    phase: int | None = None
    """A moving platform's place in its run: `platforms.swing` turns it into px from home."""


class SeenThing(Struct, frozen=True, gc=False):
    kind: ThingKind
    x: float
    y: float
    over: int
    """The id of the platform that it hovers over, or will fall on."""
    timer: int = 0


class SeenCreature(Struct, frozen=True, gc=False):
    id: int
    kind: str
    x: float
    y: float
    width: int
    height: int
    spiny: bool
    """Landing on it hurts."""
    over: int
    """The id of the platform that it lives on."""


class SeenHero(Struct, frozen=True, gc=False):
    x: float
    feet: float
    rise: float
    """px/s upward, relative to the platforms."""
    life: int
    on: int | None
    """A platform's id, or another hero's seat."""
    stood: int
    """Ticks since the landing."""
    seat: int = 0
    facing: int = 1
    slide: int = 0
    stun: int = 0
    shove: int = 0
    chute_open: bool = False
    helmet: bool = False
    parachute: bool = False
    lives: int = 0
    gems: int = 0
    score: int = 0
    chain: int = 0
    chain_left: int = 0


class Observation(Struct, frozen=True):
    me: SeenHero | None
    """None while the hero is out."""
    other: SeenHero | None
    """The nearest of `others`."""
    platforms: list[SeenPlatform]
    """The platforms on the screen, from the top down."""
    speed: float
    floor: int
    others: list[SeenHero] = []
    """Every other living hero, by seat."""
    things: list[SeenThing] = []
    beat: int = 0
    """Ticks into the plates' beat."""
    zone: int = 0
    has_net: bool = False
    score: int = 0
    tick: int = 0
    seat: int = 0
    """The seat that is observing."""
    twist: str = ""
    """The twist's name in `TWISTS`, or empty."""
    wind: int = 0
    """px/s that it adds to whoever is in the air."""
    quest: Any = None
    """This field and those after it are left to `ShaftVariant.observe`."""
    match: Any = None
    creatures: list[SeenCreature] = []
    brawl: Any = None

    @property
    def climate(self) -> Climate:
        return climate_of(self.twist)
