"""Trains a linear policy by CMA-ES, on every core. The two `train_` examples share it.

A policy scores each action as `features(observation) @ weights`, and takes the best.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean
from typing import Any

import cma
import gymnasium
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import trange

Array = NDArray[np.floating[Any]]
UNSEEN_SEEDS = range(1_000_000, 1_000_030)  # training counts up from 0


@dataclass(frozen=True)
class Problem:
    name: str
    env_id: str
    measure: str
    """The entry of `info` to make as large as possible."""
    features: Callable[[Any], Array]
    """A row for each action, or several such sets of rows."""
    generations: int
    games_a_candidate: int
    training_ticks: int
    settings: dict[str, Any] = field(default_factory=dict)

    def make(self, **more: Any) -> gymnasium.Env[Any, Any]:
        return gymnasium.make(self.env_id, **self.settings, **more)


def play(problem: Problem, env: Any, weights: Array | None, seed: int) -> float:
    """One game. With no weights, the player is random."""
    seen, over = env.reset(seed=seed)[0], False
    env.action_space.seed(seed)
    while not over:
        if weights is None:
            action = env.action_space.sample()
        else:
            action = (problem.features(seen) @ weights).argmax() % env.action_space.n
        seen, _reward, terminated, truncated, info = env.step(action)
        over = terminated or truncated
    return float(info[problem.measure])


def fitness(problem: Problem, seeds: Sequence[int], weights: Array) -> float:
    env = problem.make(max_ticks=problem.training_ticks)
    return fmean(play(problem, env, weights, seed) for seed in seeds)


def train(problem: Problem, generations: int) -> tuple[Array, list[float]]:
    size = problem.features(problem.make().reset(seed=0)[0]).shape[1]
    search = cma.CMAEvolutionStrategy(
        np.zeros(size), 1.0, {"seed": 1, "popsize": 16, "verbose": -9}
    )
    curve, games = [], problem.games_a_candidate
    with Pool() as pool, trange(generations, unit="generation") as progress:
        for generation in progress:
            candidates, seeds = search.ask(), range(generation * games, (generation + 1) * games)
            scores = pool.map(partial(fitness, problem, seeds), candidates, chunksize=1)
            search.tell(candidates, [-score for score in scores])
            curve.append(fmean(scores))
            progress.set_postfix({problem.measure: f"{curve[-1]:.1f}"})
    return search.mean, curve


def main(problem: Problem) -> None:
    parser = argparse.ArgumentParser(description=f"Trains an agent on {problem.env_id}.")
    parser.add_argument("--generations", type=int, default=problem.generations)
    parser.add_argument("--out", type=Path, default=Path(), help="a folder for the plot and replay")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    weights, curve = train(problem, args.generations)

    env: Any = problem.make()
    chance = fmean(play(problem, env, None, seed) for seed in UNSEEN_SEEDS)
    scores = {seed: play(problem, env, weights, seed) for seed in UNSEEN_SEEDS}
    learned = fmean(scores.values())
    print(f"Mean {problem.measure} on unseen seeds: {learned:.1f}; random play: {chance:.1f}")

    replay, plot = (args.out / f"{problem.name}.{suffix}" for suffix in ("bumpreplay", "png"))
    play(problem, env, weights, max(scores, key=scores.__getitem__))
    env.unwrapped.save_replay(replay)
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.add_subplot(xlabel="generation", ylabel=problem.measure, title=problem.env_id)
    axes.plot(range(1, len(curve) + 1), curve, label="candidates, in shortened games")
    axes.axhline(learned, color="tab:green", linestyle="--", label="result, on unseen seeds")
    axes.axhline(chance, color="grey", linestyle=":", label="random play")
    axes.legend()
    figure.savefig(plot)
    print(f"Saved {plot}. Watch its best game with: bumpcade replay {replay}")
