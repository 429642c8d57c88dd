"""One tick as the bot understands it, and the sums that all its parts need."""

from dataclasses import dataclass

from shared.commands import Direction
from shared.world import TICK_RATE
from tanks.rules import tuning
from tanks.rules.driving import snaps
from tanks.rules.gunnery import bullet_speed
from tanks.rules.kinds import KINDS
from tanks.rules.sight import SeenBullet, SeenTank, Sight
from tanks.rules.state import Spot
from tanks.rules.terrain import HALF, Terrain, relative
from tanks.rules.tuning import CELL, TANK_SIZE

PLAYER_PACE = tuning.PLAYER.speed / TICK_RATE  # px/tick


def top_pace(tank: SeenTank) -> float:
    return KINDS[tank.kind].speed / TICK_RATE


def open_road(terrain: Terrain, x: int, y: int, heading: Direction, limit: int) -> int:
    """How far a tank could drive from there before terrain stops it, up to `limit`."""
    run = -(x * heading.dx + y * heading.dy) % CELL
    while run < limit and not terrain.stops_tank(
        x - HALF + heading.dx * (run + 1), y - HALF + heading.dy * (run + 1)
    ):
        run += CELL
    return min(run, limit)


@dataclass(slots=True)
class Situation:
    sight: Sight
    terrain: Terrain
    me: SeenTank
    enemies: list[SeenTank]
    """Those in view, and those that have just driven under trees, where they should be by now."""
    bullets: list[SeenBullet]
    """Likewise."""
    reload: int
    """Ticks until the gun can fire; 0 if it can on this one."""
    quiet: int
    """Ticks since an enemy was last destroyed."""
    halted: int
    """Ticks for which the bot's tank has driven and got nowhere."""

    @property
    def bullet_speed(self) -> int:
        return bullet_speed(self.me.kind, self.sight.stars)

    @property
    def others(self) -> list[SeenTank]:
        return [*self.enemies, self.sight.partner] if self.sight.partner else self.enemies

    def after_turn(self, heading: Direction) -> Spot:
        """Where the snap of a turn would put the bot's tank."""
        me = self.me
        for dx, dy in snaps(me.x, me.y, me.facing, heading):
            x, y = me.x + dx, me.y + dy
            taken = any(abs(t.x - x) < TANK_SIZE and abs(t.y - y) < TANK_SIZE for t in self.others)
            if not (taken or self.terrain.stops_tank(x - HALF, y - HALF)):
                return x, y
        return me.x, me.y

    def room_to_drive(self, x: int, y: int, heading: Direction, limit: int) -> int:
        run = open_road(self.terrain, x, y, heading, limit)
        for tank in self.others:
            ahead, aside = relative(tank.x - x, tank.y - y, heading)
            if ahead > 0 and abs(aside) < TANK_SIZE:
                run = min(run, max(0, ahead - TANK_SIZE))
        return run

    def pace(self, enemy: SeenTank) -> float:
        return top_pace(enemy) if enemy.driving else 0

    def foresee(self, enemy: SeenTank, ticks: float) -> Spot:
        """Where an enemy will be, if it keeps going."""
        way = enemy.facing
        run = open_road(self.terrain, enemy.x, enemy.y, way, int(self.pace(enemy) * ticks))
        return enemy.x + way.dx * run, enemy.y + way.dy * run
