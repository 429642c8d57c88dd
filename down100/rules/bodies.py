"""The shaft's bodies: rising platforms, upright heroes and a ceiling sensor.

The engine keeps nothing that matters from one tick to the next. The sweep never lets a contact
get deep enough to be pushed apart, and the rules set each hero's velocity before every step. So
bodies built afresh from a `State` continue exactly as the old ones would have.
"""

from collections.abc import Sequence
from typing import NamedTuple

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.kinds import KINDS
from down100.rules.platforms import Platform
from shared.physics import Body, BodyType, Box, Contact, Filter, Space
from shared.physics.oneway import Edge, OneWay
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import Figure
from shared.world import MAX_SEATS, TICK

HERO, PLATFORM, CEILING, PROP = "hero", "platform", "ceiling", "prop"  # each body's `kind`
CEILING_ID = MAX_SEATS  # a hero's id is the seat

_HEROES, _PLATFORMS, _CEILINGS = 1, 2, 4
_HERO_FILTER = Filter(_HEROES, _HEROES | _PLATFORMS | _CEILINGS)
_PLATFORM_FILTER = Filter(_PLATFORMS, _HEROES)
_CEILING_FILTER = Filter(_CEILINGS, _HEROES)
_HERO_BOX = Box(tuning.HERO_SIZE, tuning.HERO_SIZE)
_PROP_LIP = 3  # px by which a prop's top overhangs, so that a landing wins over a graze


class Prop(NamedTuple):
    """A kinematic body of a variant's own, such as a creature."""

    id: int
    """A prop's id is negative."""
    box: Rect
    velocity: Point
    has_top: bool = True
    """Heroes land on it as on a platform. The variant must then send them on their way."""


class Bodies:
    def __init__(self, gravity: float) -> None:
        self.space = Space((0, -gravity), iterations=1)  # a landing has one contact to solve
        self.one_way = OneWay(self.space, HERO, PLATFORM, HERO, PROP)
        """Heroes stand on platforms and on heads, and pass through both from any other side."""
        self.prop_tops: list[Edge] = []
        self._prop_ids: set[int] = set()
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
        box = Box(KINDS[platform.kind].width, tuning.PLATFORM_HEIGHT)
        at = (x, top - tuning.PLATFORM_HEIGHT / 2)
        self.space.place(platform.id, PLATFORM, box, at, velocity, _PLATFORM_FILTER)

    def place_props(self, props: Sequence[Prop]) -> None:
        """Makes these the only props, each where it is now and moving as the next step moves it."""
        if not (props or self._prop_ids):
            return
        gone, self._prop_ids, self.prop_tops = self._prop_ids, set(), []
        for id, box, velocity, has_top in props:
            self._prop_ids.add(id)
            shape = Box(box.width, box.height)
            self.space.place(id, PROP, shape, box.centre, velocity, _PLATFORM_FILTER)
            if has_top:
                ahead = box.moved(velocity[0] * TICK, 0).inset(-_PROP_LIP, 0)
                self.prop_tops.append(Edge(id, ahead.left, ahead.right, box.top, velocity[1]))
        for id in sorted(gone - self._prop_ids):
            self.remove(id)

    def remove(self, id: int) -> None:
        self.space.remove(self.space.bodies[id])

    def keep_only(self, ids: set[int]) -> None:
        """Removes every other hero and platform."""
        for id in sorted(self.space.bodies.keys() - ids - self._prop_ids - {CEILING_ID}):
            self.remove(id)

    def step(self) -> None:
        self.at_ceiling.clear()
        self.one_way.step(TICK)

    def touched_props(self, seat: int) -> list[int]:
        """After a step: the props that the engine found this hero inside, and not on top of."""
        return sorted(b.id for a, b in self.one_way.refused if a.id == seat and b.kind == PROP)

    def figures(self) -> list[Figure]:
        return self.space.figures() + self.one_way.figures()

    def _note_ceiling(self, contact: Contact) -> bool:
        self.at_ceiling.add(contact.a.id)
        return False
