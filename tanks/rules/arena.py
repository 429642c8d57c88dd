"""What is on the field, and who touches whom.

Every tank and bullet is a kinematic body. The space finds the candidates, by category, and the
exact rect test decides: a step reports what bullets have met, and a tank asks before it moves.
A tank and its bullets are one group, so they never meet. The unit of time is the tick, so that
whole pixels stay whole.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from shared.commands import Direction
from shared.physics import ALL, Body, Box, Contact, Filter, Space
from shared.rules.blocking import Mover, has_room, try_move
from shared.rules.geometry import Rect, rects_overlap
from tanks.rules.state import ENEMIES, SOLID, Bullet, Phase, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import BULLET_SIZE, DUEL_SIZE, TANK_SIZE

T = TypeVar("T")
TANK, BULLET = "tank", "bullet"  # each body's `kind`
_QUERY, _TEAMS = 1, range(ENEMIES + 1)
_TANK_OF, _BULLET_OF = [2 << 2 * team for team in _TEAMS], [4 << 2 * team for team in _TEAMS]
_TANKS, _BULLETS = sum(_TANK_OF), sum(_BULLET_OF)
_filter = lru_cache(maxsize=256)(Filter)
_GHOST, _ANY_TANK, _ANY_BULLET = Filter(0, 0), Filter(_QUERY, _TANKS), Filter(_QUERY, _BULLETS)
ENEMY_BULLETS = Filter(_QUERY, _BULLET_OF[ENEMIES])
_BULLET_BOX = Box(DUEL_SIZE, DUEL_SIZE)  # the larger of a bullet's two sizes


def _filter_of(tank: Tank) -> Filter:
    """Nothing meets a tank that twinkles or explodes."""
    return _filter(_TANK_OF[tank.team], ALL - _TANKS, tank.id) if tank.phase is SOLID else _GHOST


def square(x: int, y: int, size: int = TANK_SIZE) -> Rect:
    return Rect(x - size // 2, y - size // 2, size, size)


@dataclass(slots=True, eq=False, kw_only=True)
class Hull(Mover):
    """A tank as the blocking rule moves it, and the surroundings as that tank meets them."""

    arena: "Arena"
    tank: Tank
    body: Body
    others: Filter

    def walled(self, rect: Rect) -> bool:
        left, bottom, size = int(rect.left), int(rect.bottom), int(rect.width)
        return self.arena.terrain.stops_tank(left, bottom, size, self.tank.afloat)

    def neighbours(self, mover: Mover, rect: Rect) -> list["Hull"]:
        near = self.arena.space.near(rect, self.others)
        return [self.arena.hulls[body.id] for body in near] if near else []


class Arena:
    """Both `tanks` and `bullets` are in order of id, which is the order that they act in."""

    def __init__(self, terrain: Terrain, friendly_fire: bool) -> None:
        self.terrain, self.space = terrain, Space()
        self.space.on_contact(BULLET, TANK, pre_solve=self._note)
        self.space.on_contact(BULLET, BULLET, pre_solve=self._note)
        self.tanks: dict[int, Tank] = {}
        self.bullets: dict[int, Bullet] = {}
        self.hulls: dict[int, Hull] = {}
        self.contacts: defaultdict[int, set[int]] = defaultdict(set)
        """By id: what the space has found against each bullet or tank on this tick."""
        self._masks = [ALL - _TANK_OF[team] - _BULLET_OF[team] for team in _TEAMS]
        """By team: what its bullets can meet."""
        if friendly_fire:
            self._masks[:ENEMIES] = [ALL] * ENEMIES

    def refill(self, terrain: Terrain, tanks: Iterable[Tank], bullets: Iterable[Bullet]) -> None:
        """Replaces all that is on the field. Bodies that are still wanted are reused."""
        self.terrain = terrain
        for things in (self.tanks, self.hulls, self.bullets):
            things.clear()
        for tank in tanks:
            self.add_tank(tank)
        for bullet in bullets:
            self._place(bullet)
        for id in sorted(self.space.bodies.keys() - self.tanks.keys() - self.bullets.keys()):
            self.space.remove(self.space.bodies[id])

    def add_tank(self, tank: Tank) -> None:
        id, size, at = tank.id, tank.model.size, (tank.x, tank.y)
        body = self.space.place(id, TANK, Box(size, size), at, (0, 0), _filter_of(tank))
        self.tanks[id], rect, others = tank, square(*at, size), _filter(_QUERY, _TANKS, id)
        self.hulls[id] = Hull(id, rect, arena=self, tank=tank, body=body, others=others)

    def set_phase(self, tank: Tank, phase: Phase, until: int) -> None:
        tank.phase, tank.phase_until = phase, until
        self.hulls[tank.id].body.set_filter(_filter_of(tank))

    def remove_tank(self, tank: Tank) -> None:
        del self.tanks[tank.id]
        self.space.remove(self.hulls.pop(tank.id).body)

    def add_bullet(self, bullet: Bullet) -> None:
        """It has missed this tick's step, so the space is asked what it has met."""
        body = self._place(bullet)
        for other in self.space.near(square(bullet.x, bullet.y, DUEL_SIZE), body.filter):
            self._pair(bullet.id, other.id)

    def aim(self, bullet: Bullet, x: int, y: int, heading: Direction) -> None:
        """Sends a bullet on from there."""
        bullet.x, bullet.y, bullet.heading = x, y, heading
        self.add_bullet(bullet)

    def remove_bullet(self, bullet: Bullet) -> None:
        del self.bullets[bullet.id]
        self.space.remove(self.space.bodies[bullet.id])

    def advance_bullets(self) -> None:
        self.contacts.clear()
        self.space.step(1)
        bodies = self.space.bodies
        for id, bullet in self.bullets.items():
            x, y = bodies[id].position
            bullet.x, bullet.y = int(x), int(y)

    def fits(self, tank: Tank, x: int, y: int) -> bool:
        hull = self.hulls[tank.id]
        return has_room(hull, square(x, y, tank.model.size), hull)

    def move(self, tank: Tank, dx: int, dy: int) -> bool:
        """Moves a tank, if the blocking rule lets it."""
        hull = self.hulls[tank.id]
        if not try_move(hull, dx, dy, hull):
            return False
        hull.body.position = tank.x, tank.y = tank.x + dx, tank.y + dy
        self.space.reindex(hull.body)
        return True

    def tanks_in(self, rect: Rect) -> list[Tank]:
        """The solid tanks that overlap `rect`."""
        near = self.space.near(rect, _ANY_TANK)
        return [self.tanks[b.id] for b in near if rects_overlap(rect, self.hulls[b.id].rect)]

    def bullets_in(self, rect: Rect, whose: Filter = _ANY_BULLET) -> list[Bullet]:
        """The bullets that overlap `rect`."""
        near = [self.bullets[body.id] for body in self.space.near(rect, whose)]
        return near and [b for b in near if rects_overlap(rect, square(b.x, b.y, BULLET_SIZE))]

    def met_by(self, thing: Tank | Bullet, among: dict[int, T]) -> list[T]:
        """The candidates for a hit on this tick, by id, that are among `tanks` or `bullets`."""
        return [among[id] for id in sorted(self.contacts.get(thing.id, ())) if id in among]

    def strikes(self, bullet: Bullet, tank: Tank) -> bool:
        tip = square(bullet.x, bullet.y, BULLET_SIZE)
        return tank.phase is SOLID and rects_overlap(tip, self.hulls[tank.id].rect)

    def _place(self, bullet: Bullet) -> Body:
        self.bullets[bullet.id], way, speed = bullet, bullet.heading, bullet.speed
        filter = _filter(_BULLET_OF[bullet.team], self._masks[bullet.team], bullet.owner)
        at, velocity = (bullet.x, bullet.y), (way.dx * speed, way.dy * speed)
        return self.space.place(bullet.id, BULLET, _BULLET_BOX, at, velocity, filter)

    def _note(self, contact: Contact) -> bool:
        self._pair(contact.a.id, contact.b.id)
        return False

    def _pair(self, a: int, b: int) -> None:
        self.contacts[a].add(b)
        self.contacts[b].add(a)
