"""An arena's tanks and bullets as kinematic bodies in a space, brought up to date on demand.

The space is the broad phase for a crowd, and what sprites and the X-ray follow.
"""

from collections.abc import Mapping

from shared.physics import Body, BodyType, Box, Filter, Space
from shared.rules.geometry import Rect
from tanks.rules.state import Bullet, Tank
from tanks.rules.tuning import BULLET_SIZE

# Bodies answer queries alone, so the engine never works out a contact between two of them.
_QUERY, _TANK, _BULLET = (1 << bit for bit in range(3))
_TANK_FILTER, _BULLET_FILTER = Filter(_TANK, _QUERY), Filter(_BULLET, _QUERY)
_FIND_TANKS = Filter(_QUERY, _TANK)


class Bodies:
    def __init__(self) -> None:
        self.space = Space()
        self._places: dict[int, tuple[int, int]] = {}

    def follow(self, tanks: Mapping[int, Tank], bullets: Mapping[int, Bullet]) -> None:
        """A body is kept for as long as its id names the same kind of thing, even over a load."""
        for id, body in list(self.space.bodies.items()):
            kind = tanks[id].kind if id in tanks else "bullet" if id in bullets else None
            if body.kind != kind:
                self.space.remove(body)
                del self._places[id]
        for things in (tanks, bullets):
            for thing in things.values():
                if self._places.get(thing.id) != (thing.x, thing.y):
                    self.place(thing)

    def place(self, thing: Tank | Bullet) -> None:
        at = self._places[thing.id] = (thing.x, thing.y)
        if body := self.space.bodies.get(thing.id):
            body.position = at
            self.space.reindex(body)
            return
        if isinstance(thing, Tank):
            kind, size, filter = thing.kind.value, thing.model.size, _TANK_FILTER
        else:
            kind, size, filter = "bullet", BULLET_SIZE, _BULLET_FILTER
        box = Box(size, size)
        self.space.add(Body(thing.id, kind, box, at, type=BodyType.KINEMATIC, filter=filter))

    def tanks_near(self, rect: Rect) -> list[int]:
        """Half a pixel smaller all round, so that tanks which only touch are not candidates."""
        left, bottom, size = rect.left + 0.5, rect.bottom + 0.5, rect.width - 1
        near = self.space.near(left, bottom, left + size, bottom + size, _FIND_TANKS)
        return [body.id for body in near]
