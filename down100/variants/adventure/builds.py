"""What a build is made of: a hero's trait, the perks bought, and the rules of the depth.

Each row is a `Boon`, and a build is their sum, so any of them combine.
"""

from functools import cache
from typing import NamedTuple

from shared.text.i18n import N_


class Boon(NamedTuple):
    """Amounts that are added to the usual. None changes how a hero walks or falls, so the fair
    route holds for every build.
    """

    life: int = 0
    landing_heal: int = 0
    spike_armour: int = 0
    ceiling_armour: int = 0
    bite_armour: int = 0  # against creatures and the guardian
    element_armour: int = 0  # against heat and icicles
    ropes: int = 0  # falls in each zone that do no harm
    helmets: int = 0  # whether each zone begins with one
    magnet: int = 0  # px from which gems are taken
    chain_ticks: int = 0
    longest_chain: int = 0
    chain_helmet: int = 0  # the length of chain that brings a helmet
    chain_heal: int = 0  # life for each gem that lengthens a chain
    stomp_heal: int = 0
    stomp_gems: int = 0
    quakes: int = 0  # whether a dive's landing knocks out every creature in sight
    drills: int = 0  # whether a dive flattens spikes
    thorns: int = 0  # whether a creature that bites is knocked out instead
    price: int = 0  # %
    creatures: int = 0  # % of the rows that could hold one
    speed: int = 0  # %
    guardian_hits: int = 0  # in each phase


class Perk(NamedTuple):
    name: str
    line: str
    price: int  # gems
    boon: Boon

    def price_for(self, build: Boon) -> int:
        return self.price * (100 + build.price) // 100


class Trait(NamedTuple):
    gift: str
    cost: str
    boon: Boon


class Depth(NamedTuple):
    name: str
    line: str
    boon: Boon


PERKS = {
    "boots": Perk(N_("Iron boots"), N_("Spikes cost 3 less life."), 14, Boon(spike_armour=3)),
    "cap": Perk(N_("Padded cap"), N_("The ceiling costs 3 less life."), 14, Boon(ceiling_armour=3)),
    "rope": Perk(N_("Safety rope"), N_("One fall in each zone does no harm."), 26, Boon(ropes=1)),
    "salve": Perk(N_("Salve"), N_("A safe landing gives 1 more life."), 18, Boon(landing_heal=1)),
    "ward": Perk(N_("Ward"), N_("Heat and icicles do no harm."), 8, Boon(element_armour=9)),
    "magnet": Perk(N_("Magnet"), N_("Gems come to you from far off."), 12, Boon(magnet=56)),
    "hourglass": Perk(N_("Hourglass"), N_("A chain lasts 4 s longer."), 8, Boon(chain_ticks=240)),
    "dice": Perk(N_("Lucky dice"), N_("A chain can grow 4 higher."), 8, Boon(longest_chain=4)),
    "anvil": Perk(N_("Anvil"), N_("A chain of 4 brings a helmet."), 14, Boon(chain_helmet=4)),
    "ruby": Perk(N_("Ruby"), N_("Each gem in a chain gives 1 life."), 12, Boon(chain_heal=1)),
    "fang": Perk(N_("Fang"), N_("A stomp gives 4 life."), 8, Boon(stomp_heal=4)),
    "bounty": Perk(N_("Bounty"), N_("A stomp is worth 2 more gems."), 8, Boon(stomp_gems=2)),
    "quake": Perk(N_("Quake"), N_("End a dive to fell all creatures."), 18, Boon(quakes=1)),
    "drill": Perk(N_("Drill"), N_("A dive flattens spikes."), 12, Boon(drills=1)),
    "thorns": Perk(N_("Thorns"), N_("What bites you is felled instead."), 12, Boon(thorns=1)),
}

TRAITS = {
    "miner": Trait(
        N_("Begins each zone with a helmet."),
        N_("Chains run out 1 s sooner."),
        Boon(helmets=1, chain_ticks=-60),
    ),
    "robot": Trait(
        N_("Gems come from a little way off."),
        N_("The ceiling costs 1 more life."),
        Boon(magnet=40, ceiling_armour=-1),
    ),
    "wizard": Trait(
        N_("Chains last 3 s longer."),
        N_("Spikes cost 1 more life."),
        Boon(chain_ticks=180, spike_armour=-1),
    ),
    "cat": Trait(
        N_("One fall in each zone does no harm."), N_("Has only 9 life."), Boon(ropes=1, life=-3)
    ),
    "frog": Trait(
        N_("A stomp gives 3 life and a gem more."),
        N_("Bites cost 2 more life."),
        Boon(stomp_heal=3, stomp_gems=1, bite_armour=-2),
    ),
    "knight": Trait(
        N_("Spikes and bites cost 2 less life."),
        N_("Perks cost twice as much."),
        Boon(spike_armour=2, bite_armour=2, price=100),
    ),
    "viking": Trait(
        N_("End a dive to fell all creatures."),
        N_("A chain stops at 3."),
        Boon(quakes=1, longest_chain=-2),
    ),
    "king": Trait(N_("Perks are half price."), N_("Has only 10 life."), Boon(price=-50, life=-2)),
}

DEPTHS = (
    Depth(
        N_("Swarm"),
        N_("More creatures, and bites cost 2 more life."),
        Boon(creatures=30, bite_armour=-2),
    ),
    Depth(
        N_("Sharp"),
        N_("Spikes and the ceiling cost 1 more life."),
        Boon(spike_armour=-1, ceiling_armour=-1),
    ),
    Depth(N_("Greed"), N_("Perks cost half as much again."), Boon(price=50)),
    Depth(N_("Haste"), N_("The shaft rises faster."), Boon(speed=6)),
    Depth(N_("Frail"), N_("Landings give no life back."), Boon(landing_heal=-1)),
    Depth(N_("Wrath"), N_("A tougher Warden, and 2 less life."), Boon(guardian_hits=1, life=-2)),
)
"""Depth N has the first N of these rules."""


@cache
def boon_of(depth: int, hero: str = "", perks: tuple[str, ...] = ()) -> Boon:
    rows: list[Depth | Trait | Perk] = [*DEPTHS[:depth], *(PERKS[perk] for perk in perks)]
    rows += [TRAITS[hero]] if hero else []
    return Boon(*map(sum, zip(Boon(), *(row.boon for row in rows), strict=True)))
