"""A speed-up changes no fall, and a flip floor's clock runs from the first landing."""

import pytest
from pytest import approx

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.variants.arcade.rules import TUNING
from shared.world import TICK, Difficulty
from tests.down100.arcade.shafts import arcade_course, arcade_world, undealt
from tests.down100.shafts import floor, flying, run, run_until, shaft, types


def falling_into_floor(number):
    """Two heroes in mid-air, high above any platform, a few ticks before that floor."""
    state = undealt(2, Difficulty.EASY)
    scroll = (number - 1) * TUNING.floor_height.on(Difficulty.EASY) - 5
    state.scroll, state.platforms = float(scroll), []
    state.deck.next_row = tuning.START_ROW + scroll // tuning.ROW_GAP
    state.heroes = [flying(100, 250), flying(280, 200, seat=1)]
    for hero in state.heroes:
        hero.vy = arcade_course(Difficulty.EASY).speed_on(number - 1)
    return arcade_world(state)


@pytest.mark.parametrize("number", [20, 40])
def test_a_speed_up_leaves_every_fall_the_same_relative_to_the_platforms(number):
    world, events = falling_into_floor(number), []
    for tick in range(1, 13):
        events += run(world, 1)
        rises = [world.observe(seat).me.rise for seat in (0, 1)]
        assert rises == approx([-tuning.GRAVITY * TICK * tick] * 2)
    assert types(events) == ["floor", "speed_up"]


def test_a_second_landing_does_not_restart_a_flip_floor():
    flip = floor(Kind.FLIP, row=3)
    world = shaft([flip], flying(160, 170), flying(224, 178, seat=1))
    assert run_until(world, "land").seat == 0
    first = world.tick
    second = run_until(world, "land")
    assert (second.seat, second.id) == (1, flip.id)
    assert first < world.tick < first + tuning.FLIP_HOLD
    run_until(world, "flip")
    assert world.tick == first + tuning.FLIP_HOLD
