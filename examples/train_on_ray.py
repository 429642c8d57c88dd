"""Trains RLlib's PPO on remote runners: one agent on Down 100, then self-play on Tank Versus.

pip install "ray[rllib]" torch

Every node needs `bumpcade[learn]`. To use a running cluster, set RAY_ADDRESS.
"""

import argparse
from typing import Any

import gymnasium
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.env.wrappers.pettingzoo_env import ParallelPettingZooEnv
from ray.tune import register_env

from bumpcade.envs import parallel_env


def train(config: Any, runners: int, iterations: int) -> None:
    # By default RLlib gives up on a batch after a minute, which a busy machine can need.
    config.env_runners(num_env_runners=runners, sample_timeout_s=600)
    algorithm = config.training(num_epochs=4, train_batch_size_per_learner=2000).build_algo()
    for _iteration in range(iterations):
        played = algorithm.train()["env_runners"]
        steps, mean = played["num_env_steps_sampled_lifetime"], played.get("episode_return_mean")
        print(f"{config.env}: {steps:.0f} steps, mean return {mean}")
    algorithm.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runners", type=int, default=1)
    parser.add_argument("--iterations", type=int, default=20)
    args = parser.parse_args()

    # A runner is a new process, so it makes its own environment from a registered function.
    register_env("down100", lambda kw: gymnasium.make("bumpcade:Bumpcade/Down100-v1", **kw))
    register_env("tanks", lambda kw: ParallelPettingZooEnv(parallel_env("tanks", **kw)))
    alone = PPOConfig().environment("down100")
    rivals = PPOConfig().environment("tanks", env_config={"variant": "versus"})
    rivals.multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
    for config in (alone, rivals):
        train(config, args.runners, args.iterations)
