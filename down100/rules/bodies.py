"""The shaft as the engine has it: rising platforms, upright heroes and a ceiling sensor.

The engine keeps nothing that matters from one tick to the next. The sweep never lets a contact
get deep enough to be pushed apart, and the rules set each hero's velocity before every step. So
bodies built afresh from a `State` continue exactly as the old ones would have.
"""

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.platforms import Platform
from shared.overlay import Figure
from shared.physics import Body, BodyType, Box, Contact, Filter, Space
from shared.physics.oneway import OneWay
from shared.world import TICK

HERO, PLATFORM, CEILING = "hero", "platform", "ceiling"  # each body's `kind`
CEILING_ID = 2

_HEROES, _PLATFORMS, _CEILINGS = 1, 2, 4
_HERO_FILTER = Filter(_HEROES, _HEROES | _PLATFORMS | _CEILINGS)
_PLATFORM_FILTER = Filter(_PLATFORMS, _HEROES)
_CEILING_FILTER = Filter(_CEILINGS, _HEROES)
_HERO_BOX = Box(tuning.HERO_SIZE, tuning.HERO_SIZE)
_PLATFORM_BOX = Box(tuning.PLATFORM_WIDTH, tuning.PLATFORM_HEIGHT)


class Bodies:
    def __init__(self) -> None:
        self.space = Space((0, -tuning.GRAVITY))
        self.one_way = OneWay(self.space, HERO, PLATFORM, HERO)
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

    def add_hero(self, hero: Hero) -> None:
        at = (hero.x, hero.y)
        self.space.add(Body(hero.seat, HERO, _HERO_BOX, at, upright=True, filter=_HERO_FILTER))

    def add_platform(self, platform: Platform, top: float, speed: float) -> None:
        self.space.add(
            Body(
                platform.id,
                PLATFORM,
                _PLATFORM_BOX,
                (platform.x, top - tuning.PLATFORM_HEIGHT / 2),
                type=BodyType.KINEMATIC,
                velocity=(0, speed),
                filter=_PLATFORM_FILTER,
            )
        )

    def remove(self, id: int) -> None:
        self.space.remove(self.space.bodies[id])

    def step(self) -> None:
        self.at_ceiling.clear()
        self.one_way.step(TICK)

    def figures(self) -> list[Figure]:
        return [*self.space.figures(), *self.one_way.figures()]

    def _note_ceiling(self, contact: Contact) -> bool:
        self.at_ceiling.add(contact.a.id)
        return False
