"""What makes each game a learning task: its actions, what an agent sees, and what it earns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from bumpcade.envs import shaft_picture, shaft_vector, tank_picture, tank_vector
from bumpcade.envs.layout import Layout, Vector
from bumpcade.envs.sketch import Pixels
from down100.mode import MODE as DOWN100
from down100.rules.observation import Observation
from down100.rules.options import ZONES
from down100.rules.world import Down100World
from shared.commands import DIRECTIONS, Command, Direction
from shared.errors import BadValueError
from shared.mode import Mode, Variant
from shared.plain import Plain
from shared.world import Event
from tanks.mode import MODE as TANKS
from tanks.rules.sight import Sight
from tanks.rules.tuning import BULLET_SIZE, CELL, TANK_SIZE
from tanks.rules.world import TankWorld
from tanks.stages import read_stage, stage_text


class Task(ABC):
    """`encode` and `paint` read only `world.observe`, so an agent knows no more than a player."""

    mode: Mode
    sight: type[Any]
    """Of this game's observations."""
    actions: Sequence[Command]
    layout: Layout
    encode: Callable[[Any], Vector]
    picture_shape: tuple[int, int, int]
    paint: Callable[[Any], Pixels]

    def actions_in(self, variant: Variant) -> Sequence[Command]:
        """The first so many of `actions`."""
        return self.actions

    def usual_extras(self, variant: Any) -> Plain:
        """Where the environment's defaults differ from the game's."""
        return {}

    @abstractmethod
    def stage_extras(self, stage: Any) -> Plain:
        """The extras that one value of the argument `stage` stands for."""

    @abstractmethod
    def reward(self, event: Event, seat: int, world: Any) -> float: ...

    @abstractmethod
    def lives(self, world: Any, seat: int) -> int:
        """Counting the one in play."""

    @abstractmethod
    def facts(self, world: Any, seat: int) -> Plain:
        """For `info`."""

    @abstractmethod
    def cause_of_loss(self, world: Any, seat: int) -> str:
        """Asked on the tick that ends a game which is not between rivals."""


class ShaftTask(Task):
    mode, sight = DOWN100, Observation
    layout, encode = shaft_vector.LAYOUT, staticmethod(shaft_vector.encode)
    picture_shape, paint = shaft_picture.SHAPE, staticmethod(shaft_picture.paint)
    actions = tuple(
        Command(heading, fire)
        for fire in (False, True)
        for heading in (None, Direction.LEFT, Direction.RIGHT)
    )
    own_rewards = {"hurt": -0.1, "die": -1.0, "gem": 0.1, "round_over": 1.0}  # noqa: RUF012

    def actions_in(self, variant: Variant) -> Sequence[Command]:
        """Fire does nothing in Arcade."""
        return self.actions[:3] if variant.id == "arcade" else self.actions

    def stage_extras(self, stage: Any) -> Plain:
        """A shaft's stages are its zones, counted from 1."""
        if type(stage) is not int or not 1 <= stage <= len(ZONES):
            raise BadValueError(f"`stage` is a zone of Down 100, from 1 to 5, not {stage!r}.")
        return {"zone": stage - 1} if stage > 1 else {}

    def reward(self, event: Event, seat: int, world: Down100World) -> float:
        if event.seat == seat:
            return self.own_rewards.get(event.type, 0.0)
        is_deeper = event.type == "floor" and not world.variant.competitive
        return float(is_deeper and world.heroes[seat].alive)

    def lives(self, world: Down100World, seat: int) -> int:
        hero = world.heroes[seat]
        return hero.lives + hero.alive

    def facts(self, world: Down100World, seat: int) -> Plain:
        return {"floor": world.floor}

    def cause_of_loss(self, world: Down100World, seat: int) -> str:
        return str(world.heroes[seat].killed_by or "lost")


class TankTask(Task):
    mode, sight = TANKS, Sight
    layout, encode = tank_vector.LAYOUT, staticmethod(tank_vector.encode)
    picture_shape, paint = tank_picture.SHAPE, staticmethod(tank_picture.paint)
    actions = tuple(Command(way, fire) for fire in (False, True) for way in (None, *DIRECTIONS))
    own_rewards = {  # noqa: RUF012
        "explode": 1.0, "frag": 1.0, "powerup": 0.5, "player_explode": -1.0,
    }  # fmt: skip
    shared_rewards = {"won": 5.0, "lost": -1.0, "wave_cleared": 1.0}  # noqa: RUF012
    match_reward = 5.0
    own_wall_reward = -0.2
    """Without it, a safe base would teach an agent to shoot its base in the true game."""

    def usual_extras(self, variant: Any) -> Plain:
        return {} if variant.rules.safe_base else {"safe_base": True}

    def stage_extras(self, stage: Any) -> Plain:
        if isinstance(stage, str | PathLike):
            return {"stage_text": stage_text(read_stage(Path(stage)))}
        if type(stage) is not int:
            raise BadValueError(f"`stage` is a stage's number or file, not {stage!r}.")
        return {"stage": stage}

    def reward(self, event: Event, seat: int, world: TankWorld) -> float:
        if event.type == "match_over":
            return self.match_reward if seat in world.winners() else -self.match_reward
        if event.type in self.shared_rewards:
            return self.shared_rewards[event.type]
        if event.seat != seat:
            return 0.0
        if event.type in ("brick", "steel", "edge") and not world.variant.rules.safe_base:
            return self.own_wall_reward if _is_at_a_base(event, world) else 0.0
        return self.own_rewards.get(event.type, 0.0)

    def lives(self, world: TankWorld, seat: int) -> int:
        return world.state.players[seat].lives

    def facts(self, world: TankWorld, seat: int) -> Plain:
        return {"kills": sum(world.state.players[seat].kills.values())}

    def cause_of_loss(self, world: TankWorld, seat: int) -> str:
        return next((str(event.kind) for event in world.events if event.type == "lost"), "lives")


def _is_at_a_base(hit: Event, world: TankWorld) -> bool:
    reach, x, y = TANK_SIZE / 2 + CELL + BULLET_SIZE / 2, hit.x or 0, hit.y or 0
    return any(abs(base.x - x) <= reach and abs(base.y - y) <= reach for base in world.bases)


TASKS: dict[str, Task] = {"down100": ShaftTask(), "tanks": TankTask()}
