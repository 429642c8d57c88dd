"""A game being played by agents and our bots: what both kinds of environment stand on."""

import pickle
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces

from bumpcade.envs.shaft_task import ShaftTask
from bumpcade.envs.tank_task import TankTask
from bumpcade.envs.task import Pixels, Task
from shared.commands import IDLE, Command
from shared.errors import BadValueError
from shared.plain import Plain
from shared.players.seats import Seat
from shared.replay import write_replay
from shared.run import Run
from shared.skill import Skill
from shared.world import TICK_RATE, Bot, Options, Status, World

if TYPE_CHECKING:
    from bumpcade.envs.window import EpisodeWindow

TASKS: dict[str, type[Task]] = {"down100": ShaftTask, "tanks": TankTask}
RENDER_MODES = ["rgb_array", "human"]
SEED_LIMIT = 2**31
_AGENT = Seat("Agent")
_PLAYING = Status.PLAYING


class Episode:
    def __init__(
        self,
        mode: str,
        *,
        agents: int | None = None,
        variant: str | None = None,
        difficulty: str = "normal",
        stage: Any = None,
        players: int | None = None,
        bots: Mapping[int, str] | None = None,
        teacher: str | None = None,
        obs_type: str = "state",
        max_ticks: int = 10 * 60 * TICK_RATE,
        render_mode: str | None = None,
        **switches: Any,
    ) -> None:
        """If `agents` is given, casual bots take every seat after that many."""
        _require("mode", mode, TASKS)
        _require("obs_type", obs_type, ("state", "pixels"))
        _require("render_mode", render_mode, (None, *RENDER_MODES))
        for skill in (teacher, *(bots or {}).values()):
            _require("a bot's skill", skill, (None, *Skill))
        self._mode = game = TASKS[mode].mode
        extras = game.with_variant(switches, variant) if variant else switches
        extras |= {} if stage is None else TASKS[mode].stage_extras(stage)
        way = game.variant(Options(extras=extras))
        assert way
        fewest = max([way.players[0], *(seat + 1 for seat in bots or ())])
        self._options = Options(0, players or fewest, difficulty, extras)  # type: ignore[arg-type]
        seats = range(self._options.players)
        self._skills = dict.fromkeys(seats[agents:] if agents else (), Skill.CASUAL)
        self._skills |= {seat: Skill(skill) for seat, skill in (bots or {}).items()}
        self.seats = [seat for seat in seats if seat not in self._skills]
        """The agents'."""
        if not self.seats or not set(self._skills) <= set(seats):
            raise BadValueError(f"`bots` must name some of seats 0 to {seats[-1]}, and leave one.")
        self.task = TASKS[mode](way.competitive)
        self._teacher = Skill(teacher) if teacher else None
        self._pixels, self._max_ticks, self.render_mode = (
            obs_type == "pixels",
            max_ticks,
            render_mode,
        )
        self._window: EpisodeWindow | None = None
        self.begin(0)  # so that unusable arguments are refused at once

    def observation_space(self) -> spaces.Space[Any]:
        width, height = self.task.picture_size
        picture = spaces.Box(0, 255, (height, width, 3), np.uint8)
        return picture if self._pixels else self.task.space()

    def begin(self, seed: int) -> None:
        options = replace(self._options, seed=seed)
        self.world: World = self._mode.create(options)
        self._turns: list[list[Command]] = []
        self._bots = {seat: self._bot(skill, seat) for seat, skill in self._skills.items()}
        self._teachers = {s: self._bot(self._teacher, s) for s in self.seats if self._teacher}
        self._advice = dict.fromkeys(self._teachers, IDLE)
        self._ask_teachers()

    def step(self, actions: Mapping[int, Any]) -> dict[int, float]:
        """Actions and rewards are by seat. A seat with no action presses nothing."""
        world, task = self.world, self.task
        held, rewards = [IDLE] * world.options.players, dict.fromkeys(actions, 0.0)
        for seat, action in actions.items():
            if not 0 <= action < len(task.actions):
                raise BadValueError(
                    f"An action is from 0 to {len(task.actions) - 1}, not {action}."
                )
            held[seat] = task.actions[action]
        for _tick in range(task.ticks_a_step):
            if world.status is not _PLAYING:
                break
            turn = held.copy() if self._bots else held
            for seat, bot in self._bots.items():
                turn[seat] = bot.think(world.observe(seat))
            world.step(turn)
            self._turns.append(turn)
            for event in world.events:
                for seat in rewards:
                    rewards[seat] += task.reward(event, seat, world)
            if self._teachers:
                self._ask_teachers()
            if self.render_mode == "human":
                self._show()
        return rewards

    def observe(self, seat: int) -> Any:
        seen = self.world.observe(seat)
        return self.task.paint(seen) if self._pixels else self.task.encode(seen)

    def info(self, seat: int) -> Plain:
        info = self.task.facts(self.world, seat)
        if self._teachers:
            info["teacher_action"] = self.task.action_of(self._advice[seat])
        return info

    def ending(self, seat: int) -> tuple[bool, bool]:
        """Terminated, and truncated. A player who is waiting to come back is neither."""
        world = self.world
        out = world.status is not _PLAYING or (
            world.options.players > 1 and world.seat_results()[seat].status is not _PLAYING
        )
        return out, not out and len(self._turns) >= self._max_ticks

    def render(self) -> Pixels | None:
        if self.render_mode == "rgb_array":
            return self.task.paint(self.world.observe(self.seats[0]))
        if self.render_mode == "human":
            self._show()
        return None

    def close(self) -> None:
        if self._window:
            self._window.close()
            self._window = None

    def get_state(self) -> bytes:
        return pickle.dumps((self.world, self._turns, self._bots, self._teachers, self._advice))

    def set_state(self, state: bytes) -> None:
        self.world, self._turns, self._bots, self._teachers, self._advice = pickle.loads(state)

    def save_replay(self, path: Path | str) -> None:
        """Stepping records only the commands; the replay is made by playing them again."""
        run = Run(self._mode, self.world.options, self._sitters())
        for turn in self._turns:
            run.play(turn)
        write_replay(Path(path), run.replay())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_window": None}

    def _sitters(self) -> list[Seat]:
        seats = range(self._options.players)
        return [Seat(bot=self._skills[n]) if n in self._skills else _AGENT for n in seats]

    def _bot(self, skill: Skill, seat: int) -> Bot:
        bot = self._mode.bot_of(skill, self.world.options, seat)
        assert bot
        return bot

    def _ask_teachers(self) -> None:
        """On every tick, since our bots keep time by counting their observations."""
        for seat, teacher in self._teachers.items():
            self._advice[seat] = teacher.think(self.world.observe(seat))

    def _show(self) -> None:
        from bumpcade.envs.window import EpisodeWindow

        self._window = self._window or EpisodeWindow(self._mode, self.world, self._sitters())
        self._window.show(self.world)


def _require(name: str, value: object, allowed: Any) -> None:
    if value not in tuple(allowed):
        known = ", ".join(str(each) for each in allowed if each)
        raise BadValueError(f"{name} must be one of {known}, not {value!r}.")


class EpisodeControls:
    """What both kinds of environment offer beyond their API."""

    episode: Episode

    def get_state(self) -> bytes:
        """The game and its bots, for `set_state`. It is a pickle: trust only your own."""
        return self.episode.get_state()

    def set_state(self, state: bytes) -> Any:
        self.episode.set_state(state)

    def save_replay(self, path: Path | str) -> None:
        """The episode so far, for `bumpcade replay`."""
        self.episode.save_replay(path)

    def render(self) -> Any:
        return self.episode.render()

    def close(self) -> None:
        self.episode.close()
