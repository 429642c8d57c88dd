"""Learns Tank Battle's Campaign by PPO, and is tested on stages that it has not met."""

from ppo import main

from bumpcade.envs import TEST_STAGES, TRAIN_STAGES

if __name__ == "__main__":
    main("tanks", "bumpcade:Bumpcade/Tanks-v1", 100_000, "kills", [*TRAIN_STAGES], [*TEST_STAGES])
