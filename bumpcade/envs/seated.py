"""A trained policy as a bot, for a seat, a contest or the Cup."""

import copyreg
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium

from bumpcade.envs.controls import Controls, StickyKeys, command_of
from bumpcade.envs.single import Game
from bumpcade.envs.tasks import TASKS
from shared.commands import IDLE, Command
from shared.errors import BadValueError
from shared.skill import Skill
from shared.world import Bot, Options


class Recipe(NamedTuple):
    policy: Callable[[Any], Any]
    controls: Controls
    otherwise: Any
    """Who plays the other game: a skill, a bot's class, or None."""


class PolicyBot:
    """It keeps time by the world's tick, so one bot can play one episode after another."""

    recipe: Recipe

    def __init__(self, options: Options, seat: int) -> None:
        self._options, self._seat = options, seat
        self._wanted: Command | None = None
        self._keys = self._new_keys()
        self._stand_in: Bot | None = None

    def think(self, seen: Any) -> Command:
        policy, controls, _otherwise = self.recipe
        task = TASKS[controls.mode]
        if not isinstance(seen, task.sight):
            self._stand_in = self._stand_in or self._find_stand_in(seen)
            return self._stand_in.think(seen)
        if seen.tick == 0:
            self._keys = self._new_keys()
        if self._wanted is None or seen.tick % controls.frameskip == 0:
            action = policy(controls.observe(seen))
            self._wanted = command_of(action, task.actions, "A policy's action")
        return self._keys.press(self._wanted)

    def _new_keys(self) -> StickyKeys:
        return StickyKeys(self.recipe.controls.stickiness, self._options.seed, self._seat)

    def _find_stand_in(self, seen: Any) -> Any:
        """The Cup plays both games, and a policy knows one."""
        mode = next((task.mode for task in TASKS.values() if isinstance(seen, task.sight)), None)
        otherwise = self.recipe.otherwise
        if isinstance(otherwise, type):
            return otherwise(self._options, self._seat)
        if otherwise and mode:
            return mode.bot_of(Skill(otherwise), self._options, self._seat)
        trained_on = TASKS[self.recipe.controls.mode].mode.title
        print(
            f"Player {self._seat + 1}'s policy is for {trained_on}, and stands still in this game. "
            "policy_bot's `otherwise` names who plays it.",
            file=sys.stderr,
        )
        return _Bystander()


class _Bystander:
    def think(self, seen: Any) -> Command:
        return IDLE


class _MadeClass(type):
    """Pickle finds a class by its name, and these have none. It makes them again instead."""


def _class_of(recipe: Recipe) -> Any:
    return _MadeClass("Policy", (PolicyBot,), {"recipe": recipe})


copyreg.pickle(_MadeClass, lambda made: (_class_of, (vars(made)["recipe"],)))


def bot_class(policy: Any, env_id: str, otherwise: Any, arguments: dict[str, Any]) -> Any:
    if not callable(policy):
        raise BadValueError(f"`policy` must be a function of an observation, not {policy!r}.")
    if not (otherwise in (None, *Skill) or isinstance(otherwise, type)):
        raise BadValueError(
            f"`otherwise` must be {', '.join(Skill)} or a bot's class, not {otherwise!r}."
        )
    game = gymnasium.make(env_id, **arguments).unwrapped
    if not isinstance(game, Game):
        raise BadValueError(f"`env_id` must name an environment of Bumpcade, not {env_id!r}.")
    return _class_of(Recipe(policy, game.episode.controls, otherwise))
