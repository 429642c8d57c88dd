"""Several agents, on PettingZoo's parallel API."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from bumpcade.envs.controls import require_count
from bumpcade.envs.episode import RENDER_MODES, Episode, EpisodeControls
from bumpcade.envs.layout import LIMIT, Vector
from shared.errors import BadValueError
from shared.plain import Plain
from shared.world import TICK_RATE


class ParallelGame(EpisodeControls, ParallelEnv):  # type: ignore[misc]
    """The agents are `player_0` to `player_3`, by seat."""

    def __init__(self, mode: str, **settings: Any) -> None:
        episode = self.episode = Episode(mode, False, **settings)
        self._seats = {f"player_{seat}": seat for seat in episode.seats}
        self.possible_agents, self.agents = list(self._seats), list(self._seats)
        self.render_mode = episode.render_mode
        self.metadata = {
            "name": f"bumpcade_{mode}_v1",
            "render_modes": RENDER_MODES,
            "render_fps": TICK_RATE / episode.controls.frameskip,
        }
        self.action_spaces = {agent: spaces.Discrete(len(episode.actions)) for agent in self._seats}
        self.observation_spaces = {agent: episode.controls.space() for agent in self._seats}
        length = episode.world.options.players * episode.task.layout.length
        self.state_space = spaces.Box(-LIMIT, LIMIT, (length,), np.float32)
        self._chance = seeding.np_random()[0]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def state(self) -> Vector:
        """Every seat's state vector in turn, the bots' too, for a central critic."""
        world, encode = self.episode.world, self.episode.task.encode
        return np.concatenate([encode(world.observe(n)) for n in range(world.options.players)])

    def reset(self, seed: int | None = None, options: Plain | None = None) -> tuple[Plain, Plain]:
        if seed is not None:
            require_count("seed", seed, least=0)
            self._chance = seeding.np_random(int(seed))[0]
        # PettingZoo's own test passes this key, and expects it to be ignored.
        options = {key: value for key, value in (options or {}).items() if key != "options"}
        self.episode.reset(seed, options, self._chance)
        self.agents = list(self._seats)
        return self._each(self.episode.observe), self._each(self.episode.info)

    def step(self, actions: Plain) -> tuple[Plain, Plain, Plain, Plain, Plain]:
        episode = self.episode
        if not isinstance(actions, Mapping):
            raise BadValueError(f"`actions` must be a dict by agent, not {actions!r}.")
        for agent in actions.keys() - self._seats.keys():
            raise BadValueError(f"There is no agent {agent!r}; there are {', '.join(self._seats)}.")
        for agent in set(self.agents) - actions.keys():
            raise BadValueError(f"There is no action for {agent}.")
        earned = episode.step({self._seats[agent]: actions[agent] for agent in self.agents})
        endings = self._each(episode.ending)
        result = (
            self._each(episode.observe),
            self._each(earned.__getitem__),
            {agent: terminated for agent, (terminated, _truncated) in endings.items()},
            {agent: truncated for agent, (_terminated, truncated) in endings.items()},
            self._each(episode.info),
        )
        if episode.play.endings:
            self.agents = []
        return result

    def set_state(self, state: bytes) -> Plain:
        """Returns the observations there."""
        super().set_state(state)
        self.agents = [] if self.episode.play.endings else list(self._seats)
        return self._each(self.episode.observe)

    def _each(self, of_seat: Any) -> Plain:
        return {agent: of_seat(self._seats[agent]) for agent in self.agents}
