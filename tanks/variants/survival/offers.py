"""Which upgrades a player can take, which three are offered after a wave, and the bots' choice."""

from collections.abc import Container, Iterable, Sequence

from shared.rules.rng import Rng
from tanks.rules.sight import Sight
from tanks.rules.state import Offer
from tanks.variants.survival.tables import (
    EVOLUTIONS,
    EVOLVES_INTO,
    SUPPLIES,
    UPGRADES,
    Build,
    Upgrade,
)
from tanks.variants.survival.tuning import TUNING

TASTE = (
    *EVOLUTIONS,
    *(Upgrade.PLATING, Upgrade.TURRET, Upgrade.RAPID, Upgrade.TWIN, Upgrade.WALL, Upgrade.FROST),
    *(Upgrade.PIERCE, Upgrade.SPARE, Upgrade.BLAST, Upgrade.MINES, Upgrade.RICOCHET),
    *(Upgrade.ENGINE, Upgrade.REAR, Upgrade.REPAIRS, Upgrade.STAR, Upgrade.BOUNTY),
)
"""The upgrades that the bots like best come first."""


def can_take(build: Build, upgrade: Upgrade) -> bool:
    row = UPGRADES[upgrade]
    if upgrade in build or not row.levels:
        return not row.levels or build[upgrade] < row.levels
    room = sum(UPGRADES[held].slot for held in build) < TUNING.effects.slots
    ready = all(build.get(part, 0) == UPGRADES[part].levels for part in row.needs)
    return ready and (room or not row.slot)


def deal(
    seed: int, wave: int, builds: Sequence[Build], barred: Container[Upgrade] = ()
) -> list[Upgrade]:
    """Three offers for these players, who take it in turn from wave to wave to come first.

    An evolution that is ready is always offered, and then something for each player that leads
    toward one. Supplies fill the places that are left once the builds are nearly whole.
    """
    rng = Rng.seeded(seed, stream=0x0FFE0000 + wave)
    order = [name for name in sorted(Upgrade, key=lambda _name: rng.next()) if name not in barred]
    builds = [*builds[wave % len(builds) :], *builds[: wave % len(builds)]]
    dealt: list[Upgrade] = []

    def add(names: Iterable[Upgrade], most: int = 1) -> None:
        dealt.extend([name for name in names if name not in dealt][:most])

    def usable(*builds: Build) -> list[Upgrade]:
        return [n for n in order if n not in SUPPLIES and any(can_take(b, n) for b in builds)]

    for build in builds:
        add(name for name in usable(build) if name in EVOLUTIONS)
    for build in builds:
        begun = {EVOLVES_INTO[held] for held in build if held in EVOLVES_INTO}
        add(name for name in usable(build) if EVOLVES_INTO.get(name) in begun)
    add(usable(*builds), 3)
    add((name for name in order if name in SUPPLIES), 3)
    return sorted(dealt[:3], key=order.index)


def wanted(sight: Sight, taste: tuple[Upgrade, ...] = TASTE) -> list[Offer]:
    build = {Upgrade(name): level for name, level in sight.upgrades.items()}
    usable = (name for name in taste if can_take(build, name))
    return [offer for name in usable for offer in sight.offers if offer.upgrade == name]
