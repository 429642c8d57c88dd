"""Every figure of Survival, and its table of upgrades."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from shared.text.i18n import N_
from shared.world import TICK_RATE
from tanks.rules.battle import Rules, deck
from tanks.rules.state import Spot
from tanks.rules.variant import Tuning


class Upgrade(StrEnum):
    TWIN = "twin"
    REAR = "rear"
    RICOCHET = "ricochet"
    PIERCE = "pierce"
    BLAST = "blast"
    RAPID = "rapid"
    FROST = "frost"
    TURRET = "turret"
    MINES = "mines"
    WALL = "wall"
    PLATING = "plating"
    ENGINE = "engine"
    SPARE = "spare"


class Listing(NamedTuple):
    title: str
    pitch: str
    levels: int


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
    Upgrade.SPARE: Listing(N_("Spare tank"), N_("One more life."), 8),
}


@dataclass(frozen=True)
class Growth:
    enemies: int = 5  # in the first wave, and one more in each
    most_enemies: int = 40
    enemies_a_partner: int = 40  # percent more
    field_limit: int = 3  # and one more for each partner
    waves_a_place: int = 3  # for the field limit to go up by one
    most_at_once: int = 16
    spawn_delay: int = 170  # ticks
    sooner_a_wave: int = 7  # ticks
    least_delay: int = 30
    hunters_a_wave: int = 3  # percent
    toughening: int = 1_700
    """Each enemy takes one hit more for every so many in the cube of the waves gone by."""
    haste_from: int = 15  # waves
    haste_a_wave: int = 2  # px/s
    boss_every: int = 5  # waves
    boss_hits: int = 50  # percent more, each time that the three have come round
    carrier_every: int = 7  # enemies
    head_start: tuple[int, int, int] = (-3, 0, 4)  # waves of pace, on easy, normal and hard
    arrivals: tuple[tuple[str, int], ...] = (
        *(("basic", 1), ("fast", 2), ("power", 3), ("skimmer", 4), ("armour", 6)),
        *(("bulwark", 7), ("sapper", 8), ("mortar", 9), ("thief", 11)),
    )
    """The wave in which each kind first comes."""
    bosses: tuple[str, ...] = ("juggernaut", "leviathan", "citadel")


@dataclass(frozen=True)
class Camp:
    base_hits: int = 3
    choosing_ticks: int = 20 * TICK_RATE  # at most
    arming_ticks: int = TICK_RATE  # before the pads work, so that nobody chooses by accident
    breather_ticks: int = 90  # once all have chosen
    steel_ticks: int = 8 * TICK_RATE  # a level of the wall upgrade
    # Where things would best stand, in px from the first base:
    pads: tuple[Spot, ...] = ((-40, 56), (0, 56), (40, 56))
    posts: tuple[Spot, ...] = ((-48, 32), (48, 32), (-80, 8), (80, 8))
    boss: Spot = (0, 152)


@dataclass(frozen=True)
class Effects:
    """What each level of an upgrade is worth."""

    twin_gap: int = 8  # px between the two bullets
    blast_size: int = 20  # px, added to a tank's size
    frost_size: int = 72  # px
    frost_ticks: int = 90
    thaw_ticks: int = 90  # before the same enemy can be frozen again
    engine_boost: int = 15  # px/s
    mines: int = 3


@dataclass(frozen=True, kw_only=True)
class SurvivalTuning(Tuning):
    growth: Growth = Growth()
    camp: Camp = Camp()
    effects: Effects = Effects()
    levels: tuple[int, ...] = tuple(row.levels for row in UPGRADES.values())


TUNING = SurvivalTuning(
    rules=Rules(
        deck(star=4, grenade=1, helmet=2, clock=2, shovel=2), friendly_fire=False, safe_base=True
    )
)
