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
from shared.world import Event, Options, World
from tanks.mode import MODE as TANKS
from tanks.rules.damage import weak_sides
from tanks.rules.sight import Sight
from tanks.rules.state import SOLID, Tank
from tanks.rules.terrain import relative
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

    def again(self, world: Any, options: Options) -> World:
        """The world of the episode after `world`'s. Only the seed and the stage differ."""
        return self.mode.create(options)

    @abstractmethod
    def stage_extras(self, stage: Any) -> Plain:
        """The extras that one value of the argument `stage` stands for."""

    @abstractmethod
    def reward(self, event: Event, seat: int, world: Any) -> float: ...

    @abstractmethod
    def place(self, world: Any, seat: int) -> Any:
        """Where the agent is before a step, for `headway`."""

    @abstractmethod
    def headway(self, before: Any, world: Any, seat: int) -> float:
        """What a step's movement earns. Events alone are too far apart to learn from quickly."""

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
    own_rewards = {"hurt": -0.5, "die": -1.0, "gem": 0.1, "round_over": 1.0}  # noqa: RUF012

    def actions_in(self, variant: Variant) -> Sequence[Command]:
        """Fire does nothing in Arcade."""
        return self.actions[:3] if variant.id == "arcade" else self.actions

    def again(self, world: Down100World, options: Options) -> World:
        """A learner's first episodes are short, and a new space would be a tenth of their cost."""
        world.restart(options)
        return world

    def stage_extras(self, stage: Any) -> Plain:
        """A shaft's stages are its zones, counted from 1."""
        if type(stage) is not int or not 1 <= stage <= len(ZONES):
            raise BadValueError(f"`stage` is a zone of Down 100, from 1 to 5, not {stage!r}.")
        return {"zone": stage - 1} if stage > 1 else {}

    def reward(self, event: Event, seat: int, world: Down100World) -> float:
        return self.own_rewards.get(event.type, 0.0) if event.seat == seat else 0.0

    def place(self, world: Down100World, seat: int) -> float:
        return world.scroll

    def headway(self, before: float, world: Down100World, seat: int) -> float:
        """A floor is worth 1, paid as it passes. Paid in a lump, it is noise to a learner."""
        if world.variant.competitive or not world.heroes[seat].alive:
            return 0.0
        return (world.scroll - before) / world.course.floor_height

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
    closing_reward = 0.004  # for each px driven toward the nearest foe
    aim_reward = 0.2
    own_wall_reward = -0.2
    """Without it, a safe base would teach an agent to shoot its base in the true game."""

    def usual_extras(self, variant: Any) -> Plain:
        return {} if variant.rules.safe_base else {"safe_base": True}

    def stage_extras(self, stage: Any) -> Plain:
        if isinstance(stage, str | PathLike):
            return {"stage_text": stage_text(read_stage(Path(stage)))}
        if type(stage) is not int or stage < 1:
            raise BadValueError(f"`stage` is a stage's number, from 1, or its file, not {stage!r}.")
        return {"stage": stage}

    def reward(self, event: Event, seat: int, world: TankWorld) -> float:
        if event.type == "match_over":
            return self.match_reward if seat in world.winners() else -self.match_reward
        if event.type in self.shared_rewards:
            return self.shared_rewards[event.type]
        if event.seat != seat:
            return 0.0
        if event.type == "shot":
            return self.aim_reward if _is_aimed(event, world, seat) else 0.0
        if event.type in ("brick", "steel", "edge") and not world.variant.rules.safe_base:
            return self.own_wall_reward if _is_at_a_base(event, world) else 0.0
        return self.own_rewards.get(event.type, 0.0)

    def place(self, world: TankWorld, seat: int) -> tuple[Tank, int, int] | None:
        id = world.state.players[seat].tank
        tank = None if id is None else world.tanks[id]
        return (tank, tank.x, tank.y) if tank else None

    def headway(self, before: tuple[Tank, int, int] | None, world: TankWorld, seat: int) -> float:
        if not before:
            return 0.0
        tank, x, y = before
        if (x, y) == (tank.x, tank.y) or not (foes := _foes(world, seat)):
            return 0.0
        was = min([abs(foe.x - x) + abs(foe.y - y) for foe in foes])
        now = min([abs(foe.x - tank.x) + abs(foe.y - tank.y) for foe in foes])
        return self.closing_reward * (was - now)

    def lives(self, world: TankWorld, seat: int) -> int:
        return world.state.players[seat].lives

    def facts(self, world: TankWorld, seat: int) -> Plain:
        return {"kills": sum(world.state.players[seat].kills.values())}

    def cause_of_loss(self, world: TankWorld, seat: int) -> str:
        return next((str(event.kind) for event in world.events if event.type == "lost"), "lives")


def _foes(world: TankWorld, seat: int) -> list[Tank]:
    team = world.state.players[seat].team
    return [tank for tank in world.tanks.values() if tank.phase is SOLID and tank.team != team]


def _is_aimed(shot: Event, world: TankWorld, seat: int) -> bool:
    """Whether a foe that it can hurt is in its line, with no wall between."""
    x, y, way = int(shot.x or 0), int(shot.y or 0), Direction(shot.kind or "")
    for foe in _foes(world, seat):
        (ahead, aside), half = relative(foe.x - x, foe.y - y, way), foe.model.size // 2
        is_in_line = ahead > 0 and abs(aside) < half + BULLET_SIZE // 2
        is_open = is_in_line and foe.shield_until < world.tick and way.turned(2) in weak_sides(foe)
        if is_open and ahead - half <= world.terrain.line_of_fire(x, y, way)[1]:
            return True
    return False


def _is_at_a_base(hit: Event, world: TankWorld) -> bool:
    reach, x, y = TANK_SIZE / 2 + CELL + BULLET_SIZE / 2, hit.x or 0, hit.y or 0
    return any(abs(base.x - x) <= reach and abs(base.y - y) <= reach for base in world.bases)


TASKS: dict[str, Task] = {"down100": ShaftTask(), "tanks": TankTask()}
