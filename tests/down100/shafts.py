"""Small shafts, laid out for one test."""

from msgspec.structs import replace

from down100.bot.expert import WALK
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.heroes import HALF, Hero
from down100.rules.kinds import Kind
from down100.rules.platforms import Platform, row_top
from down100.rules.things import IDS_PER_ROW, Thing
from down100.rules.world import Down100World
from shared.physics.oneway import REST_DEPTH
from shared.world import Difficulty, Options

SPEED = 75.0  # px/s: Arcade's on easy. `shaft` moves a hero to any other variant's.
MIDDLE = tuning.COLUMNS // 2


def floor(kind=Kind.PLAIN, row=5, column=MIDDLE):
    """By default it spans x = 144 to 240, with its top at 64."""
    return Platform(row, column, kind)


def standing(platform, x=None, seat=0, life=tuning.MAX_LIFE):
    y = row_top(platform.row, 0) + HALF - REST_DEPTH
    hero = Hero.new(seat, float(platform.x if x is None else x), y, SPEED, platform.id)
    return replace(hero, life=life)


def flying(x, feet, rise=0.0, seat=0, life=tuning.MAX_LIFE):
    """`rise` is relative to the platforms."""
    return replace(Hero.new(seat, float(x), feet + HALF, SPEED + rise, None), life=life)


def thing(kind, row=5, x=192.0, place=0):
    return Thing(row * IDS_PER_ROW + place, kind, row, float(x))


def shaft(platforms, *heroes, things=(), difficulty=Difficulty.EASY, **extras):
    """With only these platforms in sight."""
    options = Options(0, len(heroes), difficulty, {"layout": "classic", **extras})
    variant = MODE.variant(options)
    state = variant.set_up(options)
    for hero, fresh in zip(heroes, state.heroes, strict=True):
        hero.vy, hero.lives = hero.vy - SPEED + fresh.vy, fresh.lives
    state.heroes, state.platforms, state.things = list(heroes), list(platforms), list(things)
    state.deck.next_row = tuning.START_ROW + 8
    return Down100World(state, variant)


def run(world, ticks, *walks):
    """Holds each seat's direction (-1, 0 or 1), and returns the events."""
    commands = [WALK[walk] for walk in (*walks, 0, 0, 0, 0)[: len(world.heroes)]]
    events = []
    for _ in range(ticks):
        world.step(commands)
        events += world.events
    return events


def run_until(world, event_type, *walks):
    for _ in range(600):
        for event in run(world, 1, *walks):
            if event.type == event_type:
                return event
    raise AssertionError(f"no {event_type} in ten seconds")


def installed(extras):
    """False if these options name a variant whose folder has been deleted."""
    return extras.get("variant", "arcade") in MODE.variants()


def types(events):
    return [event.type for event in events]


def depth(world, hero, platform):
    """How far his feet are under its top."""
    return world.top_of(platform) - hero.feet
