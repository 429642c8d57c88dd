"""Versus's tuning, and what a match remembers."""

from enum import StrEnum
from typing import Annotated, Self, cast

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.heroes import Hero, Seat, Ticks
from down100.rules.platforms import Row
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.tuning import Figures, Graded
from down100.rules.zones import Zones
from shared.plain import Plain
from shared.world import MAX_SEATS, TICK_RATE


class Item(StrEnum):
    GLOVE = "glove"
    BOMB = "bomb"
    SWAP = "swap"
    QUAKE = "quake"
    BUBBLE = "bubble"
    LIFE = "life"


class Blow(StrEnum):
    """The causes of hurt that only a match has."""

    BOMB = "bomb"
    GHOST = "ghost"


class Missile(StrEnum):
    """What ghosts drop, in turn."""

    ANVIL = "anvil"
    PUMPKIN = "pumpkin"


class Shove(Struct, frozen=True):
    reach: int  # px in front of the hero
    speed: int  # px/s
    stun: int  # ticks; long enough that the victim cannot steer straight back


class Tuning(Struct, frozen=True):
    revision: int = 2  # goes up with any change of rule that the figures do not show
    shaft: Figures = tuning.ALL_FIGURES
    zones: Zones = Zones()
    floor_height: int = 4 * tuning.ROW_GAP  # px
    first_speed: Graded[float] = Graded(48.0, 60.0, 75.0)  # px/s
    speed_step: float = 6.0  # px/s more on each floor, so it gains faster and faster
    rush_floor: int = 22  # from which it gains `rush_step` besides, so that experts finish too
    rush_step: float = 14.0  # px/s
    top_speed: float = 560.0  # px/s, which nobody survives
    fair_until: float = 140.0  # px/s: the route keeps up with no more than this
    ready_ticks: int = 2 * TICK_RATE  # the count before a round
    score_ticks: int = 3 * TICK_RATE  # the scoreboard after it

    spare_lives: int = 2  # at the start of each round
    away_ticks: int = 150  # as a ghost, before a spare life is used
    start_bubble: int = 140  # ticks, until there is something in sight to be shoved onto
    return_bubble: int = 75  # ticks

    shove_wind_up: int = 10  # ticks
    shove_wait: int = 60  # ticks after the strike
    bare: Shove = Shove(reach=30, speed=400, stun=26)
    gloved: Shove = Shove(reach=72, speed=720, stun=44)

    crates_on_route: int = 7  # of 100 rows
    crates_off_route: int = 30
    stock: tuple[Item, ...] = (*Item, Item.BOMB, Item.SWAP, Item.QUAKE)  # each is as likely
    item_wait: int = 16  # ticks after using one, so that the same press starts no shove
    bubble_ticks: int = 7 * TICK_RATE
    fuse_ticks: int = 4 * TICK_RATE
    bomb_damage: int = 8
    bomb_stun: int = 20  # ticks
    quake_warning: int = 36  # ticks
    quake_stun: int = 26  # ticks

    ghost_y: int = tuning.FIELD_HEIGHT - 34  # px
    ghost_speed: int = 240  # px/s
    ghost_reload: int = 30  # ticks from when a ghost appears, or its last missile is gone
    missile_size: int = 20  # px
    missile_warning: int = 42  # ticks for which it hangs over its lane
    missile_speed: int = 330  # px/s down the field
    anvil_damage: int = 4
    anvil_stun: int = 10  # ticks
    pumpkin_damage: int = 2
    hits_to_return: int = 2  # for a ghost with no spare life


TUNING = Tuning()

_Across = Annotated[float, Meta(ge=0, le=tuning.FIELD_WIDTH)]
_Count = Annotated[int, Meta(ge=0, le=10**6)]


class Phase(StrEnum):
    READY = "ready"
    PLAY = "play"
    SCORE = "score"


class Match(Struct, frozen=True):
    wins: tuple[Annotated[int, Meta(ge=0, le=99)], ...]
    """By seat."""
    round: Annotated[int, Meta(ge=1, le=999)] = 1
    phase: Phase = Phase.READY
    clock: Ticks = 0
    """Ticks in this phase."""
    taker: Seat | None = None
    """Who took the round that has just ended. None if all lost on one tick."""
    start_row: Row = tuning.START_ROW
    """Each round begins below the last one's rows, so that no two platforms share an id."""


class Drop(Struct, frozen=True):
    """A missile that a ghost has let go."""

    kind: Missile
    x: _Across
    age: _Count = 0

    @property
    def is_falling(self) -> bool:
        return self.age >= TUNING.missile_warning

    @property
    def y(self) -> float:
        fallen = max(0, self.age - TUNING.missile_warning) * TUNING.missile_speed / TICK_RATE
        return TUNING.ghost_y - TUNING.missile_size - fallen


class Kit(Struct, gc=False):
    """What one seat has in this round, as a hero and as a ghost. All of it is on the screen."""

    item: Item | None = None
    firing: bool = False
    """Fire was held on the last tick. An item needs a fresh press."""
    bubble: _Count = 0
    """Ticks left in which only a fall can do harm."""
    fuse: _Count = 0
    """Ticks until the bomb that is stuck to this hero goes off."""
    bomber: Seat = 0
    """Who stuck it there."""
    quake: _Count = 0
    """Ticks until the quake that this seat has set off."""
    ghost_x: _Across = tuning.FIELD_WIDTH / 2
    out_at: Ticks = 0
    """The tick on which the hero last became a ghost."""
    reload: _Count = 0
    missile: Missile = Missile.ANVIL
    """The next one."""
    drop: Drop | None = None
    hits: _Count = 0
    """The hits that a ghost with no spare life has landed toward its return."""
    blamed: Annotated[tuple[Seat, ...], Meta(max_length=4 * MAX_SEATS)] = ()
    blamed_at: Ticks = 0
    """Who last did something to this hero, and when."""


class Brawl(Struct, frozen=True):
    """What a bot sees of Versus besides the score."""

    mine: Kit
    kits: list[Kit]
    """By seat."""
    crates: dict[int, Item]
    """What is in each crate in sight, by the id of its platform."""


class VersusState(State, kw_only=True):
    match: Match
    kits: list[Kit] = field(default_factory=list)
    """By seat."""
    feats: tuple[dict[str, _Count], ...] = ()
    """By seat, for the whole match. Saves share these, so they are replaced and never changed."""

    def copy(self) -> Self:
        state = super().copy()
        state.kits = list(map(replace, self.kits))
        return state

    def checks(self) -> dict[str, bool]:
        match, players = self.match, self.options.players
        culprits = [seat for kit in self.kits for seat in (kit.bomber, *kit.blamed)]
        return super().checks() | {
            "a match for other seats": len(match.wins) == players and (match.taker or 0) < players,
            "a round above the first row": match.start_row >= tuning.START_ROW,
            "kits for other seats": len(self.kits) == len(self.feats) in (0, players),
            "a culprit with no seat": all(seat < players for seat in culprits),
        }

    @classmethod
    def read(cls, plain: Plain) -> Self:
        """A match stored before there were crates has no kits."""
        state = super().read(plain)
        if not state.kits:
            state.kits, state.feats = [Kit() for _hero in state.heroes], ({},) * len(state.heroes)
        return state


def state_of(shaft: Shaft) -> VersusState:
    return cast(VersusState, shaft.state)


def kit_of(shaft: Shaft, hero: Hero) -> Kit:
    return state_of(shaft).kits[hero.seat]


def by_place(heroes: list[Hero]) -> list[Hero]:
    """The order for whatever must happen in turn. It moves on each round, and ignores seats."""
    return sorted(heroes, key=lambda hero: hero.place)


def targets(shaft: Shaft, seat: int) -> list[Hero]:
    """The living rivals of this seat who have no bubble."""
    return [h for h in by_place(shaft.living) if h.seat != seat and not kit_of(shaft, h).bubble]
