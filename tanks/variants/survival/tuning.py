"""Every figure of Survival."""

from dataclasses import dataclass

from shared.world import TICK_RATE
from tanks.rules.battle import Rules, deck
from tanks.rules.state import Spot
from tanks.rules.variant import Tuning
from tanks.variants.survival.tables import TANKS, UPGRADES


@dataclass(frozen=True)
class Growth:
    enemies: int = 5  # in the first wave, and one more in each
    most_enemies: int = 40
    enemies_a_partner: int = 40  # percent more
    field_limit: int = 3  # and one more for each partner
    waves_a_place: int = 2  # for the field limit to go up by one
    most_at_once: int = 16
    spawn_delay: int = 170  # ticks
    sooner_a_wave: int = 9  # ticks
    least_delay: int = 30
    leaders: tuple[int, int, int] = (1, 1, 2)  # besiegers at a wave's head; one in the first
    stragglers: int = 20 * TICK_RATE  # after the last arrival, until wanderers besiege
    local_from: int = 3  # the wave by which a field's own kind of enemy has come
    hunters_a_wave: int = 4  # percent
    toughening: int = 700
    """Each enemy takes one hit more for every so many in the cube of the waves gone by."""
    haste_from: int = 10  # waves
    haste_a_wave: int = 2  # px/s
    boss_every: int = 5  # waves
    boss_hits: int = 50  # percent more, each time that the three have come round
    carrier_every: int = 7  # enemies
    head_start: tuple[int, int, int] = (-2, 0, 3)  # waves of pace, on easy, normal and hard
    arrivals: tuple[tuple[str, int], ...] = (
        *(("basic", 1), ("fast", 2), ("power", 3), ("skimmer", 4), ("armour", 6)),
        *(("bulwark", 7), ("sapper", 8), ("mortar", 9), ("thief", 11)),
    )
    """The wave in which each kind first comes."""
    bosses: tuple[str, ...] = ("juggernaut", "leviathan", "citadel")


@dataclass(frozen=True)
class Camp:
    base_hits: tuple[int, int, int] = (5, 3, 3)  # on easy, normal and hard
    extra_lives: int = 1  # over a campaign's
    choosing_ticks: int = 20 * TICK_RATE  # at most
    arming_ticks: int = TICK_RATE  # before the pads work, so that nobody chooses by accident
    breather_ticks: int = 90  # once all have chosen
    alarm_ticks: int = 8 * TICK_RATE  # of steel wall, after a base is hit
    steel_ticks: int = 8 * TICK_RATE  # a level of the wall upgrade
    # Where things would best stand, in px from midway between the first two players' spots:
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
    slots: int = 6  # different upgrades that a player can hold
    bounty: int = 5_000  # points
    arc_size: int = 112  # px: the square round a hit within which it jumps
    rail_pierces: int = 8
    beacon_size: int = 128  # px
    beacon_ticks: int = 60
    beacon_hits: int = 2
    blizzard_size: int = 128  # px
    blizzard_ticks: int = 300  # between two
    blizzard_freeze: int = 150  # ticks
    blade_size: int = 12  # px
    blade_ticks: int = 3  # at each place on its orbit
    orbit: tuple[Spot, ...] = ((0, 20), (8, 18), (14, 14), (18, 8))  # px; the first quarter


@dataclass(frozen=True, kw_only=True)
class SurvivalTuning(Tuning):
    growth: Growth = Growth()
    camp: Camp = Camp()
    effects: Effects = Effects()
    upgrades: tuple[object, ...] = tuple((name, *row[2:]) for name, row in UPGRADES.items())
    tanks: tuple[object, ...] = tuple((name, *row[3:]) for name, row in TANKS.items())


TUNING = SurvivalTuning(
    rules=Rules(
        deck(star=4, grenade=1, helmet=2, clock=2, shovel=2), friendly_fire=False, safe_base=True
    )
)
