"""Adventure: that each perk and hero is a real choice, and that each depth is harder.

Choices are compared on the same seeds, and on one zone of each, since whole runs are slow.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import mean
from typing import NamedTuple

from devtools.sweep_down100.sweep import Sweep, T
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


class Standing(NamedTuple):
    tried: int
    through: int
    best: int


def trial(
    game: Options,
    perks: Sequence[str] = (),
    wishes: Sequence[str] = WISHES,
    until: int | None = None,
) -> Trial:
    """`casual` plays, with `perks` from the start, until it reaches that zone or the end."""
    world = MODE.create(game)
    bot = LimitedBot(AdventurePlanner(wishes), LIMITS[Skill.CASUAL], game.seed, 0)
    hero, first = world.heroes[0], world.floor
    change_kit(world, hero, perks=tuple(perks))
    while world.status is Status.PLAYING and world.zone != until:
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


def _with_perk(perk: str, game: Options) -> Trial | None:
    """A perk is tried only where the shop above the zone has it."""
    zone = game.extras["zone"]
    if perk not in PERKS:
        return trial(game, until=zone + 1)
    on_sale = perk in AdventureCourse(game).wares_before(zone)
    return trial(game, [perk], until=zone + 1) if on_sale else None


def _with_build(key: str, value: object, game: Options) -> Trial:
    """The last zone includes the Warden."""
    game, following = _with(game, **{key: value}), game.extras["zone"] + 1
    return trial(game, _bought(game), until=following if following < len(ZONES) else None)


def _compare(
    sweep: Sweep,
    play: Callable[[T, Options], Trial | None],
    choices: Sequence[T],
    first_zone: int = 0,
    levels: Sequence[Difficulty] = (Difficulty.NORMAL, Difficulty.HARD),
) -> list[Standing]:
    """Prints how each choice does. The zones take turns, and so do the levels."""
    zones, games, table = range(first_zone, len(ZONES)), [], []
    for game in sweep.games(200, levels[0], "adventure"):
        turn, place = divmod(game.seed, len(zones))
        games.append(_with(replace(game, difficulty=levels[turn % len(levels)]), zone=zones[place]))
    seeds = list(zip(*(sweep.each(partial(play, each), games) for each in choices), strict=True))
    print(f"  {'':10}    tried  through  on hard     best")
    for place, choice in enumerate(choices):
        tried = through = on_hard = best = 0
        for game, runs in zip(games, seeds, strict=True):
            if run := runs[place]:
                tried, through = tried + 1, through + run.through
                on_hard += run.through and game.difficulty is Difficulty.HARD
                best += sum(other.merit >= run.merit for other in runs if other) == 1
        table.append(Standing(tried, through, best))
        print(f"  {choice!s:10}{tried:9}{through:9}{on_hard:9}{best:9}")
    return table


def perks(sweep: Sweep) -> bool:
    print("casual, with each perk on sale (target: each is best somewhere, none in 3 tries of 4)")
    _none, *table = _compare(sweep, _with_perk, ["none", *PERKS], 1, [Difficulty.HARD])
    return all(0 < perk.best < 0.75 * perk.tried for perk in table)


def heroes(sweep: Sweep) -> bool:
    print("casual, as each hero (target: each is best somewhere, and near the first in passes)")
    table = _compare(sweep, partial(_with_build, "hero"), HEROES)
    usual, spread = table[0].through, HERO_SPREAD * table[0].tried
    return all(hero.best and abs(hero.through - usual) <= spread for hero in table)


def depths(sweep: Sweep) -> bool:
    print("casual, at each depth (target: fewer get through than two depths above)")
    table = _compare(sweep, partial(_with_build, "depth"), range(DEEPEST + 1))
    # Neighbours differ by less than chance does at this number of seeds.
    return all(a.through > b.through for a, b in zip(table, table[2:], strict=False))


def builds(sweep: Sweep) -> bool:
    print("casual on easy, from floor 1, buying one kind of perk: wins, and the mean score")
    wins = []
    for name, (hero, wishes) in BUILDS.items():
        games = [_with(game, hero=hero) for game in sweep.games(10, Difficulty.EASY, "adventure")]
        runs = sweep.each(partial(trial, wishes=wishes), games)
        wins.append(sum(run.through for run in runs))
        print(
            f"  {name:10}{wins[-1]:4} of {len(runs)}{mean(r.score for r in runs):8.0f}", flush=True
        )
    return all(wins)
