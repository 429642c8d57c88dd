"""Versus's tuning, and what a match remembers."""

from enum import StrEnum
from typing import Annotated, cast

from msgspec import Meta, Struct

from down100.rules import tuning
from down100.rules.heroes import Seat, Ticks
from down100.rules.platforms import Row
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.tuning import Figures, Graded
from down100.rules.zones import Zones
from shared.world import TICK_RATE


class Tuning(Struct, frozen=True):
    revision: int = 1  # goes up with any change of rule that the figures do not show
    shaft: Figures = tuning.ALL_FIGURES
    zones: Zones = Zones()
    floor_height: int = 4 * tuning.ROW_GAP  # px
    first_speed: Graded[float] = Graded(45.0, 55.0, 70.0)  # px/s
    speed_step: float = 6.0  # px/s more on each floor, so it gains faster and faster
    top_speed: float = 480.0  # px/s, which nobody survives
    fair_until: float = 140.0  # px/s: the route keeps up with no more than this
    ready_ticks: int = 2 * TICK_RATE  # the count before a round
    score_ticks: int = 3 * TICK_RATE  # the scoreboard after it
    net_ticks: int = 20 * TICK_RATE  # from the start of a round, in which nobody can be put out
    shove_wind_up: int = 10  # ticks
    shove_wait: int = 60  # ticks after the strike
    shove_reach: int = 30  # px in front of the hero
    shove_speed: int = 400  # px/s
    shove_stun: int = 26  # ticks; long enough that the victim cannot steer straight back


TUNING = Tuning()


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


class VersusState(State, kw_only=True):
    match: Match

    def checks(self) -> dict[str, bool]:
        match, players = self.match, self.options.players
        return super().checks() | {
            "a match for other seats": len(match.wins) == players and (match.taker or 0) < players,
            "a round above the first row": match.start_row >= tuning.START_ROW,
        }


def state_of(shaft: Shaft) -> VersusState:
    return cast(VersusState, shaft.state)
