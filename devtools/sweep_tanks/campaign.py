"""The first campaign, with the expert."""

from devtools.sweep_tanks.games import Game, Sweep, falls, report_wins
from shared.skill import Skill
from shared.world import Difficulty, Options
from tanks.stages import CAMPAIGN_LENGTH

STAGES = range(1, CAMPAIGN_LENGTH + 1)
THIRDS = (STAGES[:12], STAGES[12:23], STAGES[23:])


def _play(sweep: Sweep, stage: int, seed: int, players: int, difficulty: Difficulty) -> Game:
    return sweep.play(Options(seed, players, difficulty, {"stage": stage}), Skill.EXPERT)


def solo(sweep: Sweep) -> bool:
    tries = sweep.tries(20)
    wins = sum(_play(sweep, 1, seed, 1, Difficulty.NORMAL).won for seed in tries)
    print(f"Alone, stage 1, normal: won {wins} of {len(tries)} (target: 9 in 10)")
    return wins >= 0.9 * len(tries)


def pair(sweep: Sweep) -> bool:
    tries = sweep.tries(5)
    first_wins = {
        stage: next((s for s in tries if _play(sweep, stage, s, 2, Difficulty.EASY).won), None)
        for stage in STAGES
    }
    unbeaten = [stage for stage, seed in first_wins.items() if seed is None]
    at_once = sum(seed == tries[0] for seed in first_wins.values())
    print(
        f"Two bots, easy: cleared {len(STAGES) - len(unbeaten)} of {len(STAGES)} stages within "
        f"{len(tries)} seeds, {at_once} on the first (target: all)"
    )
    if unbeaten:
        print("  not cleared:", *unbeaten)
    return not unbeaten


def brains(sweep: Sweep) -> bool:
    tries = sweep.tries(5)
    print(
        f"Alone, every stage, {len(tries)} seeds each (targets: fewer wins at each difficulty, "
        "and on hard in each third of the campaign)"
    )
    wins, by_thirds = [], {}
    for difficulty in Difficulty:
        games = {n: [_play(sweep, n, seed, 1, difficulty) for seed in tries] for n in STAGES}
        wins.append(report_wins(f"  {difficulty:6} all  ", [g for n in STAGES for g in games[n]]))
        by_thirds[difficulty] = [
            report_wins(f"         {part[0]:2}-{part[-1]}", [g for n in part for g in games[n]])
            for part in THIRDS
        ]
        print("         wins by stage:", *(sum(g.won for g in games[n]) for n in STAGES))
    return falls(wins) and falls(by_thirds[Difficulty.HARD])
