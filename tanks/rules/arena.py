"""What is on the field, and who touches whom.

Tanks and bullets are kinematic bodies. The space finds the candidates, by category; the exact rect
test decides. Its unit of time is the tick, so that whole pixels stay whole.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from shared.blocking import Mover, has_room, try_move
from shared.geometry import Rect, rects_overlap
from shared.physics import Body, BodyType, Box, Filter, Space
from tanks.rules.state import Bullet, Phase, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import BULLET_SIZE, DUEL_SIZE, TANK_SIZE

# Bodies answer queries alone, so the engine never works out a contact between two of them.
_QUERY, _TANK, _GHOST, _BULLET = (1 << bit for bit in range(4))
_GHOST_FILTER = Filter(_GHOST, _QUERY)
_BULLET_FILTER = Filter(_BULLET, _QUERY)
_FIND_TANKS = Filter(_QUERY, _TANK)
_FIND_BULLETS = Filter(_QUERY, _BULLET)


def square(x: int, y: int, size: int = TANK_SIZE) -> Rect:
    return Rect(x - size // 2, y - size // 2, size, size)


@dataclass(slots=True, eq=False, kw_only=True)
class Hull(Mover):
    body: Body
    find_others: Filter


class Arena:
    """Both `tanks` and `bullets` are in order of id, which is the order that they act in."""

    def __init__(
        self, terrain: Terrain, tanks: Iterable[Tank] = (), bullets: Iterable[Bullet] = ()
    ) -> None:
        self.terrain = terrain
        self.space = Space()
        self.tanks: dict[int, Tank] = {}
        self.bullets: dict[int, Bullet] = {}
        self.hulls: dict[int, Hull] = {}
        for tank in tanks:
            self.add_tank(tank)
        for bullet in bullets:
            self.add_bullet(bullet)

    def add_tank(self, tank: Tank) -> None:
        shape, at = Box(TANK_SIZE, TANK_SIZE), (tank.x, tank.y)
        body = self.space.add(Body(tank.id, tank.kind.value, shape, at, type=BodyType.KINEMATIC))
        # A group of its own keeps a tank out of its own queries.
        find_others = Filter(_QUERY, _TANK, group=tank.id)
        self.tanks[tank.id] = tank
        self.hulls[tank.id] = Hull(tank.id, square(*at), body=body, find_others=find_others)
        self.set_phase(tank, tank.phase, tank.phase_until)

    def set_phase(self, tank: Tank, phase: Phase, until: int) -> None:
        tank.phase, tank.phase_until = phase, until
        solid = Filter(_TANK, _QUERY, group=tank.id)
        self.hulls[tank.id].body.set_filter(solid if phase is Phase.SOLID else _GHOST_FILTER)

    def remove_tank(self, tank: Tank) -> None:
        del self.tanks[tank.id]
        self.space.remove(self.hulls.pop(tank.id).body)

    def add_bullet(self, bullet: Bullet) -> None:
        self.bullets[bullet.id] = bullet
        self.space.add(
            Body(
                bullet.id,
                "bullet",
                Box(BULLET_SIZE, BULLET_SIZE),
                (bullet.x, bullet.y),
                type=BodyType.KINEMATIC,
                velocity=(bullet.heading.dx * bullet.speed, bullet.heading.dy * bullet.speed),
                filter=_BULLET_FILTER,
            )
        )

    def remove_bullet(self, bullet: Bullet) -> None:
        del self.bullets[bullet.id]
        self.space.remove(self.space.bodies[bullet.id])

    def advance_bullets(self) -> None:
        for bullet in self.bullets.values():
            bullet.x += bullet.heading.dx * bullet.speed
            bullet.y += bullet.heading.dy * bullet.speed
        self.space.step(1)

    def walled(self, rect: Rect) -> bool:
        return self.terrain.stops_tank(int(rect.left), int(rect.bottom))

    def neighbours(self, mover: Mover, rect: Rect) -> Iterable[Mover]:
        # Half a pixel smaller all round, so that tanks which only touch are not even candidates.
        left, bottom, size = rect.left + 0.5, rect.bottom + 0.5, TANK_SIZE - 1
        find = self.hulls[mover.id].find_others
        near = self.space.near(left, bottom, left + size, bottom + size, find)
        return [self.hulls[body.id] for body in near] if near else ()

    def fits(self, tank: Tank, x: int, y: int) -> bool:
        return has_room(self.hulls[tank.id], square(x, y), self)

    def move(self, tank: Tank, dx: int, dy: int) -> bool:
        """Moves a tank, if the blocking rule lets it."""
        hull = self.hulls[tank.id]
        if not try_move(hull, dx, dy, self):
            return False
        tank.x += dx
        tank.y += dy
        hull.body.position = (tank.x, tank.y)
        self.space.reindex(hull.body)
        return True

    def tanks_in(self, rect: Rect) -> list[Tank]:
        """The solid tanks that overlap `rect`."""
        near = self.space.near(rect.left, rect.bottom, rect.right, rect.top, _FIND_TANKS)
        return [self.tanks[b.id] for b in near if rects_overlap(rect, self.hulls[b.id].rect)]

    def bullets_in(self, rect: Rect, size: int = BULLET_SIZE) -> list[Bullet]:
        """The bullets that overlap `rect`, each taken as a square of `size`."""
        slack = (DUEL_SIZE - BULLET_SIZE) / 2
        near = self.space.near(
            rect.left - slack,
            rect.bottom - slack,
            rect.right + slack,
            rect.top + slack,
            _FIND_BULLETS,
        )
        bullets = (self.bullets[body.id] for body in near)
        return [b for b in bullets if rects_overlap(rect, square(b.x, b.y, size))]
