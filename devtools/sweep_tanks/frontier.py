"""Frontier, with `casual` alone. Each game starts with three lives and no stars."""

from devtools.sweep_tanks.games import Sweep, falls, report_wins
from shared.skill import Skill
from shared.world import Difficulty, Options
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
