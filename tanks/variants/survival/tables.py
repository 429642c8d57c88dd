"""All that a player can choose in Survival: upgrades, evolutions, supplies and starting tanks."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from shared.text.i18n import N_
from tanks.rules.tuning import STARS_TO_CUT_TREES


class Upgrade(StrEnum):
    TWIN = auto()
    REAR = auto()
    RICOCHET = auto()
    PIERCE = auto()
    BLAST = auto()
    RAPID = auto()
    FROST = auto()
    TURRET = auto()
    MINES = auto()
    WALL = auto()
    PLATING = auto()
    ENGINE = auto()
    SPARE = auto()
    ARC = auto()
    COMPASS = auto()
    RAILGUN = auto()
    BLIZZARD = auto()
    BEACON = auto()
    BLADES = auto()
    REPAIRS = auto()
    STAR = auto()
    BOUNTY = auto()


class Listing(NamedTuple):
    title: str
    pitch: str
    levels: int
    """A supply has none: it works at once, and can be taken again and again."""
    needs: tuple[Upgrade, ...] = ()
    """An evolution is offered once these two are at their top level."""
    slot: bool = True
    """It counts toward the upgrades that a player can hold."""


def _evolution(title: str, pitch: str, *needs: Upgrade) -> Listing:
    return Listing(title, pitch, 1, needs, slot=False)


UPGRADES = {
    Upgrade.TWIN: Listing(N_("Twin shot"), N_("Two bullets, side by side."), 1),
    Upgrade.REAR: Listing(N_("Rear gun"), N_("Every shot goes backward too."), 1),
    Upgrade.RICOCHET: Listing(N_("Ricochet"), N_("Bullets glance off steel toward a foe."), 2),
    Upgrade.PIERCE: Listing(N_("Piercing"), N_("Bullets go through tanks and shields."), 2),
    Upgrade.BLAST: Listing(N_("Blast"), N_("A hit also hurts enemies close by."), 2),
    Upgrade.RAPID: Listing(N_("Rapid fire"), N_("One more bullet in the air."), 3),
    Upgrade.FROST: Listing(N_("Frost"), N_("A hit freezes the enemies around it."), 2),
    Upgrade.TURRET: Listing(N_("Turret"), N_("A gun by the base, with your upgrades."), 2),
    Upgrade.MINES: Listing(N_("Mines"), N_("You lay mines as you drive."), 2),
    Upgrade.WALL: Listing(N_("Masons"), N_("The base is mended before every wave."), 2),
    Upgrade.PLATING: Listing(N_("Plating"), N_("Takes one hit for you in every wave."), 2),
    Upgrade.ENGINE: Listing(N_("Engine"), N_("You drive a third faster."), 1),
    Upgrade.SPARE: Listing(N_("Spare tank"), N_("One more life."), 8, slot=False),
    Upgrade.ARC: _evolution(
        N_("Arc gun"), N_("Each hit jumps to the nearest other enemy."), Upgrade.TWIN, Upgrade.RAPID
    ),
    Upgrade.COMPASS: _evolution(
        N_("Compass"), N_("Every shot goes all four ways."), Upgrade.REAR, Upgrade.RICOCHET
    ),
    Upgrade.RAILGUN: _evolution(
        N_("Railgun"),
        N_("Bullets hit twice as hard, through any line."),
        Upgrade.PIERCE,
        Upgrade.BLAST,
    ),
    Upgrade.BLIZZARD: _evolution(
        N_("Blizzard"),
        N_("Every 5 seconds, enemies near you freeze."),
        Upgrade.FROST,
        Upgrade.MINES,
    ),
    Upgrade.BEACON: _evolution(
        N_("Beacon"), N_("The crystal burns enemies that come near."), Upgrade.TURRET, Upgrade.WALL
    ),
    Upgrade.BLADES: _evolution(
        N_("Blades"),
        N_("Two saws circle you, and cut down shots."),
        Upgrade.PLATING,
        Upgrade.ENGINE,
    ),
    Upgrade.REPAIRS: Listing(
        N_("Repairs"), N_("Mends the crystal and all the brick."), 0, slot=False
    ),
    Upgrade.STAR: Listing(N_("Star"), N_("One more star."), 0, slot=False),
    Upgrade.BOUNTY: Listing(N_("Bounty"), N_("5,000 points."), 0, slot=False),
}
EVOLUTIONS = [name for name, row in UPGRADES.items() if row.needs]
SUPPLIES = [name for name, row in UPGRADES.items() if not row.levels]
EVOLVES_INTO = {part: name for name in EVOLUTIONS for part in UPGRADES[name].needs}

Build = Mapping[Upgrade, int]
"""A player's upgrades, each with its level."""


class Chassis(NamedTuple):
    """A starting tank. Each has one strength and one cost."""

    title: str
    pitch: str
    medals: int
    """How many of Survival's medals open it."""
    upgrade: Upgrade | None = None
    lives: int = 0  # over the usual
    boost: int = 0  # px/s
    least_stars: int = 0
    most_stars: int = STARS_TO_CUT_TREES


TANKS = {
    "ranger": Chassis(
        N_("Ranger"), N_("Always has a star, but no upgrade at first."), 0, least_stars=1
    ),
    "scout": Chassis(
        N_("Scout"),
        N_("Has an Engine and a star, but one life fewer."),
        1,
        Upgrade.ENGINE,
        lives=-1,
        least_stars=1,
    ),
    "bulldog": Chassis(
        N_("Bulldog"),
        N_("Has Plating, but drives a quarter slower."),
        3,
        Upgrade.PLATING,
        boost=-11,
    ),
    "engineer": Chassis(
        N_("Engineer"), N_("Has a Turret, but can hold no stars."), 5, Upgrade.TURRET, most_stars=0
    ),
}
USUAL_TANK = next(iter(TANKS))
MEDAL_WAVES = (5, 10)  # Clearing each on a field wins a medal.
FIELD_MEDALS = (0, 0, 1, 2, 4, 6)  # that open each field


def count_medals(most_waves_by_field: Iterable[int]) -> int:
    return sum(best >= wave for best in most_waves_by_field for wave in MEDAL_WAVES)


def tank_names(extra: str, seats: int) -> list[str]:
    """Each seat's starting tank, from `extras["tank"]`."""
    return [name.strip() or USUAL_TANK for name in (extra + "," * seats).split(",")[:seats]]


def tank_extra(names: list[str]) -> str:
    """Undoes `tank_names`. The usual tanks at the end are left out, so that a game has one name."""
    return ",".join(name if name != USUAL_TANK else "" for name in names).rstrip(",")
