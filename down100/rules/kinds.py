"""The table of platform kinds. The world, the model of reach and the bots all read it."""

from dataclasses import dataclass, field
from enum import StrEnum

from down100.rules import tuning
from shared.physics.oneway import REST_DEPTH, launch_speed
from shared.world import TICK


class Kind(StrEnum):
    PLAIN = "plain"
    SPIKES = "spikes"
    SPRING = "spring"
    FLIP = "flip"
    BELT_LEFT = "belt_left"
    BELT_RIGHT = "belt_right"
    CART = "cart"
    PLANK = "plank"
    MUSHROOM_LEFT = "mushroom_left"
    MUSHROOM_RIGHT = "mushroom_right"
    ICE = "ice"
    PLATE = "plate"
    VENT = "vent"
    GOLD = "gold"
    VAULT = "vault"
    SHOP = "shop"

    @classmethod
    def _missing_(cls, value: object) -> "Kind | None":
        """Finds the kinds that `add_kind` has made."""
        return next((kind for kind in KINDS if kind == value), None)


@dataclass(slots=True)
class Traits:
    """How a kind differs from a plain floor."""

    width: int = tuning.PLATFORM_WIDTH  # px
    drift: float = 0  # px/s that it adds to whoever stands on it
    travel: int = 0  # px that it runs to either side of its home
    damage: int = 0  # on landing
    burn: int = 0  # damage while the beat is hot
    grip: int = 0  # px/s that a held key adds in a tick; 0 if feet do not slip
    steam: int = 0  # px above it in which a fall is slowed
    hold: int = 0  # ticks from a landing until it throws or opens
    throw: float = 0  # px/s upward
    fling: int = 0  # px/s sideways, with the throw
    opens: str = ""  # the event with which it gives way
    recovery: int = 0  # ticks from the end of the hold until it is at rest again
    breaks: bool = False  # it never comes back
    looks_like: str = Kind.PLAIN  # the kind whose picture it wears, if it has none of its own
    steady: bool = field(init=False)
    """A hero can land on it unhurt, and then stay for as long as the ceiling allows."""

    def __post_init__(self) -> None:
        quirks = (self.travel, self.damage, self.burn, self.grip, self.steam, self.hold)
        self.steady = not any(quirks)


def _bouncer(height: float, fling: int = 0) -> Traits:
    throw = launch_speed(height + REST_DEPTH, tuning.GRAVITY, TICK)
    return Traits(hold=tuning.SPRING_HOLD, throw=throw, fling=fling, recovery=tuning.SPRING_SETTLE)


KINDS = {
    Kind.PLAIN: Traits(),
    Kind.SPIKES: Traits(damage=tuning.SPIKE_DAMAGE),
    Kind.SPRING: _bouncer(tuning.SPRING_HEIGHT),
    Kind.FLIP: Traits(hold=tuning.FLIP_HOLD, opens="flip", recovery=tuning.FLIP_OPEN),
    Kind.BELT_LEFT: Traits(drift=-tuning.BELT_SPEED),
    Kind.BELT_RIGHT: Traits(drift=tuning.BELT_SPEED),
    Kind.CART: Traits(travel=tuning.CART_TRAVEL),
    Kind.PLANK: Traits(
        hold=tuning.PLANK_HOLD, opens="crumble", recovery=tuning.PLANK_FALL, breaks=True
    ),
    Kind.MUSHROOM_LEFT: _bouncer(tuning.MUSHROOM_HEIGHT, -tuning.MUSHROOM_FLING),
    Kind.MUSHROOM_RIGHT: _bouncer(tuning.MUSHROOM_HEIGHT, tuning.MUSHROOM_FLING),
    Kind.ICE: Traits(grip=tuning.ICE_GRIP),
    Kind.PLATE: Traits(burn=tuning.HEAT_DAMAGE),
    Kind.VENT: Traits(steam=tuning.STEAM_HEIGHT),
    Kind.GOLD: Traits(),
    Kind.VAULT: Traits(width=tuning.FIELD_WIDTH),
    Kind.SHOP: Traits(width=tuning.FIELD_WIDTH),
}


def add_kind(name: str, traits: Traits) -> Kind:
    """A kind of platform from outside this file, for a variant of one's own to deal."""
    if name in KINDS:
        raise ValueError(f"there is already a kind of platform called {name!r}")
    kind = str.__new__(Kind, name)
    kind._name_, kind._value_ = name.upper(), name
    KINDS[kind] = traits
    return kind
