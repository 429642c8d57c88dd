"""Several agents, on PettingZoo's parallel API."""

from typing import Any

from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from bumpcade.envs.episode import RENDER_MODES, SEED_LIMIT, Episode, EpisodeControls
from shared.plain import Plain
from shared.world import TICK_RATE


class ParallelGame(EpisodeControls, ParallelEnv):  # type: ignore[misc]
    """The agents are `player_0` to `player_3`, by seat."""

    def __init__(self, mode: str, players: int = 2, **settings: Any) -> None:
        episode = self.episode = Episode(mode, players=players, **settings)
        self._seats = {f"player_{seat}": seat for seat in episode.seats}
        self.possible_agents, self.agents = list(self._seats), list(self._seats)
        self.render_mode = episode.render_mode
        self.metadata = {
            "name": f"bumpcade_{mode}_v0",
            "render_modes": RENDER_MODES,
            "render_fps": TICK_RATE // episode.task.ticks_a_step,
        }
        actions = len(episode.task.actions)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {agent: episode.observation_space() for agent in self._seats}
        self._chance = seeding.np_random()[0]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Plain | None = None) -> tuple[Plain, Plain]:
        if seed is not None:
            self._chance = seeding.np_random(seed)[0]
        self.episode.begin(int(self._chance.integers(SEED_LIMIT)) if seed is None else seed)
        self.agents = list(self._seats)
        if self.render_mode == "human":
            self.render()
        return self._each(self.episode.observe), self._each(self.episode.info)

    def step(self, actions: Plain) -> tuple[Plain, Plain, Plain, Plain, Plain]:
        episode = self.episode
        earned = episode.step({self._seats[a]: int(actions.get(a, 0)) for a in self.agents})
        endings = self._each(episode.ending)
        result = (
            self._each(episode.observe),
            self._each(earned.__getitem__),
            {agent: terminated for agent, (terminated, _truncated) in endings.items()},
            {agent: truncated for agent, (_terminated, truncated) in endings.items()},
            self._each(episode.info),
        )
        self.agents = [agent for agent in self.agents if not any(endings[agent])]
        return result

    def set_state(self, state: bytes) -> Plain:
        """Returns the observations there."""
        super().set_state(state)
        self.agents = [a for a, seat in self._seats.items() if not any(self.episode.ending(seat))]
        return self._each(self.episode.observe)

    def _each(self, of_seat: Any) -> Plain:
        return {agent: of_seat(self._seats[agent]) for agent in self.agents}
