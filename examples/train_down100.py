"""Learns Down 100's Arcade by PPO, and is tested on seeds that it has not met."""

from ppo import Lesson, main

SETTINGS = {"n_steps": 64, "gamma": 0.98, "gae_lambda": 0.9, "ent_coef": 0.01}

if __name__ == "__main__":
    main(Lesson("down100", "bumpcade:Bumpcade/Down100-v1", 150_000, "floor", SETTINGS))
