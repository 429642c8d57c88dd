"""What each wave of Survival brings. It depends on the seed, and never on how play has gone."""

from typing import NamedTuple

from shared.rules.rng import Rng
from shared.world import Difficulty, Options
from tanks.kinds import Kind
from tanks.variants.survival.tuning import TUNING, Upgrade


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
    growth, partners = TUNING.growth, options.players - 1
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
