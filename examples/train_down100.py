"""Learns Down 100's Arcade by PPO, and is tested on seeds that it has not met."""

from ppo import main

if __name__ == "__main__":
    main("down100", "bumpcade:Bumpcade/Down100-v1", 150_000, "floor", [1], [1])
