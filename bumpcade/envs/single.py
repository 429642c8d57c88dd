"""One agent, on Gymnasium's API."""

from typing import Any

import gymnasium
from gymnasium import spaces

from bumpcade.envs.episode import RENDER_MODES, Episode, EpisodeControls
from shared.plain import Plain
from shared.world import TICK_RATE


class Game(EpisodeControls, gymnasium.Env[Any, Any]):
    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, mode: str, **settings: Any) -> None:
        """The agent has the first seat that `bots` does not name."""
        episode = self.episode = Episode(mode, True, **settings)
        self._seat, self.render_mode = episode.seats[0], episode.render_mode
        self.metadata = self.metadata | {"render_fps": TICK_RATE / episode.controls.frameskip}
        self.action_space = spaces.Discrete(len(episode.actions))
        self.observation_space = episode.controls.space()

    def reset(self, *, seed: int | None = None, options: Plain | None = None) -> tuple[Any, Plain]:
        super().reset(seed=seed)
        self.episode.reset(seed, options, self.np_random)
        return self.episode.observe(self._seat), self.episode.info(self._seat)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Plain]:
        episode, seat = self.episode, self._seat
        reward = episode.step({seat: action})[seat]
        terminated, truncated = episode.ending(seat)
        return episode.observe(seat), reward, terminated, truncated, episode.info(seat)

    def set_state(self, state: bytes) -> Any:
        """Returns the observation there."""
        super().set_state(state)
        return self.episode.observe(self._seat)
