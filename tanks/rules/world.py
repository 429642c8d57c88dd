"""One battle, tick by tick. `docs/tanks.md` has the rules, and `docs/events.md` the events."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from shared.commands import Command
from shared.physics import Space
from shared.plain import Plain, to_plain
from shared.rules.geometry import Rect
from shared.rules.overlay import Figure
from shared.world import Options, SeatResult, Status, World
from tanks.kinds import KINDS
from tanks.rules import (
    arsenal,
    bosses,
    brains,
    driving,
    gunnery,
    hazards,
    impacts,
    powerups,
    snapshot,
    spawning,
    tuning,
    wall,
    xray,
)
from tanks.rules.battle import Battle
from tanks.rules.deployment import deploy
from tanks.rules.sight import Sight
from tanks.rules.snapshot import Saved
from tanks.rules.state import SOLID, Base, Kind, Standing, State, Tank
from tanks.rules.tally import Medal, Tally, medals, par_ticks, tally
from tanks.rules.terrain import Terrain
from tanks.rules.variant import TankVariant
from tanks.stages import Stage, stage_text

WEAPONS: dict[str, Callable[[Battle, Tank], None]] = {
    "gun": gunnery.pull_trigger,
    "mortar": hazards.fire_mortar,
    "boss": bosses.wind_up,
}
"""What the fire button does, by the `weapon` in a kind's row."""
_PLAYING = Status.PLAYING


class TankWorld(World):
    def __init__(self, variant: TankVariant, battle: Battle) -> None:
        self.variant, self.battle = variant, battle
        self.options, self.stage = battle.options, battle.stage
        self.stage_number = battle.extras.stage
        self.tanks, self.bullets = battle.arena.tanks, battle.arena.bullets
        self._think = brains.for_difficulty(battle.difficulty).think
        self._packer = snapshot.Packer(battle.options)
        self._publish()

    def step(self, commands: Sequence[Command]) -> None:
        battle, state = self.battle, self.state
        battle.events = []
        if state.status is _PLAYING:
            state.tick += 1
            firing = self._drive(commands)
            battle.arena.advance_bullets()
            for tank in firing:
                if tank.hits:
                    WEAPONS[KINDS[tank.kind].weapon](battle, tank)
            if self.bullets:
                impacts.resolve(battle)
            if state.mines or state.shells:
                hazards.update(battle)
            if state.powerup:
                powerups.collect(battle)
            elif battle.rules.prize_ticks:
                powerups.keep_coming(battle, battle.rules.prize_ticks)
            wall.maintain(battle)
            if battle.extras.borrow_lives:
                spawning.lend_lives(battle, commands)
            spawning.update(battle, self.variant.respawn_spot)
            self.variant.spawn(battle)
            self.variant.judge(battle)
        self._publish()

    def _drive(self, commands: Sequence[Command]) -> list[Tank]:
        """Moves each tank in turn, and returns those whose trigger is down."""
        battle, state = self.battle, self.state
        tick, firing = state.tick, []
        for tank in self.tanks.values():
            if tank.phase is not SOLID:
                continue
            if tank.seat is not None:
                command = commands[tank.seat]
                driving.drive_player(battle, tank, command.heading)
                battle.hooks.after_driving(battle, tank, tank.seat)
                if battle.rules.mine_ticks:
                    hazards.lay_mine(battle, tank, arsenal.MINE_LIMIT, battle.rules.mine_ticks)
            else:
                model, brain = KINDS[tank.kind], tank.mind.brain
                if (tick <= state.clock_until or tick <= tank.stun_until) and not model.fixture:
                    continue
                command = (brains.BRAINS[brain].think if brain else self._think)(battle, tank)
                if tank.still > tuning.PATIENCE_TICKS and not model.fixture:
                    command = brains.way_out(battle, tank, command)
                driving.drive(battle, tank, command.heading)
                if model.lays_mines:
                    hazards.lay_mine(battle, tank, arsenal.MINE_LIMIT)
                if tank.boss:
                    bosses.update(battle, tank, tank.boss)
            if command.fire:
                firing.append(tank)
            elif tank.trigger_held:
                tank.trigger_held = False
        return firing

    def _publish(self) -> None:
        self.state: State = self.battle.state
        self.tick, self.status, self.events = self.state.tick, self.state.status, self.battle.events
        if self.events:
            self.stamp_events()

    @property
    def space(self) -> Space:
        return self.battle.arena.space

    @property
    def terrain(self) -> Terrain:
        """A new object after every change, so `is` tells whether to redraw."""
        return self.battle.arena.terrain

    @property
    def bases(self) -> list[Base]:
        return self.battle.bases

    @property
    def is_ours(self) -> bool:
        """Whether the stage ships with the game, and is not a player's own."""
        return self.battle.extras.stage_text is None

    @property
    def in_teams(self) -> bool:
        return self.variant.competitive and self.battle.extras.teams

    @property
    def boss(self) -> Tank | None:
        return self.battle.boss()

    @property
    def score(self) -> int:
        return self.variant.score(self.battle)

    @property
    def reached(self) -> int:
        return self.variant.reached(self.battle)

    @property
    def reserve(self) -> list[Kind]:
        """The enemies that have not yet begun to appear, next first. None if they never run out."""
        return [] if self.state.endless else self.state.roster[self.state.spawned :]

    @property
    def enemies_left(self) -> int:
        return self.battle.enemies_left()

    @property
    def par_ticks(self) -> int:
        return par_ticks(self.battle)

    def ticks_left(self, until: int) -> int:
        """How long one of the state's `..._until` timers has yet to run."""
        return max(0, until - self.tick)

    def progress(self) -> tuple[int, int]:
        return self.variant.progress(self.battle)

    def warnings(self) -> list[Rect]:
        return bosses.warnings(self.battle)

    def tally(self, seat: int) -> Tally:
        return tally(self.battle, seat)

    def medals(self) -> tuple[Medal, ...]:
        return medals(self.battle)

    def seat_results(self) -> list[SeatResult]:
        return self.variant.seat_results(self.battle)

    def next_options(self, stage: int | Stage) -> Options:
        """The options for going on to `stage` with these lives, stars, scores and switches."""
        carry = tuple(Standing(p.lives, p.stars, p.score) for p in self.state.players)
        own = isinstance(stage, Stage)
        extras = structs.replace(
            self.battle.extras,
            stage=self.stage_number + 1 if own else stage,
            stage_text=stage_text(stage) if isinstance(stage, Stage) else None,
            carry=carry,
        )
        return replace(self.options, extras=to_plain(extras))

    def snapshot(self) -> Plain:
        return snapshot.to_data(self.battle)

    def packed_state(self) -> bytes:
        return self._packer.pack(self.battle)

    def save(self) -> Saved:
        return snapshot.save(self.battle)

    def load(self, saved: Saved) -> None:
        snapshot.load(self.battle, saved)
        self._publish()

    def __reduce__(self) -> tuple[Callable[..., "TankWorld"], tuple[Any, ...]]:
        """Lets `pickle` and `deepcopy` work. The copy builds a space of its own."""
        return _revive, (self.options, self.variant, self.stage, self.save())

    def report(self) -> Plain:
        return self.variant.report(self.battle)

    def observe(self, seat: int) -> Sight:
        return self.variant.observe(self.battle, seat)

    def overlay(self) -> list[Figure]:
        return xray.figures(self.battle, self.variant.pads(self.battle))


def _revive(options: Options, variant: TankVariant, stage: Stage, saved: Saved) -> TankWorld:
    world = TankWorld(variant, deploy(options, variant, stage))
    world.load(saved)
    return world
