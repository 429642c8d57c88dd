"""Plays Tank Battle with the bot, over many stages and seeds, and holds it to its targets."""

import gc
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from time import process_time
from typing import NamedTuple

from shared.world import Difficulty, Options, Status
from tanks.mode import MODE
from tanks.rules import invariants
from tanks.stages import CAMPAIGN_LENGTH

TICK_LIMIT = 36_000
STAGES = range(1, CAMPAIGN_LENGTH + 1)
THIRDS = (STAGES[:12], STAGES[12:23], STAGES[23:])


class Game(NamedTuple):
    end: str  # won, base, lives or stalled
    deaths: int

    @property
    def won(self) -> bool:
        return self.end == "won"


@dataclass
class Sweep:
    checked: bool
    ticks: int = 0
    thoughts: int = 0
    thinking: float = 0  # seconds of CPU
    longest_thought: float = 0
    mishaps: Counter[str] = field(default_factory=Counter)

    def play(self, stage: int, seed: int, players: int, difficulty: Difficulty) -> Game:
        gc.collect()  # or clearing away earlier games would be timed as a long thought
        options = Options(seed, players, difficulty, {"stage": stage})
        world = MODE.create(options)
        bots = [MODE.bot(options, seat) for seat in range(players)]
        deaths = 0
        while world.status is Status.PLAYING and world.tick < TICK_LIMIT:
            commands = []
            for seat, bot in enumerate(bots):
                start = process_time()
                commands.append(bot.think(world.observe(seat)))
                self._note_thought(process_time() - start)
            world.step(commands)
            if self.checked:
                invariants.check(world)
            for event in world.events:
                deaths += event.type == "player_explode"
                self.mishaps["partner"] += event.type == "stun"
                self.mishaps["base"] += event.type == "base_explode" and event.seat is not None
        self.ticks += world.tick
        if world.status is Status.LOST:
            return Game("lives" if world.state.base_stands else "base", deaths)
        return Game("won" if world.status is Status.WON else "stalled", deaths)

    def _note_thought(self, seconds: float) -> None:
        self.thoughts += 1
        self.thinking += seconds
        self.longest_thought = max(self.longest_thought, seconds)


def solo(sweep: Sweep, seeds: int | None) -> bool:
    games = seeds or 20
    wins = sum(sweep.play(1, seed, 1, Difficulty.NORMAL).won for seed in range(games))
    print(f"Alone, stage 1, normal: won {wins} of {games} (target: 9 in 10)")
    return wins >= 0.9 * games


def pair(sweep: Sweep, seeds: int | None) -> bool:
    tries = range(seeds or 5)
    first_wins = {
        stage: next((s for s in tries if sweep.play(stage, s, 2, Difficulty.EASY).won), None)
        for stage in STAGES
    }
    unbeaten = [stage for stage, seed in first_wins.items() if seed is None]
    at_once = sum(seed == 0 for seed in first_wins.values())
    print(
        f"Two bots, easy: cleared {len(STAGES) - len(unbeaten)} of {len(STAGES)} stages within "
        f"{len(tries)} seeds, {at_once} on the first (target: all)"
    )
    if unbeaten:
        print("  not cleared:", *unbeaten)
    return not unbeaten


def brains(sweep: Sweep, seeds: int | None) -> bool:
    tries = range(seeds or 5)
    print(
        f"Alone, every stage, {len(tries)} seeds each (targets: fewer wins at each difficulty, "
        "and on hard in each third of the campaign)"
    )
    wins, by_thirds = [], {}
    for difficulty in Difficulty:
        games = {n: [sweep.play(n, seed, 1, difficulty) for seed in tries] for n in STAGES}
        wins.append(_report(f"  {difficulty:6} all  ", [g for n in STAGES for g in games[n]]))
        by_thirds[difficulty] = [
            _report(f"         {part[0]:2}-{part[-1]}", [g for n in part for g in games[n]])
            for part in THIRDS
        ]
        print(
            "         wins by stage:", *(sum(g.won for g in games[n]) for n in STAGES), flush=True
        )
    return _falls(wins) and _falls(by_thirds[Difficulty.HARD])


def _report(heading: str, games: list[Game]) -> float:
    """Returns the share that were won."""
    ends, count = Counter(game.end for game in games), len(games)
    print(
        f"{heading} won {ends['won']} of {count} ({ends['won'] / count:.0%}); base lost "
        f"{ends['base']}, out of lives {ends['lives']}, stalled {ends['stalled']}; "
        f"{sum(game.deaths for game in games) / count:.2f} lives lost a game"
    )
    return ends["won"] / count


def _falls(shares: list[float]) -> bool:
    return all(easier > harder for easier, harder in pairwise(shares))


SWEEPS: dict[str, Callable[[Sweep, int | None], bool]] = {
    "solo": solo,
    "pair": pair,
    "brains": brains,
}


def main() -> int:
    parser = ArgumentParser(prog="scripts/sweep-tanks", description=__doc__)
    parser.add_argument("--only", choices=SWEEPS, help="run one sweep of the three")
    parser.add_argument("--seeds", type=int, help="seeds a stage (default: 20 for solo, else 5)")
    parser.add_argument("--check", action="store_true", help="check invariants on every tick")
    args = parser.parse_args()
    if args.seeds is not None and args.seeds < 1:
        parser.error("--seeds must be at least 1")

    sweep = Sweep(args.check)
    met = [run(sweep, args.seeds) for name, run in SWEEPS.items() if args.only in (None, name)]
    print(
        f"In {sweep.ticks:,} ticks the bot stunned its partner {sweep.mishaps['partner']} times "
        f"and destroyed its own base {sweep.mishaps['base']} times. Looking and thinking took "
        f"{sweep.thinking / sweep.thoughts * 1000:.3f} ms a tick, and at most "
        f"{sweep.longest_thought * 1000:.1f} ms."
    )
    return 0 if all(met) and not sweep.mishaps["base"] else 1


if __name__ == "__main__":
    sys.exit(main())
