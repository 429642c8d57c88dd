"""Plays Tank Battle with the bot, over many stages and seeds, and holds it to its targets."""

import gc
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from time import process_time

from shared.world import Difficulty, Options, Status
from tanks import invariants
from tanks.mode import MODE
from tanks.stages import CAMPAIGN_LENGTH

TICK_LIMIT = 36_000
STAGES = range(1, CAMPAIGN_LENGTH + 1)


@dataclass
class Sweep:
    checked: bool
    ticks: int = 0
    thoughts: int = 0
    thinking: float = 0  # seconds of CPU
    longest_thought: float = 0
    mishaps: Counter[str] = field(default_factory=Counter)

    def play(self, stage: int, seed: int, players: int, difficulty: Difficulty) -> str:
        """How it ended: won, base, lives or stalled."""
        gc.collect()  # or clearing away earlier games would be timed as a long thought
        options = Options(seed, players, difficulty, {"stage": stage})
        world = MODE.create(options)
        bots = [MODE.bot(options, seat) for seat in range(players)]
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
                self.mishaps["partner"] += event.type == "stun"
                self.mishaps["base"] += event.type == "base_explode" and event.seat is not None
        self.ticks += world.tick
        if world.status is Status.LOST:
            return "lives" if world.state.base_stands else "base"
        return "won" if world.status is Status.WON else "stalled"

    def _note_thought(self, seconds: float) -> None:
        self.thoughts += 1
        self.thinking += seconds
        self.longest_thought = max(self.longest_thought, seconds)


def solo(sweep: Sweep, seeds: int | None) -> bool:
    games = seeds or 20
    wins = sum(sweep.play(1, seed, 1, Difficulty.NORMAL) == "won" for seed in range(games))
    print(f"Alone, stage 1, normal: won {wins} of {games} (target: 9 in 10)")
    return wins >= 0.9 * games


def pair(sweep: Sweep, seeds: int | None) -> bool:
    tries = range(seeds or 5)
    first_wins = {
        stage: next((s for s in tries if sweep.play(stage, s, 2, Difficulty.EASY) == "won"), None)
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
    print(f"Alone, every stage, {len(tries)} seeds each (target: fewer wins at each step)")
    wins = []
    for difficulty in Difficulty:
        results = [[sweep.play(stage, seed, 1, difficulty) for seed in tries] for stage in STAGES]
        ends = Counter(end for stage in results for end in stage)
        wins.append(ends["won"])
        print(
            f"  {difficulty:6} won {wins[-1]} of {ends.total()} ({wins[-1] / ends.total():.0%});"
            f" base lost {ends['base']}, out of lives {ends['lives']}, stalled {ends['stalled']}"
        )
        print("         wins by stage:", *(stage.count("won") for stage in results), flush=True)
    return all(easier > harder for easier, harder in pairwise(wins))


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
