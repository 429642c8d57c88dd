"""Everything that a battle remembers, as plain structures with the bounds a restore checks.

Positions are centres, y up. A timer is the last tick on which it holds, so none needs counting.
A field is stored only while it differs from its default, so a new one changes no older game's hash.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from shared.commands import Direction
from shared.rules.rng import Rng
from shared.world import MAX_SEATS, Status
from tanks.kinds import KINDS, Model
from tanks.kinds import PLAYER_KINDS as PLAYER_KINDS
from tanks.kinds import Kind as Kind
from tanks.rules import arsenal, tuning

MAX_CELLS = 128  # along a side of the field
MAX_TANKS = 1_000
PLAYERS, ENEMIES = 0, MAX_SEATS
"""The two teams of co-op. Rival players' teams are numbered as their seats are."""

Count = Annotated[int, Meta(ge=0, le=10**12)]
Few = Annotated[int, Meta(ge=0, le=8)]
Pixel = Annotated[int, Meta(ge=0, le=MAX_CELLS * tuning.CELL)]
Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Team = Annotated[int, Meta(ge=0, le=ENEMIES)]
Stars = Annotated[int, Meta(ge=0, le=tuning.STARS_TO_CUT_TREES)]
Spot = tuple[Pixel, Pixel]


class Phase(StrEnum):
    TWINKLING = "twinkling"
    SOLID = "solid"
    EXPLODING = "exploding"


SOLID = Phase.SOLID  # asked of every tank on every tick, and an enum's attribute is slow


class Prize(StrEnum):
    STAR = "star"
    GRENADE = "grenade"
    HELMET = "helmet"
    CLOCK = "clock"
    SHOVEL = "shovel"
    TANK = "tank"
    BOAT = "boat"
    PISTOL = "pistol"


class Act(StrEnum):
    MOVE = "move"
    WARN = "warn"
    ATTACK = "attack"
    REST = "rest"


class Attack(StrEnum):
    CHARGE = "charge"
    VOLLEY = "volley"
    SALVO = "salvo"
    CROSS = "cross"


class Mind(Struct, omit_defaults=True):
    """What a brain keeps between ticks."""

    wait: Count = 0  # steps before it pushes on
    raider: bool = False  # after the base, not a player
    goal: Spot | None = None
    path: Annotated[list[Spot], Meta(max_length=MAX_CELLS * MAX_CELLS)] = field(
        default_factory=list
    )
    plan_until: Count = 0
    aim: Count = 0  # ticks for which a target has been lined up
    brain: str = ""
    """A key of `brains.BRAINS`. With none, the difficulty chooses."""


class Boss(Struct):
    """A boss goes round its acts in order, and through three phases as it weakens."""

    until: Count
    phase: Annotated[int, Meta(ge=1, le=3)] = 1
    act: Act = Act.MOVE
    attack: Attack = Attack.VOLLEY
    attacks: Count = 0  # so far
    weak: Annotated[list[Direction], Meta(max_length=4)] = field(default_factory=list)
    """The sides on which a bullet hurts it now."""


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
    """Adds up the tank's speed, to time its steps; see `driving.is_step`."""
    driving: bool = False
    blocked: bool = False
    still: Count = 0  # ticks since it last got anywhere
    slide: Count = 0  # px
    shield_until: Count = 0
    stun_until: Count = 0
    trigger_held: bool = False
    last_shot: Count = 0
    flying: Few = 0  # bullets, not counting extra ones
    reloads: Annotated[list[Count], Meta(max_length=8)] = field(default_factory=list)
    """The ticks at which spent bullet slots come free."""
    mind: Mind = field(default_factory=Mind)
    side: Team | None = None
    """Its team, where that is not the usual one for a tank with or without a seat."""
    patron: Seat | None = None
    """The seat whose gun a turret shares, and for whom it scores."""
    extra_hits: Count = 0  # that it began with, over its kind's
    boost: Annotated[int, Meta(ge=-30, le=arsenal.BOSS_CHARGE_SPEED)] = 0  # px/s over its kind's
    afloat: bool = False  # it can cross water
    plates: Few = 0
    fronted: bool = False  # it is shielded from the front, though its kind is not
    last_mine: Count = 0
    loot: Prize | None = None
    boss: Boss | None = None

    @property
    def team(self) -> int:
        if self.side is None:
            return ENEMIES if self.seat is None else PLAYERS
        return self.side

    @property
    def model(self) -> Model:
        return KINDS[self.kind]

    @property
    def full_hits(self) -> int:
        return KINDS[self.kind].hits + self.extra_hits


class Bullet(Struct, omit_defaults=True):
    id: Count
    owner: Count
    x: Pixel
    y: Pixel
    heading: Direction
    speed: Annotated[int, Meta(ge=1, le=tuning.CELL)]
    fired: Count
    seat: Seat | None = None  # that scores by it
    heavy: bool = False
    side: Team | None = None
    cuts: bool = False  # trees
    extra: bool = False
    """The bullet was fired along with another, and takes none of the gun's slots."""
    bounces: Few = 0
    pierces: Few = 0
    pierced: Count = 0  # the id of the last tank that it went through

    @property
    def team(self) -> int:
        if self.side is None:
            return ENEMIES if self.seat is None else PLAYERS
        return self.side


class Mine(Struct, frozen=True):
    id: Count
    x: Pixel
    y: Pixel
    team: Team
    armed: Count  # after this tick
    seat: Seat | None = None


class Shell(Struct, frozen=True, omit_defaults=True):
    """A shell in the air. Its place is the mark on which it will land."""

    id: Count
    x: Pixel
    y: Pixel
    origin: Spot
    fired: Count
    lands: Count
    size: Annotated[int, Meta(ge=2, le=64)]
    seat: Seat | None = None
    """Who scores by it. It spares that seat's team."""


class Base(Struct, frozen=True):
    x: Pixel
    y: Pixel
    team: Team = PLAYERS
    hits: Few = 1  # that it can still take


class Standing(Struct):
    """What a player takes from one stage to the next. `lives` counts the tank in play."""

    lives: Count = tuning.LIVES
    stars: Stars = 0
    score: Count = 0


class Player(Struct, omit_defaults=True):
    lives: Count
    stars: Stars
    score: Count
    tank: Count | None
    kills: dict[Kind, Count]
    bonus: Count  # for the most kills; part of `score` once the stage is won
    team: Seat = PLAYERS


class PowerUp(Struct, frozen=True):
    kind: Prize
    x: Pixel
    y: Pixel


class Offer(Struct, frozen=True):
    """A pad that gives an upgrade to each player who drives onto it."""

    upgrade: str
    x: Pixel
    y: Pixel


class State(Struct, omit_defaults=True):
    """All but the terrain, tanks and bullets, which are the `Arena`'s. A variant may extend it."""

    rng: Rng
    players: Annotated[list[Player], Meta(min_length=1, max_length=MAX_SEATS)]
    player_spots: Annotated[list[Spot], Meta(min_length=2, max_length=MAX_SEATS)]
    enemy_spots: Annotated[list[Spot], Meta(max_length=MAX_TANKS)]
    roster: Annotated[list[Kind], Meta(max_length=MAX_TANKS)]
    carriers: Annotated[list[Count], Meta(max_length=MAX_TANKS)]
    field_limit: Annotated[int, Meta(ge=1, le=MAX_TANKS)]
    spawn_delay: Count
    tick: Count
    status: Status
    last_id: Count
    spawned: Count  # of the roster
    on_field: Count  # of the roster's enemies, in any phase
    next_spawn: Count
    base_stands: bool  # every base does
    powerup: PowerUp | None
    clock_until: Count
    shovel_until: Count
    unbuilt_wall: Annotated[list[Count], Meta(max_length=24)]
    """Cells of a base's wall that wait for a tank to leave."""
    won_at: Count | None
    bases: Annotated[list[Base], Meta(max_length=2)] | None = None
    """None for the usual one, at the bottom centre. `Battle.bases` covers both cases."""
    endless: bool = False  # the roster repeats
    dropped: Count = 0  # of the stage's own list of power-ups
    mines: Annotated[list[Mine], Meta(max_length=64)] = field(default_factory=list)
    shells: Annotated[list[Shell], Meta(max_length=64)] = field(default_factory=list)
    route: Annotated[list[Spot], Meta(max_length=16)] = field(default_factory=list)
    """The waypoints that the truck has yet to pass."""
