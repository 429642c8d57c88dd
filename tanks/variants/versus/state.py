"""Versus's figures, and its part of the state."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, cast

from msgspec import Meta, Struct, field

from shared.world import MAX_SEATS, TICK_RATE
from tanks.rules.battle import Battle, Rules, deck
from tanks.rules.state import Count, Player, PowerUp, Seat, Spot, State
from tanks.rules.variant import Tuning


@dataclass(frozen=True, kw_only=True)
class Terms(Tuning):
    plates: int = 1  # hits that a new tank shrugs off; a power-up puts them back
    crown_lead: int = 2  # points
    crown_worth: int = 2  # points
    cup_target: int = 11  # points
    base_hits: int = 3
    steel_ticks: int = 20 * TICK_RATE  # of both walls, at the start and after a base is hit

    ticks_a_point: int = 7 * TICK_RATE  # of the time limit, for each point of the target
    least_time: int = 60 * TICK_RATE
    sudden_death: int = 15 * TICK_RATE  # at most
    shell_ticks: tuple[int, int] = (90, 30)  # between its rounds of shells: at first, and at last

    camp_reach: int = 24  # px from where it was, beyond which a tank has moved on
    camp_warning: int = 150  # ticks
    camp_ticks: int = 240  # before the first shell
    camp_reload: int = 120  # ticks between shells after that

    first_prize: int = TICK_RATE  # before it is announced
    prize_pause: int = 3 * TICK_RATE  # with no power-up on the field, before the next is announced
    prize_notice: int = 3 * TICK_RATE
    helmet_ticks: int = 6 * TICK_RATE
    freeze_ticks: int = 3 * TICK_RATE
    strike: tuple[tuple[int, int], ...] = ((0, 0), (36, 0), (72, 10))
    """An air strike's shells for each rival: px ahead of the tank, and ticks later."""


TERMS = Terms(
    rules=Rules(
        deck(star=2, helmet=2, grenade=2, clock=2, boat=1, pistol=1),
        friendly_fire=False,
        safe_base=True,
        endless_lives=True,
        spawn_shield=2 * TICK_RATE,
        dead_heats_shared=True,
    )
)


class Feat(StrEnum):
    HIT = "hit"
    PRIZE = "prize"
    CAMPED = "camped"
    CROWN = "crown"
    REVENGE = "revenge"
    STEAL = "steal"
    BEYOND = "beyond"
    BRICK = "brick"


class Match(Struct):
    target: Count  # points
    ends: Count  # the tick of the time limit
    frags: Annotated[list[Count], Meta(max_length=MAX_SEATS)]  # points
    deaths: Annotated[list[Count], Meta(max_length=MAX_SEATS)]
    sudden_death: bool = False
    next_prize: PowerUp | None = None
    prize_at: Count = 0
    winner: Seat | None = None  # a team


class Rival(Player):
    feats: dict[Feat, Count] = field(default_factory=dict)
    camp: Spot = (0, 0)
    """The place that its tank has stayed near, for `camped` ticks."""
    camped: Count = 0
    nemesis: Seat | None = None  # who last destroyed it
    softened_by: Seat | None = None  # who took its plate

    def count(self, feat: Feat) -> None:
        self.feats[feat] = self.feats.get(feat, 0) + 1


class VersusState(State):
    players: Annotated[list[Rival], Meta(min_length=1, max_length=MAX_SEATS)]  # type: ignore[assignment]
    prize_spots: Annotated[list[Spot], Meta(max_length=8)] = field(default_factory=list)
    match: Match = field(default_factory=lambda: Match(0, 0, [], []))
    contenders: Annotated[list[Seat], Meta(max_length=MAX_SEATS)] = field(default_factory=list)
    """The teams that can still win the sudden death."""


def state_of(battle: Battle) -> VersusState:
    return cast(VersusState, battle.state)
