"""What is on the field, and who touches whom.

Every tank and bullet is a kinematic body. The space finds the candidates, by category, and the
exact rect test decides. Its unit of time is the tick, so that whole pixels stay whole.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from shared.commands import Direction
from shared.physics import Body, BodyType, Box, Filter, Space
from shared.rules.blocking import Mover, has_room, try_move
from shared.rules.geometry import Rect, rects_overlap
from tanks.rules.state import ENEMIES, SOLID, Bullet, Phase, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import BULLET_SIZE, TANK_SIZE

# A body's mask holds only queries, so the engine never works out a contact between two bodies.
_QUERY, _TANK, _GHOST, *_BULLET_OF_TEAM = (1 << bit for bit in range(3 + ENEMIES + 1))
_GHOST_FILTER = Filter(_GHOST, _QUERY)
_BULLET_FILTERS = [Filter(category, _QUERY) for category in _BULLET_OF_TEAM]
_FIND_TANKS = Filter(_QUERY, _TANK)
ANY_BULLET = Filter(_QUERY, sum(_BULLET_OF_TEAM))
BULLETS_OF = [Filter(_QUERY, category) for category in _BULLET_OF_TEAM]
BULLETS_NOT_OF = [Filter(_QUERY, ANY_BULLET.mask - category) for category in _BULLET_OF_TEAM]


def square(x: int, y: int, size: int = TANK_SIZE) -> Rect:
    return Rect(x - size // 2, y - size // 2, size, size)


@dataclass(slots=True, eq=False, kw_only=True)
class Hull(Mover):
    body: Body
    solid: Filter
    find_others: Filter


class Arena:
    """Both `tanks` and `bullets` are in order of id, which is the order that they act in."""

    def __init__(
        self, terrain: Terrain, tanks: Iterable[Tank] = (), bullets: Iterable[Bullet] = ()
    ) -> None:
        self.space = Space()
        self.tanks: dict[int, Tank] = {}
        self.bullets: dict[int, Bullet] = {}
        self.hulls: dict[int, Hull] = {}
        self.refill(terrain, tanks, bullets)

    def refill(self, terrain: Terrain, tanks: Iterable[Tank], bullets: Iterable[Bullet]) -> None:
        """Replaces all that is on the field. A body is reused if its id names the same kind."""
        self.terrain = terrain
        self.tanks.clear()
        self.bullets.clear()
        for tank in tanks:
            self.add_tank(tank)
        for bullet in bullets:
            self.add_bullet(bullet)
        for id in sorted(self.space.bodies.keys() - self.tanks.keys() - self.bullets.keys()):
            self._remove(id)

    def add_tank(self, tank: Tank) -> None:
        id, size = tank.id, tank.model.size
        body = self._body_at(id, tank.kind.value, size, tank.x, tank.y)
        self.tanks[id], rect = tank, square(tank.x, tank.y, size)
        if id in self.hulls:
            self.hulls[id].rect = rect
        else:
            # A group of its own keeps a tank out of its own queries.
            solid, others = Filter(_TANK, _QUERY, id), Filter(_QUERY, _TANK, id)
            self.hulls[id] = Hull(id, rect, body=body, solid=solid, find_others=others)
        self.set_phase(tank, tank.phase, tank.phase_until)

    def set_phase(self, tank: Tank, phase: Phase, until: int) -> None:
        """No query finds a tank that twinkles or explodes."""
        tank.phase, tank.phase_until, hull = phase, until, self.hulls[tank.id]
        hull.body.set_filter(hull.solid if phase is SOLID else _GHOST_FILTER)

    def remove_tank(self, tank: Tank) -> None:
        del self.tanks[tank.id]
        self._remove(tank.id)

    def add_bullet(self, bullet: Bullet) -> None:
        self.bullets[bullet.id] = bullet
        self.aim(bullet, bullet.x, bullet.y, bullet.heading)

    def aim(self, bullet: Bullet, x: int, y: int, heading: Direction) -> None:
        """Sends a bullet on from there."""
        bullet.x, bullet.y, bullet.heading = x, y, heading
        body = self._body_at(bullet.id, "bullet", BULLET_SIZE, x, y)
        body.velocity = (heading.dx * bullet.speed, heading.dy * bullet.speed)
        body.set_filter(_BULLET_FILTERS[bullet.team])

    def remove_bullet(self, bullet: Bullet) -> None:
        del self.bullets[bullet.id]
        self._remove(bullet.id)

    def advance_bullets(self) -> None:
        self.space.step(1)
        bodies = self.space.bodies
        for id, bullet in self.bullets.items():
            x, y = bodies[id].position
            bullet.x, bullet.y = int(x), int(y)

    def walled(self, rect: Rect) -> bool:
        return self.terrain.stops_tank(int(rect.left), int(rect.bottom), int(rect.width))

    def neighbours(self, mover: Mover, rect: Rect) -> list[Hull]:
        near = self._near(rect, self.hulls[mover.id].find_others)
        return [self.hulls[body.id] for body in near] if near else []

    def fits(self, tank: Tank, x: int, y: int) -> bool:
        rect = square(x, y, tank.model.size)
        return has_room(self.hulls[tank.id], rect, _Afloat(self) if tank.afloat else self)

    def move(self, tank: Tank, dx: int, dy: int) -> bool:
        """Moves a tank, if the blocking rule lets it."""
        hull = self.hulls[tank.id]
        if not try_move(hull, dx, dy, _Afloat(self) if tank.afloat else self):
            return False
        tank.x += dx
        tank.y += dy
        hull.body.position = (tank.x, tank.y)
        self.space.reindex(hull.body)
        return True

    def tanks_in(self, rect: Rect) -> list[Tank]:
        """The solid tanks that overlap `rect`."""
        near = self._near(rect, _FIND_TANKS)
        return [self.tanks[b.id] for b in near if rects_overlap(rect, self.hulls[b.id].rect)]

    def bullets_in(self, rect: Rect, whose: Filter = ANY_BULLET) -> list[Bullet]:
        """The bullets that overlap `rect`."""
        near = [self.bullets[body.id] for body in self._near(rect, whose)]
        return [b for b in near if rects_overlap(rect, square(b.x, b.y, BULLET_SIZE))]

    def _near(self, rect: Rect, filter: Filter) -> list[Body]:
        """The query is half a pixel smaller all round, so what only touches is no candidate."""
        left, bottom = rect.left + 0.5, rect.bottom + 0.5
        return self.space.near(
            left, bottom, left + rect.width - 1, bottom + rect.height - 1, filter
        )

    def _body_at(self, id: int, kind: str, size: int, x: int, y: int) -> Body:
        body = self.space.bodies.get(id)
        if body and body.kind == kind:
            body.position = (x, y)
            self.space.reindex(body)
            return body
        if body:
            self._remove(id)
        return self.space.add(Body(id, kind, Box(size, size), (x, y), type=BodyType.KINEMATIC))

    def _remove(self, id: int) -> None:
        self.hulls.pop(id, None)
        self.space.remove(self.space.bodies[id])


class _Afloat(NamedTuple):
    """The arena, to a tank that can cross water."""

    arena: Arena

    def walled(self, rect: Rect) -> bool:
        left, bottom, size = int(rect.left), int(rect.bottom), int(rect.width)
        return self.arena.terrain.stops_tank(left, bottom, size, afloat=True)

    def neighbours(self, mover: Mover, rect: Rect) -> list[Hull]:
        return self.arena.neighbours(mover, rect)
