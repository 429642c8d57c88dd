"""One tick as the bot understands it, and the sums that all its parts need."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shared.commands import DIRECTIONS, Direction
from shared.rules.geometry import Rect, rects_overlap
from shared.world import TICK_RATE
from tanks.kinds import KINDS, PLAYER
from tanks.rules.arena import square
from tanks.rules.driving import snaps
from tanks.rules.sight import SeenBullet, SeenTank, Sight
from tanks.rules.state import PLAYER_KINDS, Kind, Mine, Spot
from tanks.rules.terrain import HALF, Terrain
from tanks.rules.tuning import CELL, TANK_SIZE

PLAYER_PACE = PLAYER.speed / TICK_RATE  # px/tick
STAND_OFF_TICKS = 240  # with no kill, before it tries a rival's flank


def top_pace(tank: SeenTank) -> float:
    return KINDS[tank.kind].speed / TICK_RATE


def cells_between(one: SeenTank, other: SeenTank) -> float:
    return (abs(one.x - other.x) + abs(one.y - other.y)) / CELL


def open_road(terrain: Terrain, tank: SeenTank, x: int, y: int, way: Direction, limit: int) -> int:
    """How far a tank could drive from there before terrain stops it, up to `limit`."""
    dx, dy, half = way.dx, way.dy, tank.size // 2
    run = -(x * dx + y * dy) % CELL
    while run < limit and not terrain.stops_tank(
        x - half + dx * (run + 1), y - half + dy * (run + 1), tank.size, tank.afloat
    ):
        run += CELL
    return min(run, limit)


class Wariness(NamedTuple):
    """What a bot allows for its own slowness. The expert allows nothing."""

    margin: int = 0  # px beside a bullet's lane that count as in it
    blind: int = 0  # ticks of flight, too few for it to see a shot and answer
    least_run: int = 2  # px: the shortest drive that it can make
    stand_off: int = 0  # px farther from an enemy that it shoots from


@dataclass(slots=True)
class Situation:
    sight: Sight
    terrain: Terrain
    me: SeenTank
    enemies: list[SeenTank]
    """Enemies in view, and the likely places of those that have just driven under trees."""
    bullets: list[SeenBullet]
    """Bullets in view, and those that are flying under trees."""
    reload: int
    """Ticks until the gun can fire; 0 if it can on this one."""
    quiet: int
    """Ticks since an enemy was last destroyed."""
    halted: int
    """Ticks for which the bot's tank has driven and got nowhere."""
    wariness: Wariness = Wariness()  # noqa: RUF009

    @property
    def bullet_speed(self) -> int:
        return self.sight.gun.speed

    @property
    def others(self) -> list[SeenTank]:
        return self.enemies + self.sight.partners + self.sight.allies

    @property
    def endangered(self) -> list[SeenTank]:
        """The partners that its bullets would stun."""
        return self.sight.partners if self.sight.rules.friendly_fire else []

    @property
    def targets(self) -> list[SeenTank]:
        """The enemies, and a rival team's base as if it were a factory."""
        if not self.sight.rules.endless_lives:
            return self.enemies
        return self.enemies + [
            SeenTank(-1, Kind.FACTORY, b.x, b.y, Direction.UP, False, 1, 0, False, b.team)
            for b in self.sight.bases
            if b.team != self.me.team
        ]

    @property
    def own_bases(self) -> list[Spot]:
        return [(base.x, base.y) for base in self.sight.bases if base.team == self.me.team]

    @property
    def at_home(self) -> bool:
        """Whether it guards the usual base, at the bottom centre, and no other is in play."""
        return self.terrain.bases == ((self.terrain.width // 2, HALF),)

    @property
    def mines(self) -> list[Mine]:
        return [mine for mine in self.sight.mines if mine.team != self.me.team]

    @property
    def marks(self) -> list[Rect]:
        """Where shells will land, and the lanes that a boss has warned of."""
        return [*self.sight.warnings, *[square(s.x, s.y, s.size) for s in self.sight.shells]]

    def on_a_mark(self) -> bool:
        if not (self.sight.shells or self.sight.warnings):
            return False
        hull = square(self.me.x, self.me.y, TANK_SIZE + 2 * self.wariness.margin)
        return any(rects_overlap(hull, mark) for mark in self.marks)

    def own_wall(self) -> set[int]:
        return set(self.terrain.base_wall(self.own_bases))

    def weak_sides(self, enemy: SeenTank) -> Sequence[Direction]:
        """The sides on which this bot's bullets would hurt an enemy."""
        # Two rivals who face each other could shoot down each other's bullets for ever.
        spells = self.quiet // STAND_OFF_TICKS
        if spells and enemy.kind in PLAYER_KINDS and (spells + self.me.id) % 2:
            return [side for side in DIRECTIONS if side is not enemy.facing]
        if len(enemy.weak) == len(DIRECTIONS) or KINDS[enemy.kind].boss:
            return enemy.weak
        pierces = self.sight.gun.heavy or self.sight.gun.pierces
        return DIRECTIONS if pierces else enemy.weak

    def after_turn(self, heading: Direction) -> Spot:
        """Where the snap of a turn would put the bot's tank."""
        me = self.me
        for dx, dy in snaps(me.x, me.y, me.facing, heading):
            x, y = me.x + dx, me.y + dy
            taken = any(max(abs(t.x - x), abs(t.y - y)) < HALF + t.size // 2 for t in self.others)
            if not (taken or self.terrain.stops_tank(x - HALF, y - HALF, TANK_SIZE, me.afloat)):
                return x, y
        return me.x, me.y

    def room_to_drive(self, x: int, y: int, heading: Direction, limit: int) -> int:
        run, dx, dy = open_road(self.terrain, self.me, x, y, heading, limit), heading.dx, heading.dy
        for tank in self.others:
            reach, a, b = HALF + tank.size // 2, tank.x - x, tank.y - y
            if abs(a * dy - b * dx) < reach and (ahead := a * dx + b * dy) > 0:
                run = min(run, max(0, ahead - reach))
        return run

    def pace(self, enemy: SeenTank) -> float:
        return top_pace(enemy) if enemy.driving else 0

    def foresee(self, enemy: SeenTank, ticks: float) -> Spot:
        """Where an enemy will be, if it keeps going."""
        way = enemy.facing
        run = open_road(self.terrain, enemy, enemy.x, enemy.y, way, int(self.pace(enemy) * ticks))
        return enemy.x + way.dx * run, enemy.y + way.dy * run
