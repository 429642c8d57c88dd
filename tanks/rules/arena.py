"""What is on the field, and who touches whom.

A broad phase finds the candidates, and the exact rect test decides. For a handful of tanks it is
cheapest to look at them all; in a crowd, the space is asked.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from shared.physics import Space
from shared.rules.blocking import Mover, has_room, try_move
from shared.rules.geometry import Rect, rects_overlap
from tanks.rules.bodies import Bodies
from tanks.rules.state import SOLID, Bullet, Phase, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import TANK_SIZE

CROWD = 64  # tanks, above which the space is the cheaper broad phase


def square(x: int, y: int, size: int = TANK_SIZE) -> Rect:
    return Rect(x - size // 2, y - size // 2, size, size)


@dataclass(slots=True, eq=False, kw_only=True)
class Hull(Mover):
    tank: Tank
    half: int  # px


class Arena:
    """Both `tanks` and `bullets` are in order of id, which is the order that they act in."""

    def __init__(
        self, terrain: Terrain, tanks: Iterable[Tank] = (), bullets: Iterable[Bullet] = ()
    ) -> None:
        self.tanks: dict[int, Tank] = {}
        self.bullets: dict[int, Bullet] = {}
        self.hulls: dict[int, Hull] = {}
        self._bodies: Bodies | None = None
        self.refill(terrain, tanks, bullets)

    def refill(self, terrain: Terrain, tanks: Iterable[Tank], bullets: Iterable[Bullet]) -> None:
        """Replaces all that is on the field. The dicts and the space stay the same objects."""
        self.terrain = terrain
        for things in (self.tanks, self.bullets, self.hulls):
            things.clear()
        for tank in tanks:
            self.add_tank(tank)
        for bullet in bullets:
            self.add_bullet(bullet)
        self._index: Bodies | None = None
        """The bodies, while those of the tanks are kept up to date move by move."""

    @property
    def space(self) -> Space:
        """With a body for each tank and bullet, where it is now."""
        return self._current_bodies().space

    def _current_bodies(self) -> Bodies:
        self._bodies = self._bodies or Bodies()
        self._bodies.follow(self.tanks, self.bullets)
        return self._bodies

    def add_tank(self, tank: Tank) -> None:
        size = tank.model.size
        self.tanks[tank.id] = tank
        self.hulls[tank.id] = Hull(tank.id, square(tank.x, tank.y, size), tank=tank, half=size // 2)
        self._index = None

    def set_phase(self, tank: Tank, phase: Phase, until: int) -> None:
        tank.phase, tank.phase_until = phase, until

    def remove_tank(self, tank: Tank) -> None:
        del self.tanks[tank.id], self.hulls[tank.id]
        self._index = None

    def add_bullet(self, bullet: Bullet) -> None:
        self.bullets[bullet.id] = bullet

    def remove_bullet(self, bullet: Bullet) -> None:
        del self.bullets[bullet.id]

    def advance_bullets(self) -> None:
        for bullet in self.bullets.values():
            heading, speed = bullet.heading, bullet.speed
            bullet.x += heading.dx * speed
            bullet.y += heading.dy * speed

    def walled(self, rect: Rect) -> bool:
        return self.terrain.stops_tank(int(rect.left), int(rect.bottom), int(rect.width))

    def neighbours(self, mover: Mover | None, rect: Rect) -> list[Hull]:
        """The solid tanks, but for `mover`, that are near enough to overlap a square."""
        hulls: Iterable[Hull] = self.hulls.values()
        if len(self.hulls) > CROWD:
            self._index = self._index or self._current_bodies()
            hulls = [self.hulls[id] for id in self._index.tanks_near(rect)]
        half = int(rect.width) // 2
        x, y = int(rect.left) + half, int(rect.bottom) + half
        near = []
        for hull in hulls:
            tank, reach = hull.tank, half + hull.half
            if -reach < tank.x - x < reach and -reach < tank.y - y < reach:  # noqa: SIM102
                if hull is not mover and tank.phase is SOLID:
                    near.append(hull)
        return near

    def fits(self, tank: Tank, x: int, y: int) -> bool:
        hull = self.hulls[tank.id]
        return has_room(hull, square(x, y, 2 * hull.half), _Afloat(self) if tank.afloat else self)

    def move(self, tank: Tank, dx: int, dy: int) -> bool:
        """Moves a tank, if the blocking rule lets it."""
        if not try_move(self.hulls[tank.id], dx, dy, _Afloat(self) if tank.afloat else self):
            return False
        tank.x += dx
        tank.y += dy
        if self._index:
            self._index.place(tank)
        return True

    def tanks_in(self, rect: Rect) -> list[Tank]:
        """The solid tanks that overlap a square."""
        near = self.neighbours(None, rect)
        return [hull.tank for hull in near if rects_overlap(rect, hull.rect)] if near else []


class _Afloat(NamedTuple):
    """The arena, to a tank that can cross water."""

    arena: Arena

    def walled(self, rect: Rect) -> bool:
        left, bottom, size = int(rect.left), int(rect.bottom), int(rect.width)
        return self.arena.terrain.stops_tank(left, bottom, size, afloat=True)

    def neighbours(self, mover: Mover, rect: Rect) -> list[Hull]:
        return self.arena.neighbours(mover, rect)
