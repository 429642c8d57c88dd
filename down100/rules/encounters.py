"""What heroes meet: the ceiling, the bottom, and the things in between."""

from collections.abc import Callable

from down100.rules import tuning
from down100.rules.heroes import HALF, Cause, Hero
from down100.rules.platforms import FIRST_ID, row_top
from down100.rules.shaft import Shaft
from down100.rules.things import SIZES, Thing, ThingKind
from shared.world import Event

_ICICLE_DROP = tuning.ICICLE_ROWS * tuning.ROW_GAP - SIZES[ThingKind.ICICLE][1] / 2  # px
_FARTHEST = HALF + max(width for width, _height in SIZES.values()) / 2  # px across, for a touch


def meet_ends(shaft: Shaft, hero: Hero, has_net: bool) -> None:
    if hero.seat in shaft.bodies.at_ceiling:
        # This puts the feet under their platform, so the one-way rule lets the hero through.
        hero.y = tuning.FIELD_HEIGHT - tuning.CEILING_DEPTH - HALF
        hero.vy, hero.on, hero.stood, hero.chute_open = 0.0, None, 0, False
        shaft.bodies.place_hero(hero)
        shaft.hurt(hero, Cause.CEILING, tuning.CEILING_DAMAGE)
    elif hero.y < -HALF and not (has_net or shaft.vigour(hero).has_net):
        shaft.kill(hero, Cause.FALL)
    elif hero.y < -HALF:
        shaft.hurt(hero, Cause.FALL, tuning.NET_DAMAGE)
        if hero.alive:
            shaft.rescue(hero, "net")


def meet_things(shaft: Shaft, take: Callable[[Shaft, Hero, Thing], None]) -> None:
    """Runs the icicles, and calls `take` for any other thing that a hero touches."""
    first_top = row_top(0, shaft.scroll)
    rows = [round((first_top - hero.y + tuning.HOVER) / tuning.ROW_GAP) for hero in shaft.living]
    for thing in tuple(shaft.things):
        if thing.kind is ThingKind.ICICLE:
            _run_icicle(shaft, thing)
        elif thing.row in rows and (hero := toucher(shaft, thing)):
            take(shaft, hero, thing)


def toucher(shaft: Shaft, thing: Thing) -> Hero | None:
    """The nearest hero who overlaps the thing."""
    nearest, least = None, _FARTHEST
    for hero in shaft.living:
        across = abs(hero.x - thing.x)
        if across < least:
            width, height = SIZES[thing.kind]
            if across < HALF + width / 2 and abs(hero.y - shaft.y_of(thing)) < HALF + height / 2:
                nearest, least = hero, across
    return nearest


def _run_icicle(shaft: Shaft, icicle: Thing) -> None:
    """An icicle hangs still until someone stands on the floor below it."""

    def tell(type: str) -> None:
        shaft.events.append(Event(type, icicle.x, shaft.y_of(icicle), id=icicle.id))

    if not icicle.timer:
        below = FIRST_ID + icicle.row + tuning.ICICLE_ROWS
        if any(hero.on == below for hero in shaft.living):
            icicle.timer = 1
            tell("shiver")
        return
    icicle.timer += 1
    if icicle.timer == tuning.ICICLE_SHIVER + 1:
        tell("icicle")
    victim = toucher(shaft, icicle) if icicle.is_falling else None
    if victim or -icicle.lift >= _ICICLE_DROP:
        tell("shatter")
        shaft.things.remove(icicle)
    if victim:
        shaft.hurt(victim, Cause.ICICLE, tuning.ICICLE_DAMAGE)
