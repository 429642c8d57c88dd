"""Trains Stable-Baselines3's PPO, tests it, and writes a bot file. The `train_` examples share it.

pip install stable-baselines3 tqdm rich
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from operator import mul
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import gymnasium
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.logger import configure

from bumpcade.envs import TEST_SEEDS

BOT_FILE = """\
from pathlib import Path

from stable_baselines3 import PPO

from bumpcade.envs import policy_bot

model = PPO.load(Path(__file__).with_suffix(".zip"), device="cpu")
Bot = policy_bot(lambda seen: model.predict(seen)[0], "{env_id}", frameskip={frameskip})
"""


@dataclass
class Lesson:
    game: str
    env_id: str
    steps: int
    measure: str
    """The key of `info` that the test averages."""
    settings: dict[str, Any]
    """PPO's own arguments."""
    stages: Sequence[int] = (1,)
    test_stages: Sequence[int] = (1,)
    frameskip: int = 4
    learning_rate: float = 2e-3

    def env(self) -> Any:
        return gymnasium.make(self.env_id, stage=self.stages, frameskip=self.frameskip)


def train(lesson: Lesson, steps: int, seed: int, out: Path) -> PPO:
    torch.set_num_threads(1)  # the network is too small to gain from more
    model = PPO(
        "MlpPolicy",
        make_vec_env(lesson.env, n_envs=16, seed=seed),
        learning_rate=partial(mul, lesson.learning_rate),  # by the share of steps that is left
        batch_size=256,
        n_epochs=4,
        seed=seed,
        device="cpu",
        **lesson.settings,
    )
    model.set_logger(configure(str(out), ["csv"]))
    return model.learn(steps, progress_bar=True)


def test(lesson: Lesson, policy: Callable[[Any], Any]) -> str:
    """The mean and its standard error, over held-out seeds and each test stage in turn."""
    env, results = lesson.env(), []
    for seed, stage in zip(TEST_SEEDS[:21], cycle(lesson.test_stages)):
        seen, info = env.reset(seed=seed, options={"stage": stage})
        while not info["ending"]:
            seen, *_, info = env.step(policy(seen))
        results.append(info[lesson.measure])
    return f"{fmean(results):.1f} +/- {stdev(results) / len(results) ** 0.5:.1f}"


def main(lesson: Lesson) -> None:
    parser = argparse.ArgumentParser(description=f"Trains PPO on {lesson.env_id}.")
    parser.add_argument("--steps", type=int, default=lesson.steps, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(f"ppo-{lesson.game}"), metavar="FOLDER")
    args = parser.parse_args()

    model = train(lesson, args.steps, args.seed, args.out)
    model.save(args.out / "agent.zip")
    (args.out / "agent.py").write_text(BOT_FILE.format_map(vars(lesson)), "utf-8")

    model.action_space.seed(0)
    trained = test(lesson, lambda seen: model.predict(seen)[0])
    untrained = test(lesson, lambda seen: model.action_space.sample())
    print(f"Mean {lesson.measure} on held-out games: {trained}. Random play: {untrained}.")
    print(f"Watch it with: bumpcade play {lesson.game} --seat 1={args.out / 'agent.py'}")
