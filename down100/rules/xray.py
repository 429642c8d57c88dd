"""What the X-ray shows beside the engine's bodies: all that the rules test for themselves."""

from collections.abc import Iterator

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.kinds import KINDS
from down100.rules.platforms import Heat, Platform, row_top
from down100.rules.shaft import Shaft
from down100.rules.things import SIZES, Thing, ThingKind
from shared.rules.geometry import Rect
from shared.rules.overlay import BoxFigure, CircleFigure, Figure, LineFigure, Role

_ARROW_SECONDS = 0.2  # a speed is drawn as the distance that it covers in this time
_HEAT_ROLES = {Heat.COLD: Role.SENSOR, Heat.WARM: Role.PROPOSED, Heat.HOT: Role.BLOCKED}
_HEAT_HEIGHT = 4  # px


def figures(shaft: Shaft, has_net: bool) -> list[Figure]:
    found = shaft.bodies.figures()
    for platform in shaft.platforms.values():
        found += _of_platform(shaft, platform)
    for thing in shaft.things:
        found += _of_thing(shaft, thing)
    for hero in shaft.living:
        found += _of_hero(shaft, hero)
    if has_net:
        found.append(LineFigure(((0, 1), (tuning.FIELD_WIDTH, 1)), Role.SENSOR, dashed=True))
    return found


def _of_platform(shaft: Shaft, platform: Platform) -> Iterator[Figure]:
    traits, x, top = KINDS[platform.kind], shaft.x_of(platform), shaft.top_of(platform)
    middle = top - tuning.PLATFORM_HEIGHT / 2
    if traits.travel:
        half = traits.travel + traits.width / 2
        rail = ((platform.x - half, middle), (platform.x + half, middle))
        yield LineFigure(rail, Role.PATH, dashed=True)
        yield _arrow(x, middle, shaft.speed_of(platform), 0, Role.KINEMATIC)
    if traits.steam:
        steam = Rect.around(x, top + traits.steam / 2, traits.width, traits.steam)
        yield BoxFigure(steam, Role.SENSOR)
    if traits.burn:
        glow = Rect.around(x, top + _HEAT_HEIGHT / 2, traits.width, _HEAT_HEIGHT)
        yield BoxFigure(glow, _HEAT_ROLES[shaft.heat], filled=shaft.heat is Heat.HOT)
    if traits.fling:
        yield _arrow(x, top, traits.fling / 2, traits.throw / 2, Role.PATH)
    if traits.breaks and platform.timer:
        worn = Rect.around(x, middle, traits.width * platform.wear, tuning.PLATFORM_HEIGHT)
        yield BoxFigure(worn, Role.REFUSED, filled=True)


def _of_thing(shaft: Shaft, thing: Thing) -> Iterator[Figure]:
    y = shaft.y_of(thing)
    role = Role.BLOCKED if thing.is_falling else Role.SENSOR
    yield BoxFigure(Rect.around(thing.x, y, *SIZES[thing.kind]), role, filled=bool(thing.timer))
    if thing.kind is ThingKind.ICICLE:
        floor = row_top(thing.row + tuning.ICICLE_ROWS, shaft.scroll)
        yield LineFigure(((thing.x, y), (thing.x, floor)), Role.PATH, dashed=True)


def _of_hero(shaft: Shaft, hero: Hero) -> Iterator[Figure]:
    if hero.slide:
        yield _arrow(hero.x, hero.y, hero.slide, 0, Role.DYNAMIC)
    if shaft.course.darkness_at(shaft.scroll):
        yield CircleFigure((hero.x, hero.y), tuning.LAMP_RADIUS, Role.SENSOR)


def _arrow(x: float, y: float, across: float, up: float, role: Role) -> Figure:
    tip = (x + across * _ARROW_SECONDS, y + up * _ARROW_SECONDS)
    return LineFigure(((x, y), tip), role, arrow=True)
