"""Crowds: rows of heroes that push, and stacks that ride."""

from itertools import pairwise

import pytest
from pytest import approx

from down100.mode import MODE
from down100.rules import invariants
from down100.rules.kinds import Kind
from shared.world import Options
from tests.down100.shafts import floor, flying, run, run_until, shaft, standing

pytestmark = pytest.mark.needs("down100/arcade")


WIDE = Kind.VAULT


def stack(ground, count, *others):
    riders = [flying(192, 17 + 33 * seat, seat=seat) for seat in range(1, count)]
    world = shaft([ground], standing(ground), *riders, *others)
    run(world, 12)
    assert [hero.on for hero in world.heroes[:count]] == [ground.id, *range(count - 1)]
    return world


@pytest.mark.parametrize("players", [3, 4])
def test_all_start_on_the_first_platform_and_nobody_is_pushed(players):
    world = MODE.create(Options(0, players))
    before = [hero.x for hero in world.heroes]
    assert run(world, 30) == []
    assert [hero.x for hero in world.heroes] == before
    assert len({hero.on for hero in world.heroes}) == 1


def test_one_pushes_three_at_a_quarter_of_his_speed():
    ground = floor(WIDE, row=6)
    world = shaft([ground], *(standing(ground, 100 + 32 * seat, seat) for seat in range(4)))
    run(world, 60, 1)
    assert [hero.x for hero in world.heroes] == approx([150, 182, 214, 246], abs=0.1)


def test_a_row_pressed_against_a_wall_does_not_overlap():
    ground = floor(WIDE, row=6)
    world = shaft([ground], *(standing(ground, 30 + 40 * seat, seat) for seat in range(4)))
    run(world, 120, -1, -1, -1, -1)
    assert world.heroes[0].x == approx(16)
    assert all(b.x - a.x > 31.5 for a, b in pairwise(world.heroes))


def test_a_stack_of_four_walks_with_the_one_at_the_bottom():
    world = stack(floor(WIDE, row=6), 4)
    for _ in range(30):
        run(world, 1, 1)
        invariants.check(world)
    assert [hero.x for hero in world.heroes] == approx([292] * 4)


def test_a_stack_goes_where_its_carrier_is_pushed():
    ground = floor(WIDE, row=6)
    world = stack(ground, 3, standing(ground, 160, seat=3))
    run(world, 30, 0, 0, 0, 1)
    assert [hero.x for hero in world.heroes] == approx([242, 242, 242, 210], abs=0.1)


def test_a_stack_rides_a_spring_together():
    ground = floor(row=6)
    world = stack(ground, 4)
    ground.kind = Kind.SPRING
    run_until(world, "spring")
    for _ in range(40):
        run(world, 1)
        invariants.check(world)
        assert all(b.y - a.y > 31.5 for a, b in pairwise(world.heroes))


def test_the_last_of_four_alive_wins_however_he_ends():
    ground = floor()
    falling = [flying(30, 60, seat=0), flying(70, 160, seat=1), flying(330, 260, seat=3)]
    world = shaft([ground], *falling[:2], standing(ground, seat=2), falling[2])
    assert run_until(world, "last_alive").seat == 2
    assert [result.status for result in world.seat_results()] == ["lost", "lost", "playing", "lost"]
    assert world.winners() == []
    run_until(world, "die", 0, 0, 1)
    assert (world.status, world.winners()) == ("lost", [2])


def test_an_observation_lists_the_others_and_names_the_nearest():
    seen = MODE.create(Options(0, 4)).observe(3)
    assert ([other.seat for other in seen.others], seen.other.seat) == ([0, 1, 2], 2)
