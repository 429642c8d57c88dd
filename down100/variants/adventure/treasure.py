"""Gems and their chain, pick-ups, and the shop in which gems are spent."""

from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.shaft import Shaft
from down100.rules.things import Thing, ThingKind
from down100.rules.zones import VAULT_ZONE
from down100.variants.adventure.state import Shop, change_kit, change_quest, quest_of
from down100.variants.adventure.tuning import TUNING
from shared.world import Event

_PADS = TUNING.wares + 1
PADS = tuple(tuning.FIELD_WIDTH * (place + 0.5) / _PADS for place in range(_PADS))
"""The x of each ware's pad, and last that of the door."""


def gain(shaft: Shaft, hero: Hero, gems: int, row: int) -> int:
    """Gives a hero gems from one source on this row, as one link of a chain. Returns the points."""
    quest = quest_of(shaft)
    boon, before = quest.boon(hero.seat), hero.chain
    hero.chain = min(TUNING.longest_chain + boon.longest_chain, before + 1)
    hero.chain_left = TUNING.chain_ticks + boon.chain_ticks
    points = TUNING.gem_points * hero.chain * gems
    hero.gems, hero.score = hero.gems + gems, hero.score + points
    if shaft.course.zone_of_row(row) != VAULT_ZONE:
        change_quest(shaft, gems=quest.gems + gems)
    change_kit(shaft, hero, purse=quest.kits[hero.seat].purse + gems)
    if before:
        shaft.heal(hero, boon.chain_heal)
    # A hero whose chain stops short of the anvil's length gets the helmet at its end.
    forged_at = min(boon.chain_helmet, TUNING.longest_chain + boon.longest_chain)
    if before < forged_at == hero.chain and not hero.helmet:
        hero.helmet = True
        shaft.tell("perk", hero, kind="anvil")
    return points


def take(shaft: Shaft, hero: Hero, thing: Thing) -> None:
    shaft.things.remove(thing)
    if thing.kind is ThingKind.GEM:
        points = gain(shaft, hero, 1, thing.row)
        event = Event("gem", thing.x, shaft.y_of(thing), hero.seat, thing.id, amount=points)
        shaft.events.append(event)
        return
    shaft.tell("pickup", hero, id=thing.id, kind=thing.kind.value)
    hero.helmet |= thing.kind is ThingKind.HELMET
    hero.parachute |= thing.kind is ThingKind.PARACHUTE
    if thing.kind is ThingKind.HEART:
        shaft.heal(hero, TUNING.heart_life)


def attract(shaft: Shaft, hero: Hero, reach: int) -> None:
    """A magnet takes the gems in sight that are within `reach` px of the hero's centre."""
    for gem in [t for t in shaft.things if t.kind is ThingKind.GEM and abs(t.x - hero.x) < reach]:
        across, y = gem.x - hero.x, shaft.y_of(gem)
        if y > 0 and across * across + (y - hero.y) * (y - hero.y) < reach * reach:
            take(shaft, hero, gem)


def pad_at(x: float) -> int | None:
    return next(
        (pad for pad, centre in enumerate(PADS) if abs(x - centre) <= TUNING.pad_reach), None
    )


def run_shop(shaft: Shaft, shop: Shop) -> None:
    """A hero buys by walking onto a pad and standing still. All leave when all are ready."""
    change_quest(shaft, shop=replace(shop, clock=shop.clock + 1))
    if not shop.wares:
        if shop.clock >= TUNING.leaving_ticks:
            change_quest(shaft, shop=None)
            shaft.set_halted(False)
        return
    for hero in shaft.living:
        _serve(shaft, shop, hero)
    kits = quest_of(shaft).kits
    if shop.clock >= TUNING.shop_ticks or all(kits[hero.seat].ready for hero in shaft.living):
        _leave(shaft)


def _serve(shaft: Shaft, shop: Shop, hero: Hero) -> None:
    quest = quest_of(shaft)
    kit, pad = quest.kits[hero.seat], pad_at(hero.x)
    if hero.walk or hero.on is None:
        # Whoever drops onto a pad has not chosen it.
        change_kit(shaft, hero, dwell=None if hero.on is None else 0)
    elif kit.dwell is None or pad is None:
        return
    elif pad >= len(shop.wares):
        change_kit(
            shaft, hero, dwell=kit.dwell + 1, ready=kit.ready or kit.dwell >= TUNING.ready_ticks
        )
    elif not quest.can_buy(hero.seat, perk := shop.wares[pad]):
        return
    elif kit.dwell < TUNING.buy_ticks:
        change_kit(shaft, hero, dwell=kit.dwell + 1)
    else:
        price = quest.price(hero.seat, perk)
        change_kit(shaft, hero, perks=(*kit.perks, perk), purse=kit.purse - price, dwell=0)
        shaft.tell("buy", hero, kind=perk, amount=price)


def _leave(shaft: Shaft) -> None:
    """The door leads to the next zone's first platform, where the heroes stand in a row."""
    change_quest(shaft, shop=Shop(()))
    shaft.remove_platform(shaft.state.platforms[0])
    for place, hero in enumerate(shaft.living):
        shaft.rescue(hero, "shop")
        hero.x += tuning.HERO_SIZE * (place - (len(shaft.living) - 1) / 2)
        hero.stun, hero.blink = TUNING.leaving_ticks, 0
        shaft.bodies.place_hero(hero)
    for hero in shaft.heroes:
        change_kit(shaft, hero, dwell=None, ready=False)
