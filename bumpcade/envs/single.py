"""One agent, on Gymnasium's API."""

from typing import Any

import gymnasium
from gymnasium import spaces

from bumpcade.envs.episode import RENDER_MODES, SEED_LIMIT, Episode, EpisodeControls
from shared.errors import BadValueError
from shared.plain import Plain
from shared.world import TICK_RATE


class Game(EpisodeControls, gymnasium.Env[Any, Any]):
    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, mode: str, **settings: Any) -> None:
        """The agent has the first seat, unless `bots` names every other."""
        leaves_the_first = 0 not in (settings.get("bots") or ())
        self.episode = Episode(mode, agents=1 if leaves_the_first else None, **settings)
        if len(self.episode.seats) > 1:
            raise BadValueError("`bots` must leave one seat. For more agents, use parallel_env.")
        self._seat = self.episode.seats[0]
        self.render_mode = self.episode.render_mode
        self.metadata = self.metadata | {"render_fps": TICK_RATE // self.episode.task.ticks_a_step}
        self.action_space = spaces.Discrete(len(self.episode.task.actions))
        self.observation_space = self.episode.observation_space()

    def reset(self, *, seed: int | None = None, options: Plain | None = None) -> tuple[Any, Plain]:
        """A given seed is the game's own, as in `bumpcade play --seed`."""
        super().reset(seed=seed)
        self.episode.begin(int(self.np_random.integers(SEED_LIMIT)) if seed is None else seed)
        if self.render_mode == "human":
            self.render()
        return self.episode.observe(self._seat), self.episode.info(self._seat)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Plain]:
        episode, seat = self.episode, self._seat
        reward = episode.step({seat: int(action)})[seat]
        terminated, truncated = episode.ending(seat)
        return episode.observe(seat), reward, terminated, truncated, episode.info(seat)

    def set_state(self, state: bytes) -> Any:
        """Returns the observation there."""
        super().set_state(state)
        return self.episode.observe(self._seat)
