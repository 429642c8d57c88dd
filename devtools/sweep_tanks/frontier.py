"""Frontier, with `casual` alone. Each game starts with three lives and no stars."""

from statistics import median

from devtools.sweep_tanks.games import Sweep, falls, report_wins
from shared.skill import Skill
from shared.world import TICK_RATE, Difficulty, Options
from tanks.mode import MODE
from tanks.rules.tuning import VICTORY_LAP_TICKS
from tanks.rules.world import TankWorld
from tanks.variants.frontier import Frontier
from tanks.variants.frontier.chapters import CHAPTER_LENGTH

STAGES = range(1, Frontier.stages + 1)
CHAPTERS = [range(first, first + CHAPTER_LENGTH) for first in STAGES[::CHAPTER_LENGTH]]
TARGETS = {Difficulty.EASY: 0.90, Difficulty.NORMAL: 0.65, Difficulty.HARD: 0.35}
TOLERANCE = 0.07  # a little over two standard errors, with 300 games
LEAST_ON_NORMAL = 0.1  # of any one stage's games


def slope(sweep: Sweep) -> bool:
    print(
        f"Frontier, casual alone, {len(sweep.tries(20))} seeds a stage (targets: about 90%, 65% "
        "and 35%; fewer in each chapter; on normal, every stage once in ten; no stall)"
    )
    return all([_meets_target(sweep, difficulty) for difficulty in Difficulty])  # noqa: C419


def _meets_target(sweep: Sweep, difficulty: Difficulty) -> bool:
    tries, games = sweep.tries(20), {}
    for stage in STAGES:
        extras = {"variant": Frontier.id, "stage": stage}
        games[stage] = [sweep.play(Options(s, 1, difficulty, extras), Skill.CASUAL) for s in tries]
    every_game = [game for stage in STAGES for game in games[stage]]
    share = report_wins(f"  {difficulty:6} all  ", every_game)
    by_chapter = [
        report_wins(f"         {part[0]:2}-{part[-1]:<2}", [g for n in part for g in games[n]])
        for part in CHAPTERS
    ]
    wins = [sum(game.won for game in games[stage]) for stage in STAGES]
    print("         wins by stage:", *wins)
    return (
        abs(share - TARGETS[difficulty]) <= TOLERANCE
        and falls(by_chapter)
        and (difficulty is not Difficulty.NORMAL or min(wins) >= LEAST_ON_NORMAL * len(tries))
        and all(game.end != "stalled" for game in every_game)
    )


def first_chapter(sweep: Sweep) -> bool:
    """The expert plays on from stage 1, with what it earns."""
    stars, seconds = [], []
    for seed in sweep.tries(3):
        options: Options | None = Options(seed, extras={"variant": Frontier.id})
        while options and options.extras.get("stage", 1) <= CHAPTER_LENGTH:
            seen: list[TankWorld] = []
            game = sweep.play(options, Skill.EXPERT, watch=seen.append)
            world = seen[-1]
            if world.stage_number == 2:
                stars.append(world.state.players[0].stars)
            if world.stage.boss and game.won:
                seconds.append((game.ticks - VICTORY_LAP_TICKS) / TICK_RATE)
            options = MODE.next_options(world)
    print(
        f"Frontier, expert, normal: at most {max(stars)} stars after stage 2; the first boss fell "
        f"in {len(seconds)} runs, in a median of {median(seconds):.0f} s ({min(seconds):.0f} to "
        f"{max(seconds):.0f}) (targets: under 3 stars; 30 s or more)"
    )
    return max(stars) < 3 and median(seconds) >= 30
