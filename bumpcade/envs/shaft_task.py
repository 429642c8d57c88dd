"""Down 100 as a task. `docs/learning.md` lists the vector's fields and the rewards."""

from struct import pack_into
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bumpcade.envs import sketch
from bumpcade.envs.task import Pixels, Task
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.kinds import KINDS, Kind, Traits
from down100.rules.observation import Observation, SeenHero, SeenPlatform
from down100.rules.things import SIZES, ThingKind
from down100.rules.tuning import FIELD_HEIGHT, FIELD_WIDTH, HERO_SIZE
from down100.rules.world import Down100World
from resources import palette
from shared.commands import Command, Direction
from shared.errors import BadValueError
from shared.plain import Plain
from shared.world import MAX_SEATS, Event

ROWS = 6  # of platforms in the vector, from the hero's feet down
_OWN, _A_ROW, _A_HERO, _A_THING = 12, 9, 4, 3  # numbers
_HEROES_AT = _OWN + ROWS * _A_ROW
_THINGS_AT = _HEROES_AT + (MAX_SEATS - 1) * _A_HERO
_LENGTH = _THINGS_AT + 2 * _A_THING
_LIMIT = 4.0  # no number in the vector is further than this from 0
_FAST = 600  # px/s, which the vector calls 1
_NO_THING = (0.0,) * _A_THING

_OWN_REWARDS = {"hurt": -0.1, "die": -1.0, "gem": 0.1, "round_over": 1.0}
_PLATFORM_COLOURS = {
    Kind.SPIKES: palette.RED,
    Kind.SPRING: palette.LIME,
    Kind.FLIP: palette.VIOLET,
    Kind.BELT_LEFT: palette.BLUE,
    Kind.BELT_RIGHT: palette.ORANGE,
    Kind.CART: palette.CLAY,
    Kind.PLANK: palette.SAND,
    Kind.MUSHROOM_LEFT: palette.TEAL,
    Kind.MUSHROOM_RIGHT: palette.PINK,
    Kind.ICE: palette.ICE,
    Kind.PLATE: palette.STONE,
    Kind.VENT: palette.MOSS,
}
_THING_COLOURS = {
    ThingKind.GEM: palette.MINT,
    ThingKind.HEART: palette.CORAL,
    ThingKind.ICICLE: palette.WHITE,
}


def _nature(traits: Traits) -> tuple[float, ...]:
    """Hurts, pushes sideways, throws, gives way, is slippery, moves."""
    sideways = (traits.drift + traits.fling) / tuning.WALK_SPEED
    hurts = 1.0 if traits.damage else 0.5 if traits.burn else 0.0
    quirks = (traits.throw, traits.opens, traits.grip, traits.travel)
    return hurts, sideways, *(float(bool(quirk)) for quirk in quirks)


class ShaftTask(Task):
    mode = MODE
    ticks_a_step = 2
    picture_size = (FIELD_WIDTH, FIELD_HEIGHT)

    def __init__(self, competitive: bool) -> None:
        self._competitive = competitive
        self._natures = {kind: _nature(traits) for kind, traits in KINDS.items()}
        self.actions = [
            Command(heading, fire)
            for fire in ((False, True) if competitive else (False,))
            for heading in (None, Direction.LEFT, Direction.RIGHT)
        ]

    @staticmethod
    def stage_extras(stage: Any) -> Plain:
        """A shaft's stages are its zones, counted from 1."""
        if stage not in range(1, 6):
            raise BadValueError(f"`stage` is a zone of Down 100, from 1 to 5, not {stage!r}.")
        return {"zone": stage - 1}

    def space(self) -> spaces.Box:
        return spaces.Box(-_LIMIT, _LIMIT, (_LENGTH,), np.float32)

    def encode(self, seen: Observation) -> NDArray[np.float32]:
        vector = np.zeros(_LENGTH, np.float32)
        if not (me := seen.me):
            return vector
        x, feet, natures = me.x, me.feet, self._natures
        numbers = [
            1.0, x / FIELD_WIDTH, feet / FIELD_HEIGHT, me.rise / _FAST,
            me.life / tuning.MAX_LIFE, me.on is not None, me.facing, me.slide / _FAST,
            me.shove / 60, seen.speed / _FAST, seen.beat / tuning.BEAT, seen.has_net,
        ]  # fmt: skip
        for p in seen.platforms:
            if p.top <= feet + 1 and not p.is_open:
                numbers += (1.0, (p.x - x) / FIELD_WIDTH, (feet - p.top) / FIELD_HEIGHT)
                numbers += natures[p.kind]
        del numbers[_HEROES_AT:]
        pack_into(f"{len(numbers)}f", vector.data, 0, *numbers)  # quicker than numpy's own way
        if seen.others:
            others = _others(me, seen.others)
            vector[_HEROES_AT : _HEROES_AT + len(others)] = others
        if seen.things:
            vector[_THINGS_AT:] = _nearest(seen, me, icicle=False) + _nearest(seen, me, icicle=True)
        return vector

    def paint(self, seen: Observation) -> Pixels:
        pixels = sketch.blank(*self.picture_size, palette.NIGHT)
        for platform in seen.platforms:
            if not platform.is_open:
                width, height = KINDS[platform.kind].width, tuning.PLATFORM_HEIGHT
                colour = _colour_of(platform, seen.beat)
                sketch.box(pixels, platform.x, platform.top - height / 2, width, height, colour)
        for thing in seen.things:
            colour = _THING_COLOURS.get(thing.kind, palette.CREAM)
            sketch.box(pixels, thing.x, thing.y, *SIZES[thing.kind], colour)
        depth = tuning.CEILING_DEPTH
        sketch.box(
            pixels, FIELD_WIDTH / 2, FIELD_HEIGHT - depth / 2, FIELD_WIDTH, depth, palette.RED
        )
        for hero in filter(None, (*seen.others, seen.me)):
            colour, y = palette.GOLD if hero is seen.me else palette.SKY, hero.feet + HERO_SIZE / 2
            sketch.box(pixels, hero.x, y, HERO_SIZE, HERO_SIZE, colour)
            sketch.box(pixels, hero.x + 8 * hero.facing, y + 6, 6, 8, palette.INK)
            sketch.box(pixels, hero.x, y - 10, 2 * hero.life, 4, palette.CRIMSON)
        return pixels

    def reward(self, event: Event, seat: int, world: Down100World) -> float:
        if event.seat == seat:
            return _OWN_REWARDS.get(event.type, 0.0)
        return float(event.type == "floor" and not self._competitive and world.heroes[seat].alive)

    def facts(self, world: Down100World, seat: int) -> Plain:
        return {"floor": world.floor}


def _others(me: SeenHero, others: list[SeenHero]) -> list[float]:
    numbers: list[float] = []
    for hero in others:
        across, up = (hero.x - me.x) / FIELD_WIDTH, (hero.feet - me.feet) / FIELD_HEIGHT
        numbers += (1.0, across, up, hero.shove / 60)
    return numbers


def _nearest(seen: Observation, me: SeenHero, *, icicle: bool) -> tuple[float, ...]:
    offsets = [
        ((thing.x - me.x) / FIELD_WIDTH, (thing.y - me.feet) / FIELD_HEIGHT)
        for thing in seen.things
        if (thing.kind is ThingKind.ICICLE) == icicle
    ]
    return (1.0, *min(offsets, key=lambda at: abs(at[0]) + abs(at[1]))) if offsets else _NO_THING


def _colour_of(platform: SeenPlatform, beat: int) -> palette.Colour:
    if KINDS[platform.kind].burn and beat >= tuning.WARM_FROM:
        return palette.RED if beat >= tuning.HOT_FROM else palette.RUST
    return _PLATFORM_COLOURS.get(platform.kind, palette.MIST)
