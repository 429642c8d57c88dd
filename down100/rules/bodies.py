"""The shaft as the engine has it: rising platforms, upright heroes and a ceiling sensor.

The engine keeps nothing that matters from one tick to the next. The sweep never lets a contact
get deep enough to be pushed apart, and the rules set each hero's velocity before every step. So
bodies built afresh from a `State` continue exactly as the old ones would have.

The one-way rule is applied before the step, so no callback is needed: a hero's filter lets him
meet platforms only on the ticks that end on top of one.
"""

from functools import cache

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.kinds import KINDS
from down100.rules.platforms import Platform
from shared.physics import Body, BodyType, Box, Contact, Filter, Space
from shared.physics.oneway import refusal_figures, riding_figures
from shared.rules.geometry import Point
from shared.rules.overlay import Figure
from shared.world import MAX_SEATS, TICK

HERO, PLATFORM, CEILING = "hero", "platform", "ceiling"  # each body's `kind`
CEILING_ID = MAX_SEATS  # a hero's id is his seat

_HEROES, _PLATFORMS, _CEILINGS = 1, 2, 4
_IN_THE_AIR = Filter(_HEROES, _CEILINGS)
_ON_A_PLATFORM = Filter(_HEROES, _CEILINGS | _PLATFORMS)
_PLATFORM_FILTER = Filter(_PLATFORMS, _HEROES)
_CEILING_FILTER = Filter(_CEILINGS, _HEROES)
_HERO_BOX = Box(tuning.HERO_SIZE, tuning.HERO_SIZE)


@cache
def _box_of(width: int) -> Box:
    return Box(width, tuning.PLATFORM_HEIGHT)


_USUAL_BOX = _box_of(tuning.PLATFORM_WIDTH)


class Bodies:
    def __init__(self) -> None:
        self.space = Space((0, -tuning.GRAVITY))
        self.at_ceiling: set[int] = set()
        """After a step: the seats whose heads are within the ceiling's reach."""
        self._parked: list[Body] = []
        """Platforms that have left, whose bodies the next ones take."""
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
        """Gives him a body, or moves the one he has."""
        at = (hero.x, hero.y)
        if body := self.space.bodies.get(hero.seat):
            body.position = at
        else:
            self.space.add(Body(hero.seat, HERO, _HERO_BOX, at, upright=True, filter=_IN_THE_AIR))

    def place_platform(self, platform: Platform, x: float, top: float, velocity: Point) -> None:
        """Gives it a body, or moves the one it has."""
        id, at = platform.id, (x, top - tuning.PLATFORM_HEIGHT / 2)
        box = _box_of(KINDS[platform.kind].width)
        body = self.space.bodies.get(id)
        if body and body.shape is not box:
            self.remove(id)
            body = None
        if not body and self._parked and box is _USUAL_BOX:
            body = self.space.unpark(self._parked.pop(), id)
        if body:
            body.position, body.velocity = at, velocity
            return
        kinematic = BodyType.KINEMATIC
        self.space.add(
            Body(id, PLATFORM, box, at, type=kinematic, velocity=velocity, filter=_PLATFORM_FILTER)
        )

    def remove(self, id: int) -> None:
        body = self.space.bodies[id]
        if body.shape is _USUAL_BOX:
            self.space.park(body)
            self._parked.append(body)
        else:
            self.space.remove(body)

    def keep_only(self, ids: set[int]) -> None:
        """Removes every other hero and platform."""
        for id in sorted(self.space.bodies.keys() - ids - {CEILING_ID}):
            self.remove(id)

    def aim(self, seat: int, velocity: Point, onto_platform: bool) -> None:
        body = self.space.bodies[seat]
        body.velocity = velocity
        if body.filter is not (wanted := _ON_A_PLATFORM if onto_platform else _IN_THE_AIR):
            body.set_filter(wanted)

    def step(self) -> None:
        self.at_ceiling.clear()
        self.space.step(TICK)

    def figures(self, heroes: list[Hero]) -> list[Figure]:
        """With the contacts that the engine was not asked to solve."""
        figures, bodies = self.space.figures(), self.space.bodies
        riders = {hero.seat: hero.on for hero in heroes}
        for seat, on in riders.items():
            for id, other in bodies.items():
                if id == on and other.kind == HERO:
                    figures += riding_figures(bodies[seat], other)
                elif id > seat and id not in (on, CEILING_ID) and riders.get(id) != seat:
                    figures += refusal_figures(bodies[seat], other)
        return figures

    def _note_ceiling(self, contact: Contact) -> bool:
        self.at_ceiling.add(contact.a.id)
        return False
