"""Adventure: that each perk and hero is a real choice, and that each depth is harder.

Every choice plays the same seeds, one zone of each, since a whole run costs five times as much.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import mean
from typing import NamedTuple

from devtools.sweep_down100.sweep import Sweep
from down100.mode import MODE
from down100.rules.options import DEEPEST, HEROES, ZONES, Extras
from down100.variants.adventure.bot import WISHES, AdventurePlanner
from down100.variants.adventure.builds import PERKS, boon_of
from down100.variants.adventure.course import AdventureCourse
from down100.variants.adventure.state import change_kit
from down100.variants.adventure.tuning import TUNING
from shared.skill import LIMITS, LimitedBot, Skill
from shared.world import Difficulty, Options, Status

BUILDS = {  # a hero, and the only perks that it buys
    "armour": ("knight", ("boots", "cap", "salve", "ward", "rope")),
    "chains": ("wizard", ("ruby", "anvil", "magnet", "hourglass", "dice")),
    "hunter": ("frog", ("quake", "fang", "bounty", "thorns", "drill")),
    "no perks": ("miner", ()),
}
HERO_SPREAD = 0.1  # of the seeds: the most by which a hero's passes may differ from the first's


class Trial(NamedTuple):
    floors: int
    score: int
    life: int
    through: bool

    @property
    def merit(self) -> tuple[int, int, int]:
        """Getting deeper is best, then scoring more, and then having more life left."""
        return self.floors, self.score, self.life


def trial(
    game: Options, perks: Sequence[str] = (), wishes: Sequence[str] = WISHES, one_zone: bool = True
) -> Trial:
    """`casual` plays, with `perks` from the start. The last zone includes the Warden."""
    world = MODE.create(game)
    bot = LimitedBot(AdventurePlanner(wishes), LIMITS[Skill.CASUAL], game.seed, 0)
    hero, zone, first = world.heroes[0], world.zone, world.floor
    change_kit(world, hero, perks=tuple(perks))
    while world.status is Status.PLAYING and not (one_zone and zone < world.zone < len(ZONES)):
        world.step([bot.think(world.observe(0))])
    return Trial(world.floor - first, world.score, hero.life, hero.alive)


def _with(game: Options, **extras: object) -> Options:
    return replace(game, extras=game.extras | extras)


def _bought(game: Options) -> list[str]:
    """What the bot would buy in the shops above, with a Rich medal's gems from each zone."""
    extras, purse, perks = Extras.of(game), 0, []
    for zone in range(1, extras.zone + 1):
        purse += TUNING.rich_gems
        for perk in sorted(AdventureCourse(game).wares_before(zone), key=WISHES.index):
            if (price := PERKS[perk].price_for(boon_of(extras.depth, extras.heroes[0]))) <= purse:
                purse -= price
                perks.append(perk)
    return perks


def _with_perk(perk: str, game: Options) -> Trial:
    return trial(game, [perk] if perk in PERKS else [])


def _as_hero(hero: str, game: Options) -> Trial:
    return trial(game := _with(game, hero=hero), _bought(game))


def _at_depth(depth: str, game: Options) -> Trial:
    return trial(game := _with(game, depth=int(depth)), _bought(game))


def _compare(
    sweep: Sweep, play: Callable[[str, Options], Trial], choices: Sequence[str], first_zone: int = 0
) -> dict[str, list[Trial]]:
    """Prints how each choice does. The zones take turns, and so do normal and hard."""
    zones, levels = range(first_zone, len(ZONES)), (Difficulty.NORMAL, Difficulty.HARD)
    games = []
    for game in sweep.games(200, Difficulty.NORMAL, "adventure"):
        turn, place = divmod(game.seed, len(zones))
        games.append(_with(replace(game, difficulty=levels[turn % 2]), zone=zones[place]))
    runs = {choice: sweep.each(partial(play, choice), games) for choice in choices}
    print(f"  {len(games):4} seeds  through  on hard  sole best  score")
    for choice, own in runs.items():
        hard = [r for r, game in zip(own, games, strict=True) if game.difficulty is levels[1]]
        print(
            f"  {choice:10}{_through(own):9}{_through(hard):9}{_sole_best(runs, choice):11}"
            f"{mean(run.score for run in own):7.0f}",
            flush=True,
        )
    return runs


def _through(runs: Sequence[Trial]) -> int:
    return sum(run.through for run in runs)


def _sole_best(runs: Mapping[str, list[Trial]], choice: str) -> int:
    rivals = (own for name, own in runs.items() if name != choice)
    seeds = zip(runs[choice], *rivals, strict=True)
    return sum(all(run.merit > other.merit for other in others) for run, *others in seeds)


def perks(sweep: Sweep) -> bool:
    print(
        "casual, with each perk (target: each beats none on some seeds, and is best on under half)"
    )
    runs = _compare(sweep, _with_perk, ["none", *PERKS], first_zone=1)
    gains = {
        perk: sum(
            run.merit > bare.merit for run, bare in zip(runs[perk], runs["none"], strict=True)
        )
        for perk in PERKS
    }
    print("  better than none on:", ", ".join(f"{perk} {count}" for perk, count in gains.items()))
    return all(gains[perk] and _sole_best(runs, perk) < len(runs[perk]) / 2 for perk in PERKS)


def heroes(sweep: Sweep) -> bool:
    print("casual, as each hero (target: each is best somewhere, and near the first in passes)")
    runs = _compare(sweep, _as_hero, HEROES)
    usual, spread = _through(runs[HEROES[0]]), HERO_SPREAD * len(runs[HEROES[0]])
    return all(_sole_best(runs, h) and abs(_through(runs[h]) - usual) <= spread for h in HEROES)


def depths(sweep: Sweep) -> bool:
    print("casual, at each depth (target: fewer get through than two depths above)")
    runs = _compare(sweep, _at_depth, [str(depth) for depth in range(DEEPEST + 1)])
    # Neighbours differ by less than chance does at this number of seeds.
    passes = [_through(own) for own in runs.values()]
    return all(above > below for above, below in zip(passes, passes[2:], strict=False))


def builds(sweep: Sweep) -> bool:
    print("casual on easy, from floor 1, buying one kind of perk: wins, and the mean score")
    wins = []
    for name, (hero, wishes) in BUILDS.items():
        games = [_with(game, hero=hero) for game in sweep.games(10, Difficulty.EASY, "adventure")]
        runs = sweep.each(partial(trial, wishes=wishes, one_zone=False), games)
        wins.append(_through(runs))
        print(
            f"  {name:10}{wins[-1]:4} of {len(runs)}{mean(r.score for r in runs):8.0f}", flush=True
        )
    return all(wins)
