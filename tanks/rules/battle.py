"""A battle in progress: what every rule reads and changes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from shared.world import Difficulty, Event, Options
from tanks.rules import tuning
from tanks.rules.arena import Arena
from tanks.rules.extras import Extras
from tanks.rules.state import (
    ENEMIES,
    PLAYERS,
    SOLID,
    Base,
    Bullet,
    Kind,
    Phase,
    Prize,
    Spot,
    State,
    Tank,
)
from tanks.stages import Stage


class Rules(Struct, frozen=True, omit_defaults=True):
    """The switches of the shared rules, as a variant and its twist set them."""

    prizes: tuple[Prize, ...]
    """The deck that power-ups are drawn from."""
    max_stars: int = tuning.STARS_TO_CUT_TREES
    friendly_fire: bool = True
    """A partner's bullet stuns. Without it, the bullets of one team ignore each other too."""
    safe_base: bool = False
    """A team's own bullets harm neither its base nor the wall."""
    endless_lives: bool = False
    spawn_shield: int = tuning.SPAWN_SHIELD_TICKS
    dead_heats_shared: bool = False
    """Players who reach a power-up together all get it."""

    # What the twists change
    bounces: int = 0  # of a player's bullet; an enemy's would soon find the base
    icy: bool = False
    """Open ground is ice."""
    lamp: int = 0
    """The radius of a light, in px, on a field that is dark. With 0 it is day."""
    mine_ticks: int = 0  # between two of a player's mines; with 0, none
    four_ways: bool = False  # that a player fires
    fronted: bool = False
    """An ordinary bullet glances off a player's front."""
    prize_ticks: tuple[int, int] | None = None
    """An empty field gets a power-up at this beat: between rivals, and for partners."""


def deck(**odds: int) -> tuple[Prize, ...]:
    return tuple(Prize(name) for name, count in odds.items() for _ in range(count))


class Gun(NamedTuple):
    """What one pull of the trigger fires: a bullet from each barrel, in each direction."""

    speed: int  # px/tick
    slots: int = 1  # shots in the air at once
    heavy: bool = False  # breaks steel
    cuts: bool = False  # trees
    turns: tuple[int, ...] = (0,)  # quarter turns from the way that the tank faces
    barrels: tuple[int, ...] = (0,)  # px to the right of the middle
    bounces: int = 0
    pierces: int = 0


class Hooks:
    """The moments within a tick at which a variant may change what the shared rules do."""

    def arm(self, battle: "Battle", seat: int | None, gun: Gun) -> Gun:
        """The gun of a seat's tank or turret; for None, an enemy's. Asking changes nothing."""
        return gun

    def most_stars(self, battle: "Battle", seat: int) -> int:
        """Power-ups take a seat no higher than this."""
        return battle.rules.max_stars

    def guards_base(self, battle: "Battle") -> bool:
        """Whether no bullet can harm a base just now."""
        return False

    def in_turn(self, battle: "Battle", seats: list[int]) -> list[int]:
        """The order in which these seats get new tanks. The older of two tanks acts first."""
        return seats

    def fit_out(self, battle: "Battle", tank: Tank, seat: int) -> None:
        """A player's new tank has begun to twinkle."""

    def after_driving(self, battle: "Battle", tank: Tank, seat: int) -> None:
        """A player's tank has had its turn to move."""

    def after_prize(self, battle: "Battle", prize: Prize, tank: Tank) -> None:
        """A player's tank has taken a power-up, which has had its usual effect."""

    def after_hit(self, battle: "Battle", bullet: Bullet, tank: Tank) -> None:
        """A bullet has hurt or destroyed a tank of another team."""


@dataclass(slots=True)
class Battle:
    options: Options
    extras: Extras
    stage: Stage
    rules: Rules
    hooks: Hooks
    state: State
    arena: Arena
    events: list[Event] = field(default_factory=list)

    @property
    def difficulty(self) -> Difficulty:
        return self.options.difficulty

    @property
    def bases(self) -> list[Base]:
        if self.state.bases is None:
            return [Base(*self.arena.terrain.base, PLAYERS, int(self.state.base_stands))]
        return self.state.bases

    def reinforce_bases(self, hits: int) -> None:
        self.state.bases = [Base(base.x, base.y, base.team, hits) for base in self.bases]

    def new_id(self) -> int:
        self.state.last_id += 1
        return self.state.last_id

    def solid_players(self) -> list[Tank]:
        tanks, found = self.arena.tanks, []
        for player in self.state.players:
            if player.tank is not None and (tank := tanks[player.tank]).phase is SOLID:
                found.append(tank)
        return found

    def living(self, kind: Kind) -> list[Tank]:
        return [tank for tank in self.arena.tanks.values() if tank.kind is kind and tank.hits]

    def boss(self) -> Tank | None:
        return next((tank for tank in self.arena.tanks.values() if tank.boss and tank.hits), None)

    def enemies_left(self) -> int:
        """The enemies not yet destroyed: on the field, and to come if they ever run out."""
        left = 0 if self.state.endless else len(self.state.roster) - self.state.spawned
        for tank in self.arena.tanks.values():
            if tank.hits and tank.team == ENEMIES:
                left += 1
        return left

    def roster_progress(self) -> tuple[int, int]:
        """How many enemies have been destroyed, and out of how many."""
        total = len(self.state.roster)
        return max(0, total - self.enemies_left()), total

    def objective(self, tank: Tank) -> Spot:
        """What an enemy is there to destroy: the truck, a base, or failing those a player."""
        terrain = self.arena.terrain
        if self.state.route and (trucks := self.living(Kind.TRUCK)):
            return trucks[0].x, trucks[0].y
        spots = terrain.bases or [(p.x, p.y) for p in self.solid_players()] or [terrain.base]
        return spots[tank.id % len(spots)]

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

    def destroy(self, tank: Tank, by: int | None = None) -> None:
        """`by` is the seat that scores; a grenade or an enemy has none."""
        if tank.seat is not None:
            player = self.state.players[tank.seat]
            player.lives -= not self.rules.endless_lives
            player.stars = 0
            self._explode(tank, tuning.PLAYER_EXPLOSION_TICKS)
            self.announce("player_explode", tank, by)
            return
        points = 0 if by is None else tank.model.score
        self._explode(tank, tuning.ENEMY_EXPLOSION_TICKS)
        self.events.append(Event("explode", tank.x, tank.y, by, tank.id, tank.kind, points))
        if by is not None:
            kills = self.state.players[by].kills
            kills[tank.kind] = kills.get(tank.kind, 0) + 1
            self.award(by, points)

    def _explode(self, tank: Tank, ticks: int) -> None:
        tank.hits = tank.slide = tank.stun_until = 0
        tank.driving = tank.blocked = tank.carrier = False
        self.arena.set_phase(tank, Phase.EXPLODING, self.state.tick + ticks)
