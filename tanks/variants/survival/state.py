"""Survival's part of the state."""

from typing import Annotated, cast

from msgspec import Meta, Struct, field

from shared.world import MAX_SEATS
from tanks.rules.battle import Battle
from tanks.rules.state import Count, Few, Offer, Player, Seat, State
from tanks.variants.survival.tables import Upgrade


class Pad(Offer, frozen=True):
    upgrade: Upgrade


class Waves(Struct):
    number: Annotated[int, Meta(ge=0, le=10_000)] = 0
    offers: Annotated[list[Pad], Meta(max_length=3)] = field(default_factory=list)
    choosing: Annotated[list[Seat], Meta(max_length=MAX_SEATS)] = field(default_factory=list)
    until: Count = 0
    """The end of the pause between two waves; 0 during one."""


class Survivor(Player):
    upgrades: dict[Upgrade, Few] = field(default_factory=dict)


class SurvivalState(State):
    players: Annotated[list[Survivor], Meta(min_length=1, max_length=MAX_SEATS)]  # type: ignore[assignment]
    waves: Waves = field(default_factory=Waves)


def state_of(battle: Battle) -> SurvivalState:
    return cast(SurvivalState, battle.state)
