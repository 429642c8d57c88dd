import pytest
from pytest import approx

from down100.mode import MODE
from down100.rules.kinds import Kind
from shared.world import Options, Status
from tests.down100.shafts import floor, flying, run, run_until, shaft, standing, types

pytestmark = pytest.mark.needs("down100/arcade")


def pair(platform, first_x, second_x):
    heroes = standing(platform, first_x), standing(platform, second_x, seat=1)
    return shaft([platform], *heroes), *heroes


def stack(platform, *more):
    carrier = standing(platform)
    rider = flying(platform.x + 4, carrier.head + 0.1, seat=1)
    world = shaft([platform, *more], carrier, rider)
    assert run_until(world, "land").kind == "hero"
    return world, carrier, rider


def test_both_start_on_the_first_platform_facing_each_other():
    a, b = MODE.create(Options(players=2)).heroes
    assert (a.x, a.facing, b.x, b.facing) == (172, 1, 212, -1)
    assert a.on == b.on is not None


def test_one_pushes_the_other_at_half_speed_with_one_bump():
    world, a, b = pair(floor(), 150, 182)
    events = run(world, 12, 1, 0)
    assert (a.x, b.x, types(events)) == (approx(170), approx(202), ["bump"])


def test_pushing_against_each_other_is_a_stand_off():
    world, a, b = pair(floor(), 160, 224)
    run(world, 30, 1, -1)
    assert (a.x, b.x) == (approx(176), approx(208))


def test_nobody_is_pushed_into_a_wall():
    world, a, b = pair(floor(Kind.BELT_LEFT, column=0), 30, 80)
    run(world, 40, 0, -1)
    assert (a.x, b.x) == (approx(16), approx(48))


def test_one_can_be_pushed_off_the_edge():
    platform = floor()
    world, a, b = pair(platform, 210, 245)
    run(world, 8, 1, 0)
    assert (a.on, b.on) == (platform.id, None)


def test_a_rider_is_carried_along_and_is_on_no_platform():
    world, carrier, rider = stack(floor())
    run(world, 9, 1, 0)
    assert (carrier.x, rider.x, rider.on) == (approx(222), approx(226), 0)
    assert carrier.head - rider.feet == approx(0.05)
    assert world.report()["heroes"][1]["on"] is None


def test_a_rider_does_not_weigh_down_a_falling_carrier():
    world, carrier, rider = stack(floor(row=2), floor(row=5, column=13))
    alone = shaft([floor(row=2), floor(row=5, column=13)], twin := standing(floor(row=2)))
    run(alone, world.tick)
    for _ in range(55):
        walk = int(carrier.x < 285)
        run(world, 1, walk, 0)
        run(alone, 1, walk)
        assert (carrier, rider.on) == (twin, 0)
    assert carrier.on == floor(row=5).id


def test_a_spring_throws_a_rider_too():
    spring = floor(Kind.SPRING)
    world, carrier, rider = stack(spring)
    run_until(world, "spring")
    run(world, 14)
    assert rider.feet - world.top_of(spring) == approx(72, abs=0.5)
    assert rider.on == carrier.seat


def test_a_rider_who_walks_off_slides_clear_and_lands_beside_him():
    platform = floor()
    world, carrier, rider = stack(platform)
    run(world, 8, 0, 1)
    run_until(world, "land")
    assert rider.on == platform.id
    assert rider.x - carrier.x == approx(32)


def test_lives_are_separate_and_the_last_one_alive_wins_and_plays_on():
    spikes, plain = floor(Kind.SPIKES, row=4, column=0), floor()
    world = shaft([spikes, plain], flying(48, 115, life=5), last := standing(plain, seat=1))
    assert run_until(world, "last_alive").seat == world.state.survivor == 1
    assert (last.life, world.status) == (12, Status.PLAYING)
    assert world.observe(0).me is world.observe(1).other is None
    run_until(world, "die", 0, 1)
    assert (world.status, world.state.survivor) == (Status.LOST, 1)


def test_dying_on_the_same_tick_is_a_draw():
    world = shaft([], flying(100, 10), flying(200, 10, seat=1))
    assert types(run(world, 60)) == ["die", "die"]
    assert (world.status, world.state.survivor) == (Status.LOST, None)


def test_a_rider_falls_when_his_carrier_dies():
    spikes = floor(Kind.SPIKES)
    carrier, rider = flying(192, 80, life=5), flying(192, 112, seat=1)
    world = shaft([spikes], carrier, rider)
    run_until(world, "last_alive")
    assert rider.on is None
    assert run_until(world, "land").id == spikes.id


def test_the_survivor_is_told_once():
    world = shaft([floor()], standing(floor()), flying(30, -20, seat=1))
    assert [event.type for event in run(world, 30)].count("last_alive") == 1


def test_a_hero_who_plays_alone_is_no_survivor():
    world = shaft([floor()], standing(floor()))
    assert run(world, 5) == [] and world.state.survivor is None


def test_heroes_pass_through_each_other_while_the_shaft_is_halted():
    world = shaft([floor()], standing(floor(), 160), standing(floor(), 200, seat=1))
    world.set_halted(True)
    run(world, 20, 1)
    assert (world.scroll, world.heroes[1].x) == (0, 200) and world.heroes[0].x > 220
