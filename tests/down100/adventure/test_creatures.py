"""Stomps, bites and the dive."""

import pytest
from pytest import approx

from down100.rules import tuning
from down100.rules.bodies import HERO, PROP
from down100.rules.kinds import Kind
from down100.variants.adventure.course import AdventureCourse
from down100.variants.adventure.creatures import SPECIES, Creature, safe_reach
from down100.variants.adventure.tuning import TUNING
from shared.commands import IDLE
from tests.down100.adventure.scenes import FIRE, adventure, options, press
from tests.down100.adventure.test_rules import dealt
from tests.down100.shafts import floor, flying, run, run_until, standing, types


def over(species, kind=Kind.PLAIN, tick=0, **more):
    """A hero who is about to fall on a creature of this species."""
    world = adventure(
        [floor(kind, row=6)], hero := flying(192, 70, life=8), creatures=[species], **more
    )
    world.state.tick = tick
    hero.x = world.state.creatures[0].place(tick + 12)[0]
    world.adopt(world.state, world.course)
    return world, hero


@pytest.mark.parametrize("species", ["slime", "bat", "toad", "penguin", "urchin", "imp"])
def test_a_stomp_fells_a_creature_bounces_the_hero_and_feeds_the_chain(species):
    world, hero = over(species)
    stomp, gems = run_until(world, "stomp"), SPECIES[species].habits.gems
    assert (stomp.kind, stomp.amount, hero.chain, hero.life) == (species, 50 * gems, 1, 8)
    assert (world.state.quest.kits[0].purse, world.state.creatures) == (gems, ())
    low = hero.feet - world.scroll
    while hero.vy > world.speed:
        run(world, 1)
    assert hero.feet - world.scroll - low == approx(TUNING.stomp_bounce, abs=0.5)


def test_with_no_contact_from_the_engine_a_creature_does_nothing():
    world, _hero = over("slime")
    world.space.on_contact(HERO, PROP, pre_solve=lambda _contact: False)
    assert not {"stomp", "hurt"} & set(types(run(world, 40))) and world.state.creatures


def test_its_side_bites_once_for_each_blink():
    world = adventure([floor(row=6)], hero := standing(floor(row=6), x=150), creatures=["toad"])
    events = run(world, 12, 1) + run(world, 20)
    assert [(e.kind, e.amount) for e in events if e.type == "hurt"] == [("creature", 3)]
    assert hero.life == 9 and world.state.creatures


@pytest.mark.parametrize(("species", "tick"), [("beetle", 0), ("urchin", 90), ("imp", 115)])
def test_spines_hurt_a_stomp_and_not_a_dive(species, tick):
    world, hero = over(species, tick=tick)
    assert run_until(world, "hurt").kind == "creature" and world.state.creatures
    world, hero = over(species, tick=tick)
    events = press(world, FIRE, 8)
    assert types(events) == ["dive", "stomp"]
    assert (hero.life, hero.gems) == (8, 2 * SPECIES[species].habits.gems)


def test_a_crab_takes_two_stomps():
    world, _hero = over("crab")
    assert [t for t in types(run(world, 45)) if t != "heat"] == ["dent", "stomp"]


def test_a_dive_is_fast_breaks_planks_for_a_gem_and_needs_a_fresh_press():
    plank, ground = floor(Kind.PLANK, row=3), floor(row=6)
    world = adventure([plank, ground], hero := flying(192, 200))
    assert types(press(world, FIRE, 17)) == ["dive", "crumble", "smash", "land"]
    assert (hero.on, hero.gems) == (ground.id, 1)
    world.remove_platform(ground)
    assert "dive" not in types(press(world, FIRE, 3) + press(world, IDLE))
    assert types(press(world, FIRE)) == ["dive"]


def test_fire_does_nothing_on_a_platform():
    world = adventure([floor()], standing(floor()))
    assert press(world, FIRE, 5) == []


def test_a_creature_goes_with_its_planks_and_flees_from_a_rescued_hero():
    world = adventure([plank := floor(Kind.PLANK)], flying(30, 300), creatures=["beetle"])
    plank.timer = tuning.PLANK_HOLD
    run(world, 1)
    assert world.state.creatures == ()
    world = adventure([floor()], flying(30, -20), creatures=["slime"], extra_lives=1)
    assert "hurt" not in types(run(world, 60)) and world.state.creatures == ()


@pytest.mark.parametrize("species", SPECIES)
def test_no_creature_ever_leaves_the_air_that_the_fair_route_keeps_out_of(species):
    width, height = SPECIES[species].habits.size
    for tick in range(SPECIES[species].habits.period):
        x, lift = Creature(0, species, 0).place(tick)
        assert abs(x) + width / 2 + 3 <= safe_reach(lift + height / 2)


def test_every_species_is_dealt_in_its_zones_and_never_on_the_route():
    met = set()
    for seed in range(3):
        course = AdventureCourse(options(seed))
        for platform, on_route, things in dealt(seed):
            if creature := course.creature_on(platform, on_route):
                assert not (on_route or things)
                met.add((creature.species, course.zone_of_row(platform.row)))
    assert met == {(id, zone) for id, row in SPECIES.items() for zone in row.habits.floors}
