"""Adventure's tuning, and what a run remembers."""

from enum import StrEnum
from typing import Annotated, cast

from msgspec import Meta, Struct

from down100.rules import tuning
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.things import ThingKind
from down100.rules.tuning import Figures, Graded
from down100.rules.zones import Zones
from shared.world import TICK_RATE


class Tuning(Struct, frozen=True):
    revision: int = 1  # goes up with any change of rule that the figures do not show
    shaft: Figures = tuning.ALL_FIGURES
    zones: Zones = Zones()
    speeds: Graded[tuple[float, ...]] = Graded(  # px/s in each zone
        (65.0, 74.0, 82.0, 98.0, 108.0),
        (80.0, 90.0, 100.0, 118.0, 123.0),
        (121.0, 128.0, 129.0, 135.0, 140.0),
    )
    floor_height: int = 4 * tuning.ROW_GAP  # px
    gold_rows: int = 7  # the Vault's own, with its floor
    vault_ticks: int = 20 * TICK_RATE  # to gather gems in, before the chest opens by itself
    floor_points: int = 20
    life_points: int = 100  # for each life that is left at the chest
    gems_a_find: tuple[int, ...] = (2, 2, 2, 2, 3)  # by zone; the Forge has few rows to hold any
    # Of 100 rows that are off the route and do not hurt, how many hold each thing.
    finds: tuple[tuple[ThingKind, int], ...] = (
        (ThingKind.GEM, 76),
        (ThingKind.HEART, 5),
        (ThingKind.HELMET, 3),
        (ThingKind.PARACHUTE, 3),
    )
    gem_points: int = 50  # times the chain
    longest_chain: int = 5
    chain_ticks: int = 4 * TICK_RATE  # in which the next gem keeps a chain going
    rich_gems: int = 15  # in one zone, for its medal
    heart_life: int = 6


TUNING = Tuning()

_Count = Annotated[int, Meta(ge=0, le=10**6)]


class Medal(StrEnum):
    THROUGH = "through"
    RICH = "rich"
    UNHURT = "unhurt"


class Quest(Struct, frozen=True):
    """The whole team's progress."""

    gems: _Count = 0
    """Gems taken in this zone."""
    hurt: bool = False
    """Someone has lost life in this zone."""
    medals: tuple[tuple[Annotated[int, Meta(ge=0, le=4)], Medal], ...] = ()
    """The zone and the medal, for each one won in this run."""
    vault_ticks: _Count = 0
    """Ticks since the shaft stopped at the Vault."""


def medals_for(quest: Quest) -> list[Medal]:
    """What a team has earned, on getting through a zone."""
    earned = {
        Medal.THROUGH: True,
        Medal.RICH: quest.gems >= TUNING.rich_gems,
        Medal.UNHURT: not quest.hurt,
    }
    return [medal for medal, is_earned in earned.items() if is_earned]


class AdventureState(State, kw_only=True):
    quest: Quest


def state_of(shaft: Shaft) -> AdventureState:
    return cast(AdventureState, shaft.state)
