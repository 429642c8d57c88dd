"""A battle in progress: what every rule reads and changes."""

from dataclasses import dataclass, field

from shared.world import Difficulty, Event
from tanks.rules import tuning
from tanks.rules.arena import Arena
from tanks.rules.state import Phase, State, Tank


@dataclass(slots=True)
class Battle:
    state: State
    arena: Arena
    difficulty: Difficulty
    events: list[Event] = field(default_factory=list)

    def new_id(self) -> int:
        self.state.last_id += 1
        return self.state.last_id

    def solid_players(self) -> list[Tank]:
        tanks = [self.arena.tanks[p.tank] for p in self.state.players if p.tank is not None]
        return [tank for tank in tanks if tank.phase is Phase.SOLID]

    def enemies_left(self) -> int:
        """Those not yet destroyed, on the field or still to come."""
        on_field = sum(tank.seat is None and tank.hits > 0 for tank in self.arena.tanks.values())
        return len(self.state.roster) - self.state.spawned + on_field

    def announce(self, type: str, tank: Tank, amount: int | None = None) -> None:
        """Reports something that happened to a tank."""
        self.events.append(Event(type, tank.x, tank.y, tank.seat, tank.id, tank.kind, amount))

    def award(self, seat: int, points: int) -> None:
        player = self.state.players[seat]
        if player.score < tuning.EXTRA_LIFE_SCORE <= player.score + points:
            self.give_life(seat)
        player.score += points

    def give_life(self, seat: int) -> None:
        self.state.players[seat].lives += 1
        self.events.append(Event("extra_life", seat=seat))

    def destroy_enemy(self, tank: Tank, by: int | None) -> None:
        """`by` is the seat that scores; a grenade has none."""
        points = 0 if by is None else tuning.MODELS[tank.kind].score
        self._explode(tank, tuning.ENEMY_EXPLOSION_TICKS)
        self.events.append(Event("explode", tank.x, tank.y, by, tank.id, tank.kind, points))
        if by is not None:
            kills = self.state.players[by].kills
            kills[tank.kind] = kills.get(tank.kind, 0) + 1
            self.award(by, points)

    def destroy_player(self, seat: int, tank: Tank) -> None:
        player = self.state.players[seat]
        player.lives -= 1
        player.stars = 0
        self._explode(tank, tuning.PLAYER_EXPLOSION_TICKS)
        self.announce("player_explode", tank)

    def _explode(self, tank: Tank, ticks: int) -> None:
        tank.hits = tank.slide = tank.stun_until = 0
        tank.driving = tank.blocked = tank.carrier = False
        self.arena.set_phase(tank, Phase.EXPLODING, self.state.tick + ticks)
