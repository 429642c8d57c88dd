"""Crates, and what each item does."""

from collections.abc import Callable
from functools import lru_cache

from down100.rules.bodies import Prop
from down100.rules.heroes import Hero
from down100.rules.kinds import KINDS
from down100.rules.platforms import Platform
from down100.rules.shaft import Shaft
from down100.rules.things import IDS_PER_ROW, SIZES, Thing, ThingKind
from down100.variants.versus.shove import stick_bomb, throw
from down100.variants.versus.state import TUNING, Blow, Item, by_place, kit_of, targets
from shared.rules.geometry import Rect
from shared.rules.rng import Rng

_CRATE_STREAM, _ITEM_STREAM = 1 << 42, 1 << 43
_FIRST_CRATE = -100  # body ids, counting down by row


def crate_on(seed: int, row: Platform, on_route: bool) -> list[Thing]:
    """Most crates lie off the fair route, and some on spikes."""
    share = TUNING.crates_on_route if on_route else TUNING.crates_off_route
    if KINDS[row.kind].travel or Rng.seeded(seed, _CRATE_STREAM + row.row).below(100) >= share:
        return []
    return [Thing(row.row * IDS_PER_ROW, ThingKind.CRATE, row.row, row.x)]


@lru_cache(64)
def item_in(seed: int, row: int) -> Item:
    return Rng.seeded(seed, _ITEM_STREAM + row).choice(TUNING.stock)


def crates(shaft: Shaft) -> list[Thing]:
    return [thing for thing in shaft.things if thing.kind is ThingKind.CRATE]


def crate_bodies(shaft: Shaft) -> list[Prop]:
    size, velocity = SIZES[ThingKind.CRATE], (0, shaft.speed)
    return [
        Prop(
            _FIRST_CRATE - crate.row,
            Rect.around(crate.x, shaft.y_of(crate), *size),
            velocity,
            False,
        )
        for crate in crates(shaft)
    ]


def open_crates(shaft: Shaft) -> None:
    """Everyone who touches a crate on one tick gets what is in it."""
    opened = set()
    for hero in shaft.living:
        for id in shaft.bodies.touched_props(hero.seat):
            if id <= _FIRST_CRATE:
                opened.add(_FIRST_CRATE - id)
                give(shaft, hero, item_in(shaft.options.seed, _FIRST_CRATE - id))
    for crate in crates(shaft) if opened else ():
        if crate.row in opened:
            shaft.things.remove(crate)


def give(shaft: Shaft, hero: Hero, item: Item) -> None:
    kit = kit_of(shaft, hero)
    shaft.tell("crate", hero, kind=item.value)
    if item is Item.LIFE:
        hero.lives += 1
    elif item is Item.BUBBLE:
        kit.bubble, kit.fuse = TUNING.bubble_ticks, 0
    else:
        kit.item = item


def use_item(shaft: Shaft, hero: Hero) -> None:
    """An item is kept while it has nobody to work on."""
    kit = kit_of(shaft, hero)
    if kit.item not in _USES or not (rival := nearest_rival(shaft, hero)):
        return
    item, kit.item = kit.item, None
    hero.shove = hero.shove or TUNING.shove_wind_up + TUNING.shove_wait - TUNING.item_wait
    shaft.tell("use", hero, id=rival.seat, kind=item.value)
    _USES[item](shaft, hero, rival)


def nearest_rival(shaft: Shaft, hero: Hero) -> Hero | None:
    """Whom a bomb or a swap would go for."""
    rivals = targets(shaft, hero.seat)
    return min(rivals, key=lambda h: abs(h.x - hero.x) + abs(h.y - hero.y), default=None)


def _lob_bomb(shaft: Shaft, hero: Hero, rival: Hero) -> None:
    stick_bomb(shaft, rival, hero.seat, TUNING.fuse_ticks)


def _swap(shaft: Shaft, hero: Hero, rival: Hero) -> None:
    """Both heroes start from rest, so whoever is swapped into a fall has a moment to steer."""
    here, there = (hero.x, hero.y), (rival.x, rival.y)
    shaft.put(hero, there)
    shaft.put(rival, here)
    shaft.tell("swapped", rival, id=hero.seat)


def _set_off_quake(shaft: Shaft, hero: Hero, _rival: Hero) -> None:
    kit_of(shaft, hero).quake = TUNING.quake_warning


_USES: dict[Item, Callable[[Shaft, Hero, Hero], None]] = {
    Item.BOMB: _lob_bomb,
    Item.SWAP: _swap,
    Item.QUAKE: _set_off_quake,
}
THROWN = frozenset(_USES)
"""The items that a press of fire sets off, in place of a shove."""


def run_timers(shaft: Shaft) -> None:
    quaking, blasted = [], []
    for hero in by_place(shaft.heroes):
        kit = kit_of(shaft, hero)
        quaking += [hero] * (kit.quake == 1)
        blasted += [hero] * (kit.fuse == 1 and hero.alive)
        kit.bubble, kit.fuse, kit.quake = (max(0, t - 1) for t in (kit.bubble, kit.fuse, kit.quake))
    shaken = [(h, v) for h in quaking for v in targets(shaft, h.seat) if shaft.platform_under(v)]
    for hero in quaking:
        shaft.tell("quake", hero)
    for hero, victim in shaken:
        knock_down(shaft, victim, TUNING.quake_stun)
        shaft.tell("quaked", victim, id=hero.seat)
    for victim in blasted:
        shaft.tell("blast", victim, id=kit_of(shaft, victim).bomber)
        throw(victim, 0, TUNING.bomb_stun)
        shaft.hurt(victim, Blow.BOMB, TUNING.bomb_damage)


def knock_down(shaft: Shaft, victim: Hero, stun: int) -> None:
    """With the feet just under their platform, the one-way rule lets the hero through it."""
    if victim.on is not None:
        shaft.put(victim, (victim.x, victim.y - 1))
    throw(victim, 0, stun)
