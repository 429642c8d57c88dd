"""A game being played by agents and bots: what both kinds of environment stand on."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import partial
from inspect import getfullargspec
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from bumpcade.envs import splits
from bumpcade.envs.controls import (
    Controls,
    StickyKeys,
    command_of,
    meaning_of,
    require_count,
    require_one_of,
)
from bumpcade.envs.sketch import Pixels
from bumpcade.envs.tasks import TASKS
from shared.commands import IDLE, Command
from shared.errors import BadValueError
from shared.party.seats import Seat
from shared.plain import Plain
from shared.replay import write_replay
from shared.run import Run
from shared.skill import Skill
from shared.world import MAX_SEATS, TICK_RATE, Bot, Options, Status, World

if TYPE_CHECKING:
    from bumpcade.envs.window import EpisodeWindow

RENDER_MODES = ["rgb_array", "human"]
_OUT_OF_TIME = "max_ticks"
_AGENT = Seat("Agent")
_PLAYING = Status.PLAYING


@dataclass
class Play:
    """All that changes as an episode goes on."""

    world: World
    stage: Any
    bots: dict[int, Bot]
    teachers: dict[int, Bot]
    sticky: dict[int, StickyKeys]
    advice: dict[int, Command] = field(default_factory=dict)
    turns: list[list[Command]] = field(default_factory=list)
    endings: dict[int, str] = field(default_factory=dict)
    """Why it is over, for each agent. They all end together, which SuperSuit needs."""


class Episode:
    def __init__(
        self,
        mode: str,
        alone: bool,
        /,
        *,
        variant: str | None = None,
        difficulty: Any = "normal",
        stage: Any = 1,
        players: int | None = None,
        bots: Mapping[Any, Any] | None = None,
        teacher: str | None = None,
        obs_type: str = "state",
        frameskip: int = 4,
        repeat_action_probability: float = 0.0,
        reward: str = "shaped",
        terminal_on_life_loss: bool = False,
        max_ticks: int | None = 10 * 60 * TICK_RATE,
        render_mode: str | None = None,
        **extras: Any,
    ) -> None:
        """With `alone`, there is one agent, and casual bots take the seats that are left."""
        self.controls = Controls(mode, obs_type, frameskip, repeat_action_probability)
        for key in extras:
            for meant in get_close_matches(key, getfullargspec(Episode).kwonlyargs, 1, 0.85):
                raise BadValueError(f"There is no argument `{key}`. Did you mean `{meant}`?")
        require_one_of("render_mode", render_mode, (None, *RENDER_MODES))
        require_one_of("teacher", teacher, (None, *Skill))
        require_one_of("reward", reward, ("shaped", "score"))
        require_one_of("terminal_on_life_loss", terminal_on_life_loss, (False, True))
        if max_ticks is not None:
            require_count("max_ticks", max_ticks)
        self.task = task = TASKS[mode]
        self.render_mode, self._max_ticks = render_mode, max_ticks
        self._teacher, self._pays_score = teacher, reward == "score"
        self._ends_with_a_life = terminal_on_life_loss

        extras = extras if variant is None else task.mode.with_variant(extras, variant)
        way = task.mode.variant(Options(extras=extras))
        assert way
        self._is_a_match, self.actions = way.competitive, task.actions_in(way)
        self._bots = _bots_by_seat(bots)
        if players is None:
            players = max(way.players[0], 1 if alone else 2, *(seat + 1 for seat in self._bots))
        self._options = Options(0, players, difficulty, task.usual_extras(way) | extras)
        free = [seat for seat in range(players) if seat not in self._bots]
        if not free or max(self._bots, default=0) >= players:
            raise BadValueError(
                f"`bots` must name some of seats 0 to {players - 1}, and leave one."
            )
        self.seats = free[:1] if alone else free
        """The agents'."""
        self._bots |= {seat: Skill.CASUAL for seat in free if seat not in self.seats}

        is_list = isinstance(stage, Sequence | np.ndarray) and not isinstance(stage, str)
        stages = stage if is_list else [1 if stage is None else stage]
        self._stages = [self._stage(each) for each in stages]
        if not self._stages:
            raise BadValueError("`stage` must not be an empty list.")
        self._window: EpisodeWindow | None = None
        for each in reversed(self._stages):
            self._begin(task.mode.create, 0, *each)  # so that bad arguments are refused at once

    @property
    def world(self) -> World:
        return self.play.world

    def reset(self, seed: int | None, options: Plain | None, chance: np.random.Generator) -> None:
        """A given seed is the game's own, as in `bumpcade play --seed`."""
        for key in options or ():
            require_one_of("options", key, ("stage",))
        if seed is None:
            seed = int(chance.integers(len(splits.TRAIN_SEEDS)))
        picked = self._stage(options["stage"]) if options else None
        stage = picked or self._stages[chance.integers(len(self._stages))]
        self._begin(partial(self.task.again, self.world), seed, *stage)
        if self.render_mode == "human":
            self._show()

    def step(self, actions: Mapping[int, Any]) -> dict[int, float]:
        """Actions and rewards are by seat."""
        play, task, world = self.play, self.task, self.play.world
        held, rewards, places = [IDLE] * self._options.players, {}, {}
        for seat, action in actions.items():
            held[seat] = command_of(action, self.actions)
            rewards[seat], places[seat] = 0.0, task.place(world, seat)
        if play.endings:
            return rewards
        before = world.seat_results() if self._pays_score else ()
        lives = {s: task.lives(world, s) for s in self.seats} if self._ends_with_a_life else {}
        ticks = self.controls.frameskip
        if self._max_ticks and len(play.turns) + ticks > self._max_ticks:
            ticks = self._max_ticks - len(play.turns)
        for _tick in range(ticks):
            turn = self._turn(held) if play.bots or play.sticky else held
            world.step(turn)
            play.turns.append(turn)
            for event in world.events:
                for seat in rewards:
                    rewards[seat] += task.reward(event, seat, world)
            if play.teachers:
                self._ask_teachers()
            if self.render_mode == "human":
                self._show()
            if world.status is not _PLAYING:
                break
        play.endings = self._endings(lives)
        if before:
            after = world.seat_results()
            return {seat: float(after[seat].score - before[seat].score) for seat in rewards}
        for seat, place in places.items():
            rewards[seat] += task.headway(place, world, seat)
        return rewards

    def observe(self, seat: int) -> Any:
        return self.controls.observe(self.play.world.observe(seat))

    def info(self, seat: int) -> Plain:
        play, world = self.play, self.play.world
        info = {
            "score": world.seat_results()[seat].score,
            "lives": self.task.lives(world, seat),
            "ending": play.endings.get(seat, ""),
            "stage": play.stage,
            **self.task.facts(world, seat),
        }
        if play.teachers:
            heading, fire = play.advice[seat].heading, play.advice[seat].fire
            advice = Command(heading, fire and self.actions[-1].fire)
            info["teacher_action"] = self.actions.index(advice)
        return info

    def ending(self, seat: int) -> tuple[bool, bool]:
        """Terminated, and truncated."""
        ending = self.play.endings.get(seat)
        return ending not in (None, _OUT_OF_TIME), ending == _OUT_OF_TIME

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

    def save_replay(self, path: Path | str) -> None:
        """Stepping records only the commands; the replay is made by playing them again."""
        run = Run(self.task.mode, self.world.options, self._sitters())
        for turn in self.play.turns:
            run.play(turn)
        write_replay(Path(path), run.replay())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_window": None, "task": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, task=TASKS[state["controls"].mode])

    def _stage(self, stage: Any) -> tuple[int, Plain]:
        """Its number, which is 0 for a file, and its extras."""
        stage = int(stage) if isinstance(stage, np.integer) else stage
        return stage if isinstance(stage, int) else 0, self.task.stage_extras(stage)

    def _begin(
        self, create: Callable[[Options], World], seed: int, stage: int, extras: Plain
    ) -> None:
        options = replace(self._options, seed=seed, extras=self._options.extras | extras)
        world, stickiness = create(options), self.controls.stickiness
        self.play = Play(
            world,
            stage,
            bots={seat: self._bot(who, world, seat) for seat, who in sorted(self._bots.items())},
            teachers={s: self._bot(self._teacher, world, s) for s in self.seats if self._teacher},
            sticky={s: StickyKeys(stickiness, seed, s) for s in self.seats if stickiness},
        )
        self._ask_teachers()

    def _turn(self, held: list[Command]) -> list[Command]:
        turn = held.copy()
        for seat, keys in self.play.sticky.items():
            turn[seat] = keys.press(held[seat])
        for seat, bot in self.play.bots.items():
            turn[seat] = bot.think(self.world.observe(seat))
            if not isinstance(turn[seat], Command):
                raise BadValueError(f"`bots[{seat}]` must return a Command, not {turn[seat]!r}.")
        return turn

    def _endings(self, lives_before: dict[int, int]) -> dict[int, str]:
        world, seats = self.world, self.seats
        is_over = world.status is not _PLAYING
        if is_over or self._options.players > 1:
            results = world.seat_results()
            if is_over or all(results[seat].status is not _PLAYING for seat in seats):
                return {seat: self._verdict(results[seat].status, seat) for seat in seats}
        for seat, lives in lives_before.items():
            if self.task.lives(world, seat) < lives:
                return dict.fromkeys(seats, "life_loss")
        if len(self.play.turns) == self._max_ticks:
            return dict.fromkeys(seats, _OUT_OF_TIME)
        return {}

    def _verdict(self, status: Status, seat: int) -> str:
        if status is Status.WON:
            return "won"
        return "lost" if self._is_a_match else self.task.cause_of_loss(self.world, seat)

    def _sitters(self) -> list[Seat]:
        """A replay holds a bot's name or skill, and never its code."""
        sitters = [_AGENT] * self._options.players
        for seat, who in self._bots.items():
            bot = self.play.bots[seat]
            name = str(getattr(bot, "name", type(bot).__name__))
            sitters[seat] = Seat(bot=Skill(who)) if isinstance(who, str) else Seat(name, bot)
        return sitters

    def _bot(self, who: Any, world: World, seat: int) -> Any:
        if isinstance(who, str):
            return self.task.mode.bot_of(Skill(who), world.options, seat)
        return who(world.options, seat) if isinstance(who, type) else who

    def _ask_teachers(self) -> None:
        """On every tick, since our bots keep time by counting their observations."""
        for seat, teacher in self.play.teachers.items():
            self.play.advice[seat] = teacher.think(self.world.observe(seat))

    def _show(self) -> None:
        from bumpcade.envs.window import EpisodeWindow

        self._window = self._window or EpisodeWindow(self.task.mode, self.world, self._sitters())
        self._window.show(self.world)


def _bots_by_seat(bots: Mapping[Any, Any] | None) -> dict[int, Any]:
    if not isinstance(bots, Mapping | None):
        raise BadValueError(
            f'`bots` must be a dict by seat, such as {{1: "casual"}}, not {bots!r}.'
        )
    by_seat = {}
    for key, who in (bots or {}).items():
        # A spec that has been through JSON has its seats as text.
        if not isinstance(key, Integral | str) or str(key) not in map(str, range(MAX_SEATS)):
            raise BadValueError(f"The seats in `bots` are 0 to {MAX_SEATS - 1}, not {key!r}.")
        if not (who in tuple(Skill) or callable(getattr(who, "think", None))):
            raise BadValueError(
                f"`bots` takes {', '.join(Skill)}, or an object or class with `think`, not {who!r}."
            )
        by_seat[int(key)] = who
    return by_seat


class EpisodeControls:
    """What both kinds of environment offer beyond their API."""

    episode: Episode

    @property
    def layout(self) -> dict[str, slice]:
        """Where each block lies in a state vector."""
        return dict(self.episode.task.layout.slices)

    def get_action_meanings(self) -> list[str]:
        return [meaning_of(command) for command in self.episode.actions]

    def get_state(self) -> bytes:
        """The game and its bots, for `set_state`. It is a pickle: trust only your own."""
        return pickle.dumps(self.episode.play)

    def set_state(self, state: bytes) -> Any:
        self.episode.play = pickle.loads(state)

    def save_replay(self, path: Path | str) -> None:
        """The episode so far, for `bumpcade replay`."""
        self.episode.save_replay(path)

    def render(self) -> Any:
        return self.episode.render()

    def close(self) -> None:
        self.episode.close()
