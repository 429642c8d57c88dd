"""What each wave of Survival brings. It depends on the seed, and never on how play has gone."""

from typing import NamedTuple

from shared.rules.rng import Rng
from shared.world import Difficulty, Options
from tanks.kinds import Kind
from tanks.variants.survival.tuning import TUNING


class Wave(NamedTuple):
    roster: list[Kind]
    carriers: list[int]
    field_limit: int
    spawn_delay: int
    leaders: int  # the first so many enemies make straight for the base
    hunters: int  # percent
    extra_hits: int
    haste: int  # px/s
    boss: Kind | None
    boss_hits: int  # percent over its kind's


def wave(options: Options, number: int, local: str = Kind.BASIC) -> Wave:
    """`local` is the field's own kind of enemy, which comes early and twice as often."""
    growth, partners = TUNING.growth, options.players - 1
    rng = Rng.seeded(options.seed, stream=0x3A7E0000 + number)
    level = list(Difficulty).index(options.difficulty)
    pace = number - 1 + growth.head_start[level]  # below 0 in easy's first waves
    bosses, since_boss = divmod(number, growth.boss_every)
    boss = None if since_boss else Kind(growth.bosses[(bosses - 1) % len(growth.bosses)])

    count = min(growth.enemies + number - 1, growth.most_enemies)
    count = count * (100 + growth.enemies_a_partner * partners) // 100 // (3 if boss else 1)
    arrivals = [
        (Kind(k), min(n, growth.local_from) if k == local else n) for k, n in growth.arrivals
    ]
    known = [kind for kind, first in arrivals if first < number]
    known += [kind for kind in known if kind == local != Kind.BASIC]
    # A new kind leads its wave, so that it is met alone.
    roster = [kind for kind, first in arrivals if first == number]
    roster += [rng.choice(known + roster[-1:]) for _enemy in range(count - len(roster))]
    limit = min(growth.field_limit + partners + pace // growth.waves_a_place, growth.most_at_once)
    rounds = max(0, bosses - 1) // len(growth.bosses)
    return Wave(
        roster=roster,
        carriers=list(range(2, count, growth.carrier_every)),
        field_limit=max(1, limit // 2) if boss else limit,
        spawn_delay=max(growth.spawn_delay - growth.sooner_a_wave * pace, growth.least_delay),
        leaders=0 if boss else min(number, growth.leaders[level]),
        hunters=growth.hunters_a_wave * pace,
        extra_hits=max(0, pace * pace * pace) // growth.toughening,
        haste=max(0, pace - growth.haste_from) * growth.haste_a_wave,
        boss=boss,
        boss_hits=growth.boss_hits * (rounds + partners),
    )
