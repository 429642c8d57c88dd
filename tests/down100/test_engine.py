"""The engine decides who stands on what: blind it, and nobody does."""

import pytest

from down100.mode import MODE
from down100.rules.bodies import HERO, PLATFORM
from shared.commands import IDLE
from shared.physics import Filter
from shared.world import Options


def switch_off_the_contacts(world):
    for body in world.space.bodies.values():
        if body.kind == PLATFORM:
            body.set_filter(Filter(0, 0))


def refuse_in_pre_solve(world):
    world.space.on_contact(HERO, PLATFORM, pre_solve=lambda _contact: False)


def landing_of(blind):
    """The events and the footing of a hero who is dropped onto the first platform."""
    world = MODE.create(Options(seed=1))
    hero = world.heroes[0]
    hero.y, hero.on, hero.life = hero.y + 20, None, 5
    world.bodies.place_hero(hero)
    blind(world)
    events = []
    for _ in range(14):
        world.step([IDLE])
        events += [event.type for event in world.events]
    return events, hero.on


def test_an_accepted_contact_is_a_landing():
    events, on = landing_of(lambda _world: None)
    assert events == ["land", "heal"] and on is not None


@pytest.mark.parametrize("blind", [switch_off_the_contacts, refuse_in_pre_solve])
def test_with_no_accepted_contact_there_is_no_landing(blind):
    assert landing_of(blind) == ([], None)


@pytest.mark.parametrize("sighted", [True, False])
def test_a_hero_rides_another_only_through_their_contact(sighted):
    world = MODE.create(Options(seed=1, players=2))
    carrier, rider = world.heroes
    rider.x, rider.y, rider.on = carrier.x, carrier.y + 40, None
    world.bodies.place_hero(rider)
    if not sighted:
        world.space.on_contact(HERO, HERO, pre_solve=lambda _contact: False)
    footings = set()
    for _ in range(12):
        world.step([IDLE, IDLE])
        footings.add(rider.on)
    assert (carrier.seat in footings) == sighted
