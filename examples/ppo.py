"""Trains Stable-Baselines3's PPO, tests it, and writes a bot file. The `train_` examples share it.

pip install stable-baselines3 tqdm rich
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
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
Bot = policy_bot(lambda seen: model.predict(seen)[0], "{env_id}")
"""


def train(env_id: str, arguments: dict[str, Any], steps: int, seed: int, out: Path) -> PPO:
    torch.set_num_threads(1)  # the network is too small to gain from more
    envs = make_vec_env(lambda: gymnasium.make(env_id, **arguments), n_envs=16, seed=seed)
    model = PPO(
        "MlpPolicy",
        envs,
        learning_rate=lambda left: 2e-3 * left,
        n_steps=64,
        batch_size=256,
        n_epochs=4,
        gamma=0.98,
        gae_lambda=0.9,
        ent_coef=0.01,
        seed=seed,
        device="cpu",
    )
    model.set_logger(configure(str(out), ["csv"]))
    return model.learn(steps, progress_bar=True)


def mean_of(measure: str, env: Any, policy: Callable[[Any], Any], stages: list[int]) -> float:
    """Over held-out seeds, on each of the stages in turn."""
    results = []
    for game, seed in enumerate(TEST_SEEDS[:21]):
        seen, info = env.reset(seed=seed, options={"stage": stages[game % len(stages)]})
        while not info["ending"]:
            seen, *_, info = env.step(policy(seen))
        results.append(info[measure])
    return fmean(results)


def main(
    name: str, env_id: str, steps: int, measure: str, stages: list[int], test_stages: list[int]
) -> None:
    parser = argparse.ArgumentParser(description=f"Trains PPO on {env_id}.")
    parser.add_argument("--steps", type=int, default=steps, help=f"(default: {steps})")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(f"ppo-{name}"), metavar="FOLDER")
    args = parser.parse_args()

    model = train(env_id, {"stage": stages}, args.steps, args.seed, args.out)
    model.save(args.out / "agent.zip")
    (args.out / "agent.py").write_text(BOT_FILE.format(env_id=env_id), "utf-8")

    env = gymnasium.make(env_id)
    env.action_space.seed(0)
    trained = mean_of(measure, env, lambda seen: model.predict(seen)[0], test_stages)
    untrained = mean_of(measure, env, lambda seen: env.action_space.sample(), test_stages)
    print(f"Mean {measure} on held-out games: {trained:.1f}. Random play: {untrained:.1f}.")
    print(f"Watch it with: bumpcade play {name} --seat 1={args.out / 'agent.py'}")
