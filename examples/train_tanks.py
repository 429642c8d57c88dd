"""Learns Tank Battle's Campaign by PPO, and is tested on stages that it has not met."""

from ppo import Lesson, main
from torch.nn import ReLU

from bumpcade.envs import TEST_STAGES, TRAIN_STAGES

# A tank is slow, so it can decide half as often. Aiming pays at once, so it need not look far.
LESSON = Lesson(
    "tanks",
    "bumpcade:Bumpcade/Tanks-v1",
    steps=150_000,
    measure="kills",
    settings={
        "n_steps": 32,
        "gamma": 0.9,
        "gae_lambda": 0.8,
        "ent_coef": 0.005,
        "policy_kwargs": {"activation_fn": ReLU},
    },
    stages=TRAIN_STAGES,
    test_stages=TEST_STAGES,
    frameskip=8,
    learning_rate=3e-3,
)

if __name__ == "__main__":
    main(LESSON)
