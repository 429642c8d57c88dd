"""What must be true of a shaft after every tick, whatever was pressed."""

from collections.abc import Iterator
from itertools import pairwise

from down100.rules import tuning
from down100.rules.heroes import HALF_FEET, MAX_X, MIN_X, Hero
from down100.rules.kinds import KINDS
from down100.rules.world import Down100World
from shared.physics.oneway import FORGIVENESS
from shared.world import TICK, Status

_ROUNDING = 1e-6  # px


def check(world: Down100World) -> None:
    """Raises AssertionError, naming the tick and everything that is wrong with it."""
    problems = list(_shaft_problems(world))
    for hero in world.heroes:
        problems += (f"hero {hero.seat} {problem}" for problem in _hero_problems(world, hero))
    if problems:
        raise AssertionError(f"tick {world.tick}: {'; '.join(problems)}")


def _shaft_problems(world: Down100World) -> Iterator[str]:
    if any(below - above != 1 for above, below in pairwise(world.platforms)):
        yield "a row is missing"
    for id, platform in world.platforms.items():
        x, y = world.space.bodies[id].position
        top = y + tuning.PLATFORM_HEIGHT / 2
        if abs(x - world.x_of(platform)) > _ROUNDING or abs(top - world.top_of(platform)) > 1e-3:
            yield f"platform {id} and its body have parted"
    living = [hero for hero in world.heroes if hero.alive]
    props = len(world.variant.props(world))
    if len(world.space.bodies) != len(world.platforms) + len(living) + props + 1:
        yield "a body is left over"
    if living != world.living:
        yield "the list of the living is wrong"
    if len({thing.id for thing in world.things}) < len(world.things):
        yield "two things share an id"
    if not world.variant.competitive and (world.status is Status.LOST) == bool(living):
        yield f"the game is {world.status} with {len(living)} alive"


def _hero_problems(world: Down100World, hero: Hero) -> Iterator[str]:
    if not 0 <= hero.life <= tuning.MAX_LIFE or hero.alive != (hero.life > 0):
        yield f"has {hero.life} life and is {'alive' if hero.alive else 'dead'}"
    if not MIN_X - _ROUNDING <= hero.x <= MAX_X + _ROUNDING:
        yield "is in a wall"
    if not hero.alive:
        return
    body = world.space.bodies[hero.seat]
    if body.angle or body.spin:
        yield "has turned"
    if tuple(body.position) != (hero.x, hero.y):
        yield "and his body have parted"
    if hero.head > tuning.FIELD_HEIGHT - tuning.CEILING_REACH + _ROUNDING:
        yield "is in the ceiling"
    if any(event.seat == hero.seat and event.kind == "ceiling" for event in world.events):
        return
    if hero.on is not None:
        platform = world.platform_under(hero)
        top = world.top_of(platform) if platform else world.heroes[hero.on].head
        if not 0 <= top - hero.feet < FORGIVENESS:
            yield f"has sunk {top - hero.feet:.2f} px"
    elif tunnelled := _passed_through(world, hero):
        yield f"has passed through platform {tunnelled}"


def _passed_through(world: Down100World, hero: Hero) -> int | None:
    """A closed platform under his feet whose top they have crossed, downward, in this tick."""
    # Gravity has pulled once since he moved.
    fallen = (world.speed - hero.vy - world.course.climate.gravity * TICK) * TICK
    for id, platform in world.platforms.items():
        traits = KINDS[platform.kind]
        over = abs(world.x_of(platform) - hero.x) < traits.width / 2 + HALF_FEET - _ROUNDING
        # A flip floor that is at rest now may have been open during the step.
        solid = not traits.opens or 0 < platform.timer <= traits.hold
        if over and solid and _ROUNDING < world.top_of(platform) - hero.feet < fallen:
            return id
    return None
