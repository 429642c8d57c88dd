"""What other versions of this game got wrong."""

import pytest
from pytest import approx

from down100.rules import tuning
from down100.rules.kinds import Kind
from tests.down100.shafts import depth, floor, flying, run, run_until, shaft, standing, types

pytestmark = pytest.mark.needs("down100/arcade")


@pytest.mark.parametrize("height", range(1, 10))
def test_landing_at_500_px_a_second_does_not_sink_him(height):
    platform = floor()
    world = shaft([platform], hero := flying(192, 64 + height, rise=-500))
    for _ in range(30):
        run(world, 1)
        assert depth(world, hero, platform) < 0.5
    assert hero.on == platform.id


@pytest.mark.parametrize("x", [132.01, 140, 192, 251.99])
def test_no_fall_up_to_10_000_px_a_second_passes_through_even_at_an_edge(x):
    for speed in range(250, 10_001, 250):
        upper, lower = floor(row=4), floor(row=5)
        world = shaft([upper, lower], hero := flying(x, 112 + speed % 190, rise=-speed))
        assert run_until(world, "land").id == upper.id
        assert (depth(world, hero, upper), hero.x) == (approx(0.05), x)


@pytest.mark.parametrize("kind", [Kind.SPRING, Kind.SPIKES])
@pytest.mark.parametrize(
    ("x", "feet", "rise", "walk"),
    [
        *((127, 160 - under, 0, 1) for under in (0.6, 2, 4, 10, 30)),
        (257, 158, 0, -1),
        (192, 100, 330, 0),
        (127, 140, 150, 1),
    ],
)
def test_a_platform_entered_from_the_side_or_below_does_nothing(kind, x, feet, rise, walk):
    world = shaft([floor(kind, row=3)], hero := flying(x, feet, rise, life=6))
    empty = shaft([], twin := flying(x, feet, rise, life=6))
    refused = False
    for _ in range(25):
        assert run(world, 1, walk) == run(empty, 1, walk) == []
        assert hero == twin
        refused |= any(figure.role.name == "REFUSED" for figure in world.overlay())
    assert refused


def test_a_jump_that_peaks_10_px_under_a_top_falls_back():
    spring, above = floor(Kind.SPRING, row=5), floor(row=4)
    world = shaft([above, spring], hero := standing(spring))
    run_until(world, "spring")
    hero.vy -= 8  # The throw peaks 8 px under the next row; this makes it 10.
    closest = tuning.ROW_GAP
    while hero.on is None:
        run(world, 1)
        closest = min(closest, depth(world, hero, above))
    assert (closest, hero.on) == (approx(10, abs=0.2), spring.id)


def test_the_ceiling_knocks_a_rider_off_and_his_carrier_stays():
    platform = floor(row=1)
    carrier, rider = standing(platform), flying(192, 289, seat=1)
    world = shaft([platform], carrier, rider)
    assert run_until(world, "hurt").seat == 1
    for _ in range(20):
        run(world, 1)
        assert (carrier.on, carrier.life) == (platform.id, 12)
    assert (rider.on, rider.life) == (platform.id, 8)
    assert abs(rider.x - carrier.x) == approx(32)


def test_removing_the_platform_he_stands_on_just_drops_him():
    platform, below = floor(row=3), floor(row=5)
    world = shaft([platform, below], hero := standing(platform))
    run(world, 5)
    world.remove_platform(platform)
    assert hero.on is None
    assert world.overlay()
    assert run_until(world, "land").id == below.id


def test_standing_still_neither_jitters_nor_heals_again():
    platform = floor(row=6)
    world = shaft([platform], hero := flying(192, 20, life=3))
    run_until(world, "heal")
    for _ in range(200):
        assert "land" not in types(run(world, 1))
        assert (depth(world, hero, platform), hero.x) == (approx(0.05, abs=1e-9), 192)
    assert hero.life == 4
