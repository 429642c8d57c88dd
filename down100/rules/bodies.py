"""The shaft's bodies: rising platforms, upright heroes and a ceiling sensor.

The engine keeps nothing that matters from one tick to the next. The sweep never lets a contact
get deep enough to be pushed apart, and the rules set each hero's velocity before every step. So
bodies built afresh from a `State` continue exactly as the old ones would have.
"""

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.kinds import KINDS
from down100.rules.platforms import Platform
from shared.physics import Body, BodyType, Box, Contact, Filter, Space
from shared.physics.oneway import OneWay
from shared.rules.geometry import Point
from shared.rules.overlay import Figure
from shared.world import MAX_SEATS, TICK

HERO, PLATFORM, CEILING = "hero", "platform", "ceiling"  # each body's `kind`
CEILING_ID = MAX_SEATS  # a hero's id is the seat

_HEROES, _PLATFORMS, _CEILINGS = 1, 2, 4
_HERO_FILTER = Filter(_HEROES, _HEROES | _PLATFORMS | _CEILINGS)
_PLATFORM_FILTER = Filter(_PLATFORMS, _HEROES)
_CEILING_FILTER = Filter(_CEILINGS, _HEROES)
_HERO_BOX = Box(tuning.HERO_SIZE, tuning.HERO_SIZE)


class Bodies:
    def __init__(self) -> None:
        self.space = Space((0, -tuning.GRAVITY))
        self.one_way = OneWay(self.space, HERO, PLATFORM, HERO)
        """Heroes stand on platforms and on heads, and pass through both from any other side."""
        self.at_ceiling: set[int] = set()
        """After a step: the seats whose heads are within the ceiling's reach."""
        # A solid ceiling would let a rising platform squeeze a hero through it.
        depth = tuning.HERO_SIZE
        centre = (tuning.FIELD_WIDTH / 2, tuning.FIELD_HEIGHT - tuning.CEILING_REACH + depth / 2)
        self.space.add(
            Body(
                CEILING_ID,
                CEILING,
                Box(tuning.FIELD_WIDTH, depth),
                centre,
                type=BodyType.STATIC,
                sensor=True,
                filter=_CEILING_FILTER,
            )
        )
        self.space.on_contact(HERO, CEILING, pre_solve=self._note_ceiling)

    def place_hero(self, hero: Hero) -> None:
        """Moves the hero's body, or adds one."""
        at = (hero.x, hero.y)
        if body := self.space.bodies.get(hero.seat):
            body.position = at
        else:
            self.space.add(Body(hero.seat, HERO, _HERO_BOX, at, upright=True, filter=_HERO_FILTER))

    def place_platform(self, platform: Platform, x: float, top: float, velocity: Point) -> None:
        """Moves the platform's body, or adds one."""
        id, at = platform.id, (x, top - tuning.PLATFORM_HEIGHT / 2)
        box = Box(KINDS[platform.kind].width, tuning.PLATFORM_HEIGHT)
        body = self.space.bodies.get(id)
        if body and body.shape == box:
            body.position, body.velocity = at, velocity
            return
        if body:
            self.remove(id)
        kinematic = BodyType.KINEMATIC
        self.space.add(
            Body(id, PLATFORM, box, at, type=kinematic, velocity=velocity, filter=_PLATFORM_FILTER)
        )

    def remove(self, id: int) -> None:
        self.space.remove(self.space.bodies[id])

    def keep_only(self, ids: set[int]) -> None:
        """Removes every other hero and platform."""
        for id in sorted(self.space.bodies.keys() - ids - {CEILING_ID}):
            self.remove(id)

    def step(self) -> None:
        self.at_ceiling.clear()
        self.one_way.step(TICK)

    def figures(self) -> list[Figure]:
        return self.space.figures() + self.one_way.figures()

    def _note_ceiling(self, contact: Contact) -> bool:
        self.at_ceiling.add(contact.a.id)
        return False
