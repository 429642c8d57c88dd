"""Everything that a battle remembers, as plain structures with the bounds a restore checks.

Positions are centres, y up. A timer is the last tick on which it holds, so none needs counting.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from shared.commands import Direction
from shared.rng import Rng
from shared.world import Status
from tanks.rules import tuning

MAX_CELLS = 128  # along a side of the field
MAX_TANKS = 1_000

Count = Annotated[int, Meta(ge=0, le=10**12)]
Pixel = Annotated[int, Meta(ge=0, le=MAX_CELLS * tuning.CELL)]
Seat = Annotated[int, Meta(ge=0, le=1)]
Spot = tuple[Pixel, Pixel]


class Kind(StrEnum):
    PLAYER1 = "player1"
    PLAYER2 = "player2"
    BASIC = "basic"
    FAST = "fast"
    POWER = "power"
    ARMOUR = "armour"


PLAYER_KINDS = (Kind.PLAYER1, Kind.PLAYER2)


class Phase(StrEnum):
    TWINKLING = "twinkling"
    SOLID = "solid"
    EXPLODING = "exploding"


class Prize(StrEnum):
    STAR = "star"
    GRENADE = "grenade"
    HELMET = "helmet"
    CLOCK = "clock"
    SHOVEL = "shovel"
    TANK = "tank"


class Mind(Struct, omit_defaults=True):
    """What an enemy's brain keeps between ticks."""

    wait: Count = 0  # steps before it pushes on
    raider: bool = False  # after the base, not a player
    goal: Spot | None = None
    path: Annotated[list[Spot], Meta(max_length=MAX_CELLS**2)] = field(default_factory=list)
    plan_until: Count = 0
    aim: Count = 0  # ticks for which a target has been lined up


class Tank(Struct, omit_defaults=True):
    id: Count
    kind: Kind
    x: Pixel
    y: Pixel
    facing: Direction
    phase: Phase
    phase_until: Count
    hits: Count = 1  # that it can still take
    seat: Seat | None = None
    carrier: bool = False
    stride: Count = 0
    """Goes round with the tank's speed; see `driving.is_step`."""
    driving: bool = False
    blocked: bool = False
    still: Count = 0  # ticks since it last got anywhere
    slide: Count = 0  # px
    shield_until: Count = 0
    stun_until: Count = 0
    trigger_held: bool = False
    last_shot: Count = 0
    flying: Count = 0  # bullets
    reloads: Annotated[list[Count], Meta(max_length=8)] = field(default_factory=list)
    """The ticks at which spent bullet slots come free."""
    mind: Mind = field(default_factory=Mind)


class Bullet(Struct, omit_defaults=True):
    id: Count
    owner: Count
    x: Pixel
    y: Pixel
    heading: Direction
    speed: Annotated[int, Meta(ge=1, le=tuning.CELL)]
    fired: Count
    seat: Seat | None = None
    heavy: bool = False


class Standing(Struct):
    """What a player takes from one stage to the next. `lives` counts the tank in play."""

    lives: Count = tuning.LIVES
    stars: Annotated[int, Meta(ge=0, le=tuning.MAX_STARS)] = 0
    score: Count = 0


class Player(Standing):
    tank: Count | None = None
    kills: dict[Kind, Count] = field(default_factory=dict)
    bonus: Count = 0  # for the most kills; part of `score` once the stage is won


class PowerUp(Struct, frozen=True):
    kind: Prize
    x: Pixel
    y: Pixel


class State(Struct):
    """All but the terrain, tanks and bullets, which are the `Arena`'s."""

    rng: Rng
    players: Annotated[list[Player], Meta(min_length=1, max_length=2)]
    player_spots: tuple[Spot, Spot]
    enemy_spots: Annotated[list[Spot], Meta(min_length=1, max_length=MAX_TANKS)]
    roster: Annotated[list[Kind], Meta(max_length=MAX_TANKS)]
    carriers: Annotated[list[Count], Meta(max_length=MAX_TANKS)]
    field_limit: Annotated[int, Meta(ge=1, le=MAX_TANKS)]
    spawn_delay: Count
    tick: Count = 0
    status: Status = Status.PLAYING
    last_id: Count = 0
    spawned: Count = 0  # of the roster
    on_field: Count = 0  # enemies, in any phase
    next_spawn: Count = 0
    base_stands: bool = True
    powerup: PowerUp | None = None
    clock_until: Count = 0
    shovel_until: Count = 0
    unbuilt_wall: Annotated[list[Count], Meta(max_length=8)] = field(default_factory=list)
    """Cells of the base's wall that wait for a tank to leave."""
    won_at: Count | None = None
