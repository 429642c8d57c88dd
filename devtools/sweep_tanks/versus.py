"""Versus between four `casual` bots, over all the arenas: does each seat win its share?"""

from collections import Counter
from statistics import median

from devtools.sweep_tanks.games import Sweep
from shared.skill import Skill
from shared.world import MAX_SEATS, TICK_RATE, Options
from tanks.variants.versus import Versus
from tanks.variants.versus.state import TERMS

TOLERANCE = 0.08


def free_for_all(sweep: Sweep) -> bool:
    return _is_fair(sweep, teams=False)


def teams(sweep: Sweep) -> bool:
    return _is_fair(sweep, teams=True)


def _is_fair(sweep: Sweep, *, teams: bool) -> bool:
    games = []
    for seed in sweep.tries(400):
        extras = {"variant": Versus.id, "stage": seed % Versus.stages + 1, "teams": teams}
        games.append(sweep.play(Options(seed, MAX_SEATS, extras=extras), Skill.CASUAL))
    wins = Counter(seat for game in games for seat in game.winners)
    shares, fair = [wins[seat] / len(games) for seat in range(MAX_SEATS)], 0.5 if teams else 0.25
    seconds = [game.ticks / TICK_RATE for game in games]
    print(
        f"Versus, {'teams' if teams else 'free for all'}, {len(games)} matches: the seats won "
        f"{', '.join(f'{share:.1%}' for share in shares)} (target: {fair:.0%}, within 8 points). "
        f"Median {median(seconds):.0f} s, longest {max(seconds):.0f} s; "
        f"{sum(game.ticks >= TERMS.time_limit for game in games)} reached the time limit"
    )
    ended = all(game.end == "done" for game in games)
    return ended and all(abs(share - fair) <= TOLERANCE for share in shares)
