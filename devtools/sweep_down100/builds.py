"""Adventure: that each perk and hero is a real choice, and that each depth is harder."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean
from typing import NamedTuple

from devtools.sweep_down100.sweep import Sweep
from down100.mode import MODE
from down100.rules.options import DEEPEST, HEROES, ZONES
from down100.variants.adventure.bot import WISHES, AdventurePlanner
from down100.variants.adventure.builds import PERKS
from down100.variants.adventure.course import AdventureCourse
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
    floors: int
    score: int
    gems: int
    life: int
    through: bool
    perks: int

    @property
    def merit(self) -> tuple[int, int, int]:
        """Getting deeper is best, then scoring more, and then having more life left."""
        return self.floors, self.score, self.life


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


def _zones(sweep: Sweep, first_zone: int = 0) -> list[Options]:
    """One zone on hard for each seed, with the zones in turn."""
    zones = range(first_zone, len(ZONES))
    return [
        replace(game, extras=game.extras | {"zone": zones[game.seed % len(zones)]})
        for game in sweep.games(200, Difficulty.HARD, "adventure")
    ]


def _shelf(game: Options) -> dict[str, Trial]:
    """The zone is played with each perk of the shop before it, and with none."""
    wares = AdventureCourse(game).wares_before(game.extras["zone"])
    return {"none": trial(game)} | {perk: trial(game, [perk]) for perk in wares}


def _line_up(game: Options) -> dict[str, Trial]:
    """The zone is played by each of three heroes, whom the seed draws."""
    drawn = Random(game.seed).sample(HEROES, 3)
    return {hero: trial(replace(game, extras=game.extras | {"hero": hero})) for hero in drawn}


def _table(names: Iterable[str], seeds: Sequence[Mapping[str, Trial]]) -> bool:
    """Passes if every choice is the sole best on some seed, and none on 3 in 4 of its own."""
    print(f"  {'':12}offered  through  sole best  sole worst  gems  score")
    passed = True
    for name in names:
        offers = [(trials[name], trials.values()) for trials in seeds if name in trials]
        runs = [run for run, _rivals in offers] or [Trial(0, 0, 0, 0, False, 0)]
        best = sum(sum(other.merit >= run.merit for other in rivals) == 1 for run, rivals in offers)
        worst = sum(
            sum(other.merit <= run.merit for other in rivals) == 1 for run, rivals in offers
        )
        print(
            f"  {name:12}{len(offers):7}{sum(run.through for run in runs):9}{best:11}{worst:12}"
            f"{mean(run.gems for run in runs):6.1f}{mean(run.score for run in runs):7.0f}"
        )
        passed &= name == "none" or 0 < best < 0.75 * len(offers)
    return passed


def perks(sweep: Sweep) -> bool:
    print("casual on hard, in a zone, with each perk of the shop before it")
    return _table(["none", *PERKS], sweep.each(_shelf, _zones(sweep, first_zone=1)))


def heroes(sweep: Sweep) -> bool:
    print("casual on hard, in a zone, as each of three heroes")
    return _table(HEROES, sweep.each(_line_up, _zones(sweep)))


def depths(sweep: Sweep) -> bool:
    print("casual on easy, from floor 1, at each depth: wins, and the mean floors")
    floors: list[float] = []
    for depth in range(DEEPEST + 1):
        games = sweep.games(10, Difficulty.EASY, "adventure")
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
        games = sweep.games(10, Difficulty.EASY, "adventure")
        games = [replace(game, extras=game.extras | {"hero": hero}) for game in games]
        runs = sweep.each(partial(trial, wishes=wishes, one_zone=False), games)
        wins.append(sum(run.through for run in runs))
        bought, score = mean(run.perks for run in runs), mean(run.score for run in runs)
        print(f"  {name:10}{wins[-1]:4} of {len(runs)}{bought:6.1f}{score:8.0f}", flush=True)
    return all(wins)
