"""One hero: the proof of fairness, the expert's record, and how far a person's limits get."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import mean, median
from time import process_time
from typing import NamedTuple

from devtools.sweep_down100.sweep import Sweep
from devtools.sweep_down100.walker import route_is_unhurt
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.options import DEEPEST, HEROES, ZONES
from shared.skill import Skill
from shared.world import Difficulty, Options, Status

EXPERT_TARGET = 0.95
THINK_TARGET = 1.0  # ms a tick
# The shares of `casual` that must get through the first zone, and the last: least and most.
FIRST_ZONE = {
    Difficulty.EASY: (0.85, 1),
    Difficulty.NORMAL: (0.65, 0.85),  # It has a net for its first half.
    Difficulty.HARD: (0.2, 0.4),
}
LAST_ZONE = {
    Difficulty.EASY: (0.4, 0.6),
    Difficulty.NORMAL: (0.15, 0.35),
    Difficulty.HARD: (0, 0.1),
}
BREATHER = 0.1  # on normal, a zone is too easy if this many more pass it than the one before
WALL = 0.25  # a zone is a wall if this many more fail it than failed the one before


class Descent(NamedTuple):
    through: bool
    floor: int
    killed_by: str | None
    hurts: int
    score: int
    medals: tuple[str, ...]
    think_ms: float


def descend(options: Options, skill: Skill = Skill.EXPERT, one_zone: bool = False) -> Descent:
    world, player = MODE.create(options), MODE.bot_of(skill, options, 0)
    assert player
    zone, hurts, thought, medals = world.zone, 0, 0.0, tuple[str, ...]()
    while world.status is Status.PLAYING and not (one_zone and world.zone != zone):
        seen, started = world.observe(0), process_time()
        command = player.think(seen)
        thought += process_time() - started
        world.step([command])
        if world.events:
            hurts += sum(event.type == "hurt" for event in world.events)
            medals += tuple(str(event.kind) for event in world.events if event.type == "medal")
    hero = world.heroes[0]
    think_ms = 1000 * thought / world.tick
    return Descent(hero.alive, world.floor, hero.killed_by, hurts, world.score, medals, think_ms)


def proof(sweep: Sweep, variant: str, to_floor: int = tuning.GOAL_FLOOR) -> bool:
    print(f"Unhurt routes to floor {to_floor} in {variant}")
    passed = True
    for difficulty in sweep.difficulties:
        games = [_any_build(game) for game in sweep.games(200, difficulty, variant)]
        found = sweep.each(partial(route_is_unhurt, to_floor=to_floor), games)
        failed = [game.seed for game, unhurt in zip(games, found, strict=True) if not unhurt]
        note = f"  first seeds without: {failed[:10]}" if failed else ""
        print(f"  {difficulty:8}{sum(found)} of {len(found)}{note}", flush=True)
        passed &= not failed
    return passed


def _any_build(game: Options) -> Options:
    """Where there are heroes and depths, every 56 seeds go through each pair of them."""
    if "depth" not in MODE.variants()[MODE.variant_id(game)].uses:
        return game
    build = {"hero": HEROES[game.seed % len(HEROES)], "depth": game.seed % (DEEPEST + 1)}
    return replace(game, extras=game.extras | build)


def bot(sweep: Sweep, variant: str) -> bool:
    print(f"{'expert, ' + variant:20}won  unhurt  hurts a run  ms a tick  scores")
    passed = True
    for difficulty in sweep.difficulties:
        runs = sweep.each(descend, sweep.games(100, difficulty, variant))
        won = [run for run in runs if run.through]
        think_ms, scores = mean(run.think_ms for run in runs), [run.score for run in won] or [0]
        print(
            f"  {difficulty:13}{f'{len(won)}/{len(runs)}':>8}{sum(not r.hurts for r in won):8}"
            f"{mean(r.hurts for r in runs):13.2f}{think_ms:11.3f}  {min(scores)} to {max(scores)}",
            flush=True,
        )
        passed &= len(won) >= EXPERT_TARGET * len(runs) and think_ms < THINK_TARGET
    return passed


def casual(sweep: Sweep, variant: str) -> bool:
    if variant == "adventure":
        return casual_in_adventure(sweep)
    print("casual, arcade: the median floor, and how it died")
    for difficulty in sweep.difficulties:
        runs = sweep.each(partial(descend, skill=Skill.CASUAL), sweep.games(40, difficulty))
        print(f"  {difficulty:8}{median(r.floor for r in runs):5.0f}  {_deaths(runs)}", flush=True)
    return True


def casual_in_adventure(sweep: Sweep) -> bool:
    print("casual, from each checkpoint: through, rich, unhurt; median floor of death; causes")
    passed = True
    for difficulty in sweep.difficulties:
        shares = [_casual_in_zone(sweep, difficulty, zone) for zone in range(len(ZONES))]
        for share, (least, most) in (
            (shares[0], FIRST_ZONE[difficulty]),
            (shares[-1], LAST_ZONE[difficulty]),
        ):
            passed &= least <= share <= most
        passed &= all(above - below < WALL for above, below in pairwise(shares))
        if difficulty is Difficulty.NORMAL:
            passed &= all(below - above <= BREATHER for above, below in pairwise(shares))
    return passed


def _casual_in_zone(sweep: Sweep, difficulty: Difficulty, zone: int) -> float:
    games = sweep.games(100, difficulty, "adventure")
    games = [replace(game, extras=game.extras | {"zone": zone}) for game in games]
    runs = sweep.each(partial(descend, skill=Skill.CASUAL, one_zone=True), games)
    medals = Counter(medal for run in runs for medal in run.medals)
    floors = [run.floor for run in runs if not run.through] or [0]
    counts = "".join(f"{medals[medal]:5}" for medal in ("through", "rich", "unhurt"))
    where = f"{difficulty:8}{ZONES[zone]:8}"
    print(f"  {where}{counts} of {len(runs)};{median(floors):4.0f};  {_deaths(runs)}", flush=True)
    return medals["through"] / len(runs)


def _deaths(runs: list[Descent]) -> str:
    causes = Counter(run.killed_by for run in runs if run.killed_by)
    return ", ".join(f"{cause} {count}" for cause, count in causes.most_common())
