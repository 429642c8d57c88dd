"""Every figure that Adventure's rules read, in one object whose hash is its rules version."""

from msgspec import Struct

from down100.rules import tuning
from down100.rules.things import ThingKind
from down100.rules.tuning import Figures, Graded
from down100.rules.zones import Zones
from down100.variants.adventure import guardian
from down100.variants.adventure.builds import DEPTHS, PERKS, TRAITS
from down100.variants.adventure.creatures import SPECIES
from shared.world import TICK_RATE

_TABLES = (
    *((id, row.price, row.boon) for id, row in PERKS.items()),
    *((id, row.boon) for id, row in TRAITS.items()),
    *((id, row.habits) for id, row in SPECIES.items()),
    *(row.boon for row in DEPTHS),
)


class Tuning(Struct, frozen=True):
    revision: int = 2  # goes up with any change of rule that the figures do not show
    shaft: Figures = tuning.ALL_FIGURES
    zones: Zones = Zones()
    tables: tuple[object, ...] = _TABLES  # without their words
    warden: guardian.Tuning = guardian.WARDEN

    speeds: Graded[tuple[float, ...]] = Graded(  # px/s in each zone
        (65.0, 74.0, 82.0, 98.0, 108.0),
        (80.0, 90.0, 100.0, 118.0, 123.0),
        (121.0, 128.0, 129.0, 135.0, 140.0),
    )
    net_ends: Graded[int] = Graded(tuning.GOAL_FLOOR + 1, 10, 0)  # the first floor with no net
    floor_height: int = 4 * tuning.ROW_GAP  # px
    gold_rows: int = 7  # the Vault's own, with its floor

    # Of 100 rows that are off the route and do not hurt, how many hold each thing.
    finds: tuple[tuple[ThingKind, int], ...] = (
        (ThingKind.GEM, 76),
        (ThingKind.HEART, 5),
        (ThingKind.HELMET, 3),
        (ThingKind.PARACHUTE, 3),
    )
    gems_a_find: tuple[int, ...] = (2, 2, 2, 2, 3)  # by zone; the Forge has few rows to hold any
    heart_life: int = 6
    gem_points: int = 50  # times the chain
    longest_chain: int = 5
    chain_ticks: int = 4 * TICK_RATE  # in which the next gem keeps a chain going
    floor_points: int = 20
    life_points: int = 100  # for each life that is left at the chest
    rich_gems: int = 15  # in one zone, for its medal

    creature_shares: tuple[int, ...] = (65, 50, 70, 45, 45)  # by zone: % of the rows that suit one
    bite_damage: int = 3
    bite_inset: int = 6  # px by which a hero must be inside a creature, to be bitten
    stomp_bounce: int = 24  # px
    dive_speed: float = 560.0  # px/s, relative to the platforms
    dive_gems: int = 2  # times a creature's gems
    plank_gems: int = 1  # for breaking planks or spikes with a dive

    wares: int = 3  # in a shop
    buy_ticks: int = 60  # of standing still on a pad
    ready_ticks: int = 24  # likewise, at the door
    pad_reach: int = 26  # px from a pad's centre
    shop_ticks: int = 45 * TICK_RATE  # after which a shop closes anyway
    leaving_ticks: int = 45  # from the door until the shaft rises again
    chest_ticks: int = 2 * TICK_RATE  # from the Warden's fall until the chest can be opened
    vault_ticks: int = 20 * TICK_RATE  # until it opens by itself


TUNING = Tuning()
