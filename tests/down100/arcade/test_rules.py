"""Arcade's floors, speeds and options."""

import pytest
from pytest import approx

from devtools.sweep_down100.walker import route_is_unhurt
from down100.mode import MODE
from down100.rules import tuning
from down100.variants import VARIANTS
from down100.variants.arcade.rules import TUNING
from shared.world import TICK, Difficulty, Options, Status
from tests.down100.arcade.shafts import arcade_course, arcade_world, undealt
from tests.down100.shafts import (
    depth,
    floor,
    run,
    run_until,
    types,
)


def just_before_floor(number, difficulty=Difficulty.HARD):
    """A hero at rest on a plain floor, a few ticks before that floor is reached."""
    state = undealt(1, difficulty)
    scroll = (number - 1) * TUNING.floor_height.on(difficulty) - 10
    rows = scroll // tuning.ROW_GAP
    platform = floor(row=tuning.START_ROW + rows)
    state.scroll, state.platforms, state.deck.next_row = float(scroll), [platform], platform.row + 1
    hero = state.heroes[0]
    hero.y += scroll % tuning.ROW_GAP
    hero.on, hero.vy = platform.id, arcade_course(difficulty).speed_on(number - 1)
    return arcade_world(state), hero, platform


def test_the_scroll_quickens_every_twenty_floors_up_to_a_limit():
    speeds = [
        arcade_course(Difficulty.NORMAL).speed_on(floor) for floor in (1, 19, 20, 40, 99, 10_000)
    ]
    assert speeds == [100, 100, 106.25, 112.5, 125, TUNING.top_speed]


@pytest.mark.parametrize(("difficulty", "seconds"), [("easy", 357), ("normal", 253), ("hard", 207)])
def test_floor_100_comes_when_it_did_in_the_original(difficulty, seconds):
    difficulty, scroll, ticks = Difficulty(difficulty), 0.0, 0
    course = arcade_course(difficulty)
    while (number := course.floor_at(scroll)) < 100:
        scroll, ticks = scroll + course.speed_on(number) * TICK, ticks + 1
    assert ticks * TICK == approx(seconds, rel=0.01)


def test_the_mix_hardens_every_forty_floors():
    assert [arcade_course(Difficulty.EASY).tier_on(floor) for floor in (1, 39, 40, 80)] == [
        0,
        0,
        1,
        2,
    ]
    assert [arcade_course(Difficulty.HARD).tier_on(floor) for floor in (1, 40, 80, 500)] == [
        2,
        3,
        4,
        4,
    ]


def test_a_change_of_speed_neither_sinks_nor_lifts_him():
    world, hero, platform = just_before_floor(20)
    events = []
    for _ in range(20):
        events += run(world, 1)
        assert depth(world, hero, platform) == approx(0.05)
    assert [(e.type, e.amount) for e in events] == [("floor", 20), ("speed_up", 131)]
    assert world.space.bodies[platform.id].velocity[1] == 131.25


def test_floor_100_wins_and_a_copy_may_go_on_without_end():
    world, _hero, _platform = just_before_floor(100)
    assert world.progress < 1
    run_until(world, "win")
    assert (world.status, world.score, world.progress) == (Status.WON, 100, 1)
    won, endless = world.hash(), world.endless()
    assert "win" not in types(run(endless, 30))
    assert (endless.status, endless.tick) == (Status.PLAYING, world.tick + 30)
    assert world.hash() == won


def test_each_switch_that_is_off_marks_the_rules():
    marks = VARIANTS["arcade"].rule_marks
    assert marks(Options(extras={"layout": "fair", "belts": True})) == ()
    assert marks(Options(extras={"springs": False, "belts": False})) == ("no belts", "no springs")
    assert marks(Options(extras={"layout": "classic", "flips": False})) == (
        "classic shaft",
        "no flip floors",
    )


@pytest.mark.parametrize("difficulty", list(Difficulty))
def test_arcade_starts_in_any_zone_at_its_speed_with_a_fair_route_and_is_not_ranked(difficulty):
    options = Options(3, 1, difficulty, {"zone": 4})
    world = MODE.create(options)
    assert (world.floor, world.zone, MODE.is_ranked(options)) == (80, 4, False)
    assert world.speed == TUNING.scroll_speed.on(difficulty) + 4 * TUNING.speed_step
    assert route_is_unhurt(options, to_floor=85)
