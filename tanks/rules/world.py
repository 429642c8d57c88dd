"""One stage of Tank Battle. `docs/tanks.md` has the rules, and lists the events."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from shared.commands import Command
from shared.errors import BumpcadeError
from shared.overlay import Figure
from shared.physics import Space
from shared.plain import BadDataError, Plain, to_plain
from shared.world import Event, Options, Status, World
from tanks.rules import brains, driving, gunnery, powerups, snapshot, spawning, tuning, wall, xray
from tanks.rules.battle import Battle
from tanks.rules.deployment import Extras, deploy
from tanks.rules.sight import Sight, look
from tanks.rules.state import Bullet, Kind, Phase, Standing, State, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import CELL
from tanks.stages import Stage, stage_text


class TankWorld(World):
    def __init__(self, options: Options, stage: Stage, battle: Battle) -> None:
        self.options, self.stage, self.battle = options, stage, battle
        self.state: State = battle.state
        self.space: Space = battle.arena.space
        self.tanks: dict[int, Tank] = battle.arena.tanks
        self.bullets: dict[int, Bullet] = battle.arena.bullets
        self.stage_number = Extras.of(options).stage
        self._think = brains.for_difficulty(options.difficulty)
        self._publish()

    @classmethod
    def create(cls, options: Options, stage: Stage | None = None) -> Self:
        """`stage` stands in for the one that the options name, and may be of any even size."""
        stage = stage or Extras.of(options).load_stage()
        return cls(options, stage, deploy(options, stage))

    @classmethod
    def restore(cls, data: Plain, stage: Stage | None = None) -> Self:
        """A world that was created with a `stage` needs it again."""
        options, battle = snapshot.load(data)
        try:
            stage = stage or Extras.of(options).load_stage()
        except BumpcadeError as problem:
            raise BadDataError(str(problem)) from None
        terrain = battle.arena.terrain
        if (terrain.width, terrain.height) != (len(stage.rows[0]) * CELL, len(stage.rows) * CELL):
            raise BadDataError("the terrain is not the size of the stage")
        return cls(options, stage, battle)

    def step(self, commands: Sequence[Command]) -> None:
        battle = self.battle
        battle.events = []
        if self.state.status is Status.PLAYING:
            self.state.tick += 1
            firing = self._drive(commands)
            battle.arena.advance_bullets()
            for tank in firing:
                gunnery.pull_trigger(battle, tank)
            gunnery.resolve_hits(battle)
            powerups.collect(battle)
            wall.maintain(battle)
            spawning.update(battle)
            self._judge()
        self._publish()

    def _drive(self, commands: Sequence[Command]) -> list[Tank]:
        """Moves each tank in turn, and returns those whose trigger is down."""
        battle, solid = self.battle, Phase.SOLID
        frozen = self.state.tick <= self.state.clock_until
        firing = []
        for tank in self.tanks.values():
            if tank.phase is not solid:
                continue
            if tank.seat is not None:
                command = commands[tank.seat]
                driving.drive_player(battle, tank, command.heading)
            elif frozen:
                continue
            else:
                command = self._think(battle, tank)
                if tank.still > tuning.PATIENCE_TICKS:
                    command = brains.way_out(battle, tank, command)
                driving.drive(battle.arena, tank, command.heading)
            if command.fire:
                firing.append(tank)
            else:
                tank.trigger_held = False
        return firing

    def _judge(self) -> None:
        state, events = self.state, self.battle.events
        if not state.base_stands or not any(player.lives for player in state.players):
            state.status = Status.LOST
            events.append(Event("lost", kind="lives" if state.base_stands else "base"))
        elif state.won_at is None:
            if state.spawned == len(state.roster) and not state.on_field:
                state.won_at = state.tick + tuning.VICTORY_LAP_TICKS
                events.append(Event("cleared"))
        elif state.tick >= state.won_at:
            self._reward_most_kills()
            state.status = Status.WON
            events.append(Event("won"))

    def _reward_most_kills(self) -> None:
        kills = [sum(player.kills.values()) for player in self.state.players]
        if max(kills) > min(kills):
            seat = kills.index(max(kills))
            self.state.players[seat].bonus = tuning.MOST_KILLS_BONUS
            self.battle.award(seat, tuning.MOST_KILLS_BONUS)

    def _publish(self) -> None:
        self.tick, self.status, self.events = self.state.tick, self.state.status, self.battle.events

    @property
    def terrain(self) -> Terrain:
        """A new object after every change, so `is` tells whether to redraw."""
        return self.battle.arena.terrain

    @property
    def score(self) -> int:
        return sum(player.score for player in self.state.players)

    @property
    def reserve(self) -> list[Kind]:
        """The enemies that have not yet begun to appear, next first."""
        return self.state.roster[self.state.spawned :]

    @property
    def enemies_left(self) -> int:
        return self.battle.enemies_left()

    def ticks_left(self, until: int) -> int:
        """How long one of the state's `..._until` timers has yet to run."""
        return max(0, until - self.tick)

    def next_options(self, stage: int | Stage) -> Options:
        """The options for going on to `stage` with these lives, stars and scores."""
        carry = tuple(Standing(p.lives, p.stars, p.score) for p in self.state.players)
        if isinstance(stage, Stage):
            extras = Extras(self.stage_number + 1, stage_text(stage), carry)
        else:
            extras = Extras(stage, carry=carry)
        return replace(self.options, extras=to_plain(extras))

    def snapshot(self) -> Plain:
        return snapshot.save(self.options, self.battle)

    def report(self) -> Plain:
        return {
            "stage": self.stage_number,
            "base": self.state.base_stands,
            "enemies_left": self.enemies_left,
            "players": [
                {"lives": player.lives, "stars": player.stars, "score": player.score}
                for player in self.state.players
            ],
            "tanks": [
                {"id": t.id, "kind": t.kind.value, "x": t.x, "y": t.y, "facing": t.facing.value}
                for t in self.tanks.values()
                if t.phase is Phase.SOLID
            ],
            "bullets": [
                {"id": b.id, "owner": b.owner, "x": b.x, "y": b.y} for b in self.bullets.values()
            ],
            "powerup": to_plain(self.state.powerup) if self.state.powerup else None,
        }

    def observe(self, seat: int) -> Sight:
        return look(self.battle, seat)

    def overlay(self) -> list[Figure]:
        return xray.figures(self.battle)
