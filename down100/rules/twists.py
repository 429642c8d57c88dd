"""The table of twists. Each changes the shaft itself, so it suits one hero as well as four."""

from typing import NamedTuple

from down100.rules import tuning
from down100.rules.kinds import KINDS, Kind
from shared.text.i18n import N_


class Climate(NamedTuple):
    """The figures that a twist may change. The world, the fair route and the bots all read them."""

    floors: tuple[Kind, ...] = ()
    """Every platform that does not hurt becomes one of these, row by row in turn."""
    gravity: float = tuning.GRAVITY  # px/s²
    wind: int = 0  # px/s that a gust adds to whoever is in the air
    gust: int = 0  # ticks from one turn of the wind to the next
    lull: int = 0  # ticks of calm with which each gust begins
    glimpse: int = 0  # ticks between the glimpses of the shaft in a blackout; 0 if it is lit
    landing_heal: int = tuning.LANDING_HEAL
    pace: float = 1.0  # the share of its usual speed at which the shaft rises
    reaction: int = 0  # ticks that the fair route adds, for what it does not model

    def floor_for(self, kind: Kind, row: int) -> Kind:
        if not self.floors or KINDS[kind].damage:
            return kind
        return self.floors[row % len(self.floors)]

    def wind_side(self, clock: int) -> int:
        """The way that the wind blows, or is about to."""
        return -1 if clock // self.gust % 2 else 1

    def wind_at(self, clock: int) -> int:
        if not self.wind or clock % self.gust < self.lull:
            return 0
        return self.wind * self.wind_side(clock)

    @property
    def steering(self) -> float:
        """The share of walking speed that is left in the air, against the wind."""
        return 1 - self.wind / tuning.WALK_SPEED


class Twist(NamedTuple):
    """Its picture is the scene of the same name in `view/twists.py`."""

    title: str
    line: str
    climate: Climate


TWISTS = {
    "ice": Twist(
        N_("All ice"),
        N_("Every floor is ice. Brake early!"),
        Climate(floors=(Kind.ICE,), pace=0.8, reaction=20),
    ),
    "springs": Twist(
        N_("Springs only"),
        N_("Every floor throws you up. Keep low!"),
        Climate(floors=(Kind.SPRING,), pace=0.8, reaction=16),
    ),
    "belts": Twist(
        N_("Rush hour"),
        N_("Every floor is a belt. Go with the flow!"),
        Climate(floors=(Kind.BELT_LEFT, Kind.BELT_RIGHT), reaction=10),
    ),
    "moon": Twist(
        N_("Low gravity"),
        N_("You fall slowly, and steer far. Leave early!"),
        Climate(gravity=480.0, reaction=6),
    ),
    "wind": Twist(
        N_("Gale"),
        N_("Gusts blow you aside as you fall. Watch the leaves!"),
        Climate(wind=45, gust=240, lull=50, pace=0.9, reaction=6),
    ),
    "dark": Twist(
        N_("Blackout"),
        N_("The floors show only for a moment. Remember them!"),
        Climate(glimpse=72, pace=0.9, reaction=16),
    ),
    "fragile": Twist(
        N_("No healing"),
        N_("Landings give no life back. Every spike counts!"),
        Climate(landing_heal=0),
    ),
}
"""By the name that `--twist` and `extras["twist"]` give."""

USUAL_CLIMATE = Climate()


def climate_of(twist: str) -> Climate:
    return TWISTS[twist].climate if twist else USUAL_CLIMATE
