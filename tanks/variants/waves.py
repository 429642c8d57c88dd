"""What each wave of Survival brings. It depends on the seed, and never on how play has gone."""

from dataclasses import dataclass
from typing import NamedTuple

from shared.rules.rng import Rng
from shared.world import Difficulty, Options
from tanks.rules.state import Kind, Upgrade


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


GROWTH = Growth()


class Wave(NamedTuple):
    roster: list[Kind]
    carriers: list[int]
    field_limit: int
    spawn_delay: int
    hunters: int  # percent
    extra_hits: int
    haste: int  # px/s
    boss: Kind | None
    boss_hits: int  # percent over its kind's


def wave(options: Options, number: int) -> Wave:
    growth, partners = GROWTH, options.players - 1
    rng = Rng.seeded(options.seed, stream=0x3A7E0000 + number)
    pace = max(0, number - 1 + growth.head_start[list(Difficulty).index(options.difficulty)])
    bosses, since_boss = divmod(number, growth.boss_every)
    boss = None if since_boss else Kind(growth.bosses[(bosses - 1) % len(growth.bosses)])

    count = min(growth.enemies + number - 1, growth.most_enemies)
    count = count * (100 + growth.enemies_a_partner * partners) // 100 // (3 if boss else 1)
    known = [Kind(kind) for kind, first in growth.arrivals if first < number]
    # A new kind leads its wave, so that it is met alone.
    roster = [Kind(kind) for kind, first in growth.arrivals if first == number]
    roster += [rng.choice(known + roster[:1]) for _enemy in range(count - len(roster))]
    limit = min(growth.field_limit + partners + pace // growth.waves_a_place, growth.most_at_once)
    rounds = max(0, bosses - 1) // len(growth.bosses)
    return Wave(
        roster=roster,
        carriers=list(range(2, count, growth.carrier_every)),
        field_limit=limit // 2 if boss else limit,
        spawn_delay=max(growth.spawn_delay - growth.sooner_a_wave * pace, growth.least_delay),
        hunters=growth.hunters_a_wave * pace,
        extra_hits=pace * pace * pace // growth.toughening,
        haste=max(0, pace - growth.haste_from) * growth.haste_a_wave,
        boss=boss,
        boss_hits=growth.boss_hits * (rounds + partners),
    )


def shuffled_upgrades(options: Options, number: int) -> list[Upgrade]:
    """After that wave, the first three that anyone can use are offered."""
    rng = Rng.seeded(options.seed, stream=0x0FFE0000 + number)
    return sorted(Upgrade, key=lambda _upgrade: rng.next())
