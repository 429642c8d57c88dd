"""Adventure: that each perk and hero is a real choice, and that each depth is harder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import mean
from typing import NamedTuple

from devtools.sweep_down100.sweep import Sweep
from down100.mode import MODE
from down100.rules.options import DEEPEST, HEROES, ZONES
from down100.variants.adventure.bot import WISHES, AdventurePlanner
from down100.variants.adventure.builds import PERKS
from down100.variants.adventure.state import change_kit, quest_of
from shared.skill import LIMITS, LimitedBot, Skill
from shared.world import Difficulty, Options, Status

BUILDS = {  # a hero, and the only perks that it buys
    "armour": ("knight", ("boots", "cap", "salve", "ward", "rope")),
    "chains": ("wizard", ("ruby", "anvil", "magnet", "hourglass", "dice")),
    "hunter": ("frog", ("quake", "fang", "bounty", "thorns", "drill")),
    "no perks": ("miner", ()),
}


class Trial(NamedTuple):
    """Trials compare in this order: getting deeper is best, and then scoring more."""

    floors: int
    score: int
    gems: int
    life: int
    through: bool
    perks: int


def trial(
    options: Options,
    perks: Sequence[str] = (),
    wishes: Sequence[str] = WISHES,
    one_zone: bool = True,
) -> Trial:
    """`casual` plays, with `perks` from the start."""
    world = MODE.create(options)
    bot = LimitedBot(AdventurePlanner(wishes), LIMITS[Skill.CASUAL], options.seed, 0)
    hero, zone, first = world.heroes[0], world.zone, world.floor
    change_kit(world, hero, perks=tuple(perks))
    while world.status is Status.PLAYING and not (one_zone and world.zone != zone):
        world.step([bot.think(world.observe(0))])
    bought = len(quest_of(world).kits[0].perks)
    return Trial(world.floor - first, world.score, hero.gems, hero.life, hero.alive, bought)


def _zones(sweep: Sweep, seeds: int, first_zone: int = 0, **extras: object) -> list[Options]:
    """One zone on hard for each seed, with the zones in turn."""
    zones = range(first_zone, len(ZONES))
    return [
        replace(game, extras=game.extras | {"zone": zones[game.seed % len(zones)], **extras})
        for game in sweep.games(seeds, Difficulty.HARD, "adventure")
    ]


def _table(rows: Mapping[str, list[Trial]]) -> bool:
    """Passes if every row is the sole best on some seed, and none on half of them."""
    print(f"  {'':12}through  floors  gems  score  sole best  better, worse than the first row")
    usual, by_seed = next(iter(rows.values())), list(zip(*rows.values(), strict=True))
    bests = []
    for name, runs in rows.items():
        pairs = list(zip(runs, by_seed, usual, strict=True))
        bests.append(sum(sum(other >= run for other in all) == 1 for run, all, _usual in pairs))
        better, worse = sum(a > b for a, _all, b in pairs), sum(a < b for a, _all, b in pairs)
        floors, score, gems = (mean(run[column] for run in runs) for column in range(3))
        through = sum(run.through for run in runs)
        print(
            f"  {name:12}{through:7}{floors:8.1f}{gems:6.1f}{score:7.0f}"
            f"{bests[-1]:11}{better:8},{worse:4}",
            flush=True,
        )
    return min(bests[1:]) > 0 and 2 * max(bests) < len(usual)


def perks(sweep: Sweep) -> bool:
    print("casual, with one perk, in a zone that follows a shop")
    games = _zones(sweep, 200, first_zone=1)
    rows = {perk: sweep.each(partial(trial, perks=[perk]), games) for perk in PERKS}
    return _table({"none": sweep.each(trial, games), **rows})


def heroes(sweep: Sweep) -> bool:
    print("casual, as each hero")
    return _table({hero: sweep.each(trial, _zones(sweep, 200, hero=hero)) for hero in HEROES})


def depths(sweep: Sweep) -> bool:
    print("casual on easy, from floor 1, at each depth: wins, and the mean floors")
    floors = []
    for depth in range(DEEPEST + 1):
        games = sweep.games(30, Difficulty.EASY, "adventure")
        games = [replace(game, extras=game.extras | {"depth": depth}) for game in games]
        runs = sweep.each(partial(trial, one_zone=False), games)
        floors.append(mean(run.floors for run in runs))
        print(
            f"  {depth}{sum(r.through for r in runs):6} of {len(runs)}{floors[-1]:7.1f}", flush=True
        )
    return floors[-1] < floors[0]


def builds(sweep: Sweep) -> bool:
    print("casual on easy, from floor 1, buying one kind of perk: wins, perks bought, mean score")
    wins = []
    for name, (hero, wishes) in BUILDS.items():
        games = sweep.games(30, Difficulty.EASY, "adventure")
        games = [replace(game, extras=game.extras | {"hero": hero}) for game in games]
        runs = sweep.each(partial(trial, wishes=wishes, one_zone=False), games)
        wins.append(sum(run.through for run in runs))
        bought, score = mean(run.perks for run in runs), mean(run.score for run in runs)
        print(f"  {name:10}{wins[-1]:4} of {len(runs)}{bought:6.1f}{score:8.0f}", flush=True)
    return all(wins)
