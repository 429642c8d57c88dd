"""What each of the zones' platforms and hazards does."""

import pytest
from pytest import approx

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.platforms import Heat
from down100.rules.things import ThingKind
from shared.physics import BodyType
from shared.rules.overlay import BoxFigure, LineFigure, Role
from tests.down100.shafts import depth, floor, flying, run, run_until, shaft, standing, thing, types

pytestmark = pytest.mark.needs("down100/arcade")


def test_a_cart_is_a_kinematic_body_that_carries_its_rider_to_and_fro():
    cart = floor(Kind.CART, row=6)
    world = shaft([cart], hero := flying(192, 17))
    run_until(world, "land")
    body, seat, places = world.space.bodies[cart.id], hero.x - world.x_of(cart), []
    assert body.type is BodyType.KINEMATIC
    for _ in range(192):
        run(world, 1)
        assert (hero.on, hero.x - body.position[0]) == (cart.id, approx(seat))
        places.append(body.position[0])
    assert (min(places), max(places)) == approx((192 - 48, 192 + 48))


def test_a_cart_passes_through_a_hero_from_the_side_and_from_below():
    cart, spring = floor(Kind.CART, row=5), floor(Kind.MUSHROOM_LEFT, row=6)
    world = shaft([cart, spring], hero := standing(spring))
    events = run(world, 15)
    assert hero.head > world.top_of(cart) and types(events) == ["spring"]


def test_a_plank_holds_from_the_first_landing_and_never_comes_back():
    plank = floor(Kind.PLANK, row=6)
    world = shaft([plank], hero := flying(192, 17), flying(330, 340, seat=1))
    run_until(world, "land")
    landed = world.tick
    assert run_until(world, "crumble").id == plank.id
    assert (world.tick - landed, hero.on) == (tuning.PLANK_HOLD, plank.id)
    run(world, 1)
    assert hero.on is None
    plank.timer = tuning.PLANK_HOLD + tuning.PLANK_FALL
    run(world, 2)
    assert plank.is_open


@pytest.mark.parametrize(("kind", "side"), [(Kind.MUSHROOM_LEFT, -1), (Kind.MUSHROOM_RIGHT, 1)])
def test_a_mushroom_throws_up_and_to_its_side(kind, side):
    mushroom = floor(kind, row=2)
    world = shaft([mushroom], hero := standing(mushroom))
    assert run_until(world, "spring").kind == kind
    heights = []
    while hero.slide:
        run(world, 1)
        heights.append(-depth(world, hero, mushroom))
    assert max(heights) == approx(tuning.MUSHROOM_HEIGHT, abs=0.2)
    assert hero.x - 192 == approx(side * 110, abs=1)


@pytest.mark.parametrize(("kind", "skid"), [(Kind.PLAIN, 0), (Kind.ICE, 57)])
def test_ice_keeps_the_speed_of_a_landing(kind, skid):
    world = shaft([floor(kind)], hero := flying(140, 66))
    run_until(world, "land", 1)
    landed = hero.x
    run(world, 18)
    assert hero.x - landed == approx(skid, abs=1)


def test_on_ice_the_other_key_stops_him_within_a_third_of_the_floor():
    world = shaft([floor(Kind.ICE)], hero := flying(140, 66))
    run_until(world, "land", 1)
    landed = hero.x
    while hero.slide > 0:
        run(world, 1, -1)
    assert 20 < hero.x - landed < 32


def test_a_plate_warns_and_then_burns_once_in_each_beat():
    plate = floor(Kind.PLATE, row=6)
    world = shaft([plate], hero := standing(plate))
    events = [e for e in run(world, 200) if e.type in ("heat", "hurt")]
    assert [(e.tick, e.kind) for e in events] == [(78, "warm"), (114, "hot"), (114, "heat")]
    assert hero.life == tuning.MAX_LIFE - tuning.HEAT_DAMAGE


def test_landing_on_a_hot_plate_burns_and_does_not_heal():
    world = shaft([floor(Kind.PLATE)], hero := flying(192, 65, life=5))
    world.tick = tuning.HOT_FROM + 2
    run_until(world, "land")
    assert (world.heat, hero.life) == (Heat.HOT, 5 - tuning.HEAT_DAMAGE)


def test_a_vent_slows_a_fall_over_it_and_not_one_beside_it():
    vent = floor(Kind.VENT)
    world = shaft([vent], flying(192, 250), beside := flying(253, 250, seat=1))
    assert run_until(world, "glide").seat == 0
    began = world.tick
    assert run_until(world, "land").amount == tuning.GLIDE_SPEED
    assert 25 < world.tick - began <= 36
    assert not beside.alive


@pytest.mark.parametrize(("walk", "damage"), [(0, tuning.ICICLE_DAMAGE), (1, 0)])
def test_an_icicle_shivers_for_long_enough_to_step_aside(walk, damage):
    roof, below = floor(row=4), floor(row=6)
    icicle = thing(ThingKind.ICICLE, row=4)
    world = shaft([roof, below], hero := standing(below), things=[icicle])
    run_until(world, "shiver")
    run(world, 25)
    run(world, 10, walk)
    assert run_until(world, "icicle").tick == 1 + tuning.ICICLE_SHIVER
    run_until(world, "shatter")
    assert (tuning.MAX_LIFE - hero.life, icicle in world.things) == (damage, False)


def test_an_icicle_hangs_still_until_someone_stands_under_it():
    roof, icicle = floor(row=4), thing(ThingKind.ICICLE, row=4)
    run(shaft([roof, floor(row=6)], standing(roof), things=[icicle]), 100)
    assert icicle.timer == 0


def test_a_hurt_ends_a_chain():
    world = shaft([floor(Kind.SPIKES)], hero := flying(192, 65))
    hero.chain, hero.chain_left = 3, 200
    assert types(run(world, 5)) == ["land", "hurt", "chain_end"]


def test_a_parachute_opens_at_the_bottom_and_saves_one_fall():
    world = shaft([], hero := flying(192, 100))
    hero.parachute = True
    run_until(world, "chute")
    run(world, 40)
    assert (hero.alive, hero.parachute, hero.chute_open) == (True, False, True)
    assert hero.feet > 0


@pytest.mark.parametrize(
    ("kind", "figure", "role"),
    [
        (Kind.CART, LineFigure, Role.PATH),
        (Kind.MUSHROOM_LEFT, LineFigure, Role.PATH),
        (Kind.VENT, BoxFigure, Role.SENSOR),
        (Kind.PLATE, BoxFigure, Role.SENSOR),
        (ThingKind.GEM, BoxFigure, Role.SENSOR),
        (ThingKind.ICICLE, LineFigure, Role.PATH),
    ],
)
def test_the_x_ray_shows_each_new_thing(kind, figure, role):
    def count(platform, things):
        figures = shaft([platform], flying(30, 200), things=things).overlay()
        return sum(type(found) is figure and found.role is role for found in figures)

    new = (floor(kind), []) if isinstance(kind, Kind) else (floor(), [thing(kind)])
    assert count(*new) == count(floor(), []) + 1
