"""The table of creatures, and how each one moves.

A creature keeps to the air just over one platform that is off the fair route. The route passes
every platform with a margin, and a fall cannot cut far into that margin above or below the top,
so nothing inside `safe_reach` can touch a hero who keeps to the route.
"""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.platforms import Row
from down100.rules.reach import GRIP, STRIDE, fall_ticks
from down100.rules.zones import FORGE, GROTTO, ICE_CAVES, KEEP, MINE
from shared.text.i18n import N_

_STAGGER = 37  # ticks from one row's creature to the next, so that no two move as one
NEVER, ALWAYS = tuning.BEAT, 0


class Habits(NamedTuple):
    floors: Mapping[int, int]
    """By zone: how many floors into it the first one lives."""
    perches: tuple[Kind, ...]
    size: tuple[int, int] = (22, 16)  # px across and up
    patrol: int = 0  # px to either side of its platform's centre
    period: int = 120  # ticks for the whole patrol, or from one hop to the next
    hover: int = 0  # px from the platform's top to its underside
    hop: int = 0  # px
    spines_from: int = NEVER
    """Its spines are up from this tick of the plates' beat until the beat ends."""
    hits: int = 1
    """Stomps that fell it. One dive fells any creature."""
    gems: int = 1


class Species(NamedTuple):
    name: str
    line: str
    habits: Habits


SPECIES = {
    "slime": Species(
        N_("Slime"),
        N_("Land on it. Its sides bite."),
        Habits({KEEP: 2, GROTTO: 0}, (Kind.PLAIN,), patrol=20, period=240),
    ),
    "bat": Species(
        N_("Bat"),
        N_("Bounce off it, clear of the spikes."),
        Habits({KEEP: 13, MINE: 0}, (Kind.SPIKES,), (22, 14), 14, 100, hover=16, gems=2),
    ),
    "beetle": Species(
        N_("Beetle"),
        N_("Its spines hurt, unless you dive."),
        Habits(
            {MINE: 6}, (Kind.PLAIN, Kind.PLANK), patrol=18, period=280, spines_from=ALWAYS, gems=2
        ),
    ),
    "toad": Species(
        N_("Toad"),
        N_("It hops on the spot."),
        Habits({GROTTO: 4}, (Kind.PLAIN,), period=80, hop=18, gems=2),
    ),
    "penguin": Species(
        N_("Penguin"),
        N_("It slides to and fro, fast."),
        Habits({ICE_CAVES: 2}, (Kind.ICE,), (24, 14), patrol=22, period=80, gems=2),
    ),
    "urchin": Species(
        N_("Urchin"),
        N_("It shivers, then raises its spines."),
        Habits({ICE_CAVES: 10}, (Kind.PLAIN, Kind.ICE), (20, 16), spines_from=80, gems=2),
    ),
    "crab": Species(
        N_("Iron crab"),
        N_("It takes two stomps, or one dive."),
        Habits({FORGE: 3}, (Kind.PLATE, Kind.PLAIN), (26, 16), 16, 200, hits=2, gems=3),
    ),
    "imp": Species(
        N_("Imp"),
        N_("It flares when the plates do."),
        Habits(
            {FORGE: 8}, (Kind.SPIKES,), (18, 16), 14, 140, 15, spines_from=tuning.HOT_FROM, gems=2
        ),
    ),
}


class Creature(Struct, frozen=True, array_like=True):
    row: Row
    species: str
    home: Annotated[float, Meta(ge=0, le=tuning.FIELD_WIDTH)]
    """The x of its platform's centre."""
    hits: Annotated[int, Meta(ge=0, le=9)] = 0
    """The stomps that it has taken."""

    def place(self, clock: int) -> tuple[float, float]:
        """Its x, and the px from its platform's top to its centre."""
        habits = SPECIES[self.species].habits
        turn = (clock + self.row * _STAGGER) % habits.period / habits.period
        x = self.home + habits.patrol * (abs(4 * turn - 2) - 1)
        hop = max(0.0, habits.hop * 16 * turn * (0.5 - turn))  # in the first half of each period
        return x, habits.hover + hop + habits.size[1] / 2


def is_spiny(species: str, clock: int) -> bool:
    return clock % tuning.BEAT >= SPECIES[species].habits.spines_from


def safe_reach(height: float) -> float:
    """px to either side of a platform's centre that the route's feet keep out of, at a height."""
    early = fall_ticks(tuning.ROW_GAP, 0) - fall_ticks(tuning.ROW_GAP - height, 0)
    return GRIP + tuning.FAIR_MARGIN - early * STRIDE - tuning.FEET_WIDTH / 2
