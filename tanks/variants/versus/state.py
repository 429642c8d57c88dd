"""Versus's figures, and its part of the state."""

from dataclasses import dataclass
from typing import Annotated, cast

from msgspec import Meta, Struct, field

from shared.world import MAX_SEATS, TICK_RATE
from tanks.rules.battle import Battle, Rules, deck
from tanks.rules.state import Count, PowerUp, Seat, Spot, State
from tanks.rules.variant import Tuning


@dataclass(frozen=True, kw_only=True)
class Terms(Tuning):
    base_hits: int = 3
    steel_ticks: int = 15 * TICK_RATE  # of both walls, at the start and after a base is hit
    time_limit: int = 180 * TICK_RATE
    sudden_death: int = 45 * TICK_RATE  # at most; then lots are drawn
    shell_ticks: int = 90  # between two rounds of shells, in sudden death
    prize_pause: int = 8 * TICK_RATE  # with no power-up on the field, before the next is announced
    prize_notice: int = 4 * TICK_RATE


TERMS = Terms(
    rules=Rules(
        deck(star=4, helmet=2, boat=1, pistol=1),
        friendly_fire=False,
        safe_base=True,
        endless_lives=True,
        spawn_shield=2 * TICK_RATE,
    )
)


class Match(Struct):
    target: Count  # kills
    ends: Count  # the tick of the time limit
    frags: Annotated[list[Count], Meta(max_length=MAX_SEATS)]
    deaths: Annotated[list[Count], Meta(max_length=MAX_SEATS)]
    sudden_death: bool = False
    next_prize: PowerUp | None = None
    prize_at: Count = 0
    winner: Seat | None = None  # a team


class VersusState(State):
    prize_spots: Annotated[list[Spot], Meta(max_length=8)] = field(default_factory=list)
    match: Match = field(default_factory=lambda: Match(0, 0, [], []))


def state_of(battle: Battle) -> VersusState:
    return cast(VersusState, battle.state)
