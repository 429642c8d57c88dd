"""What each round's shaft is like, and the fine points of the shove."""

import pytest
from msgspec.structs import replace

from down100.mode import MODE
from down100.rules.kinds import Kind
from down100.rules.zones import FORGE, KEEP, MINE
from down100.variants.versus.rules import RoundCourse
from down100.variants.versus.shove import reaches
from down100.variants.versus.state import TUNING, Kit, Match
from shared.commands import IDLE
from shared.party.cup import Cup, Round
from shared.rules.rng import Rng
from shared.world import Difficulty, Options
from tests.down100.shafts import run, run_until, types
from tests.down100.versus.test_rules import FIRE, arena, hold, match, push_out


def course(round=1, difficulty=Difficulty.NORMAL):
    return RoundCourse(Options(0, 2, difficulty, {"variant": "versus"}), Match((0, 0), round))


def test_a_round_starts_faster_on_a_harder_difficulty():
    easy, normal, hard = (course(difficulty=level).speed_on(1) for level in Difficulty)
    assert easy < normal < hard


def test_the_zones_come_round_again_and_only_the_grotto_is_dark():
    rounds = [course(number) for number in range(1, 9)]
    assert [each.zone_on(1) for each in rounds] == [0, 1, 2, 3, 4, 0, 1, 2]
    assert [each.darkness_at(0) for each in rounds] == [0, 0, 1, 0, 0, 0, 0, 1]


def test_a_round_has_all_that_its_zone_offers_from_the_first_row():
    rng = Rng.seeded(1)
    assert {Kind.SPIKES, Kind.SPRING, Kind.FLIP} < {course().draw_kind(rng, 7) for _ in range(99)}


def test_the_fair_route_keeps_up_with_no_more_than_its_limit():
    assert course().route_speed_on(50) == TUNING.fair_until < course().speed_on(50)


def test_the_score_is_the_leaders():
    world = match(3)
    world.state.match = replace(world.state.match, wins=(1, 2, 1))
    assert world.score == 2


def test_a_round_goes_on_while_two_are_alive():
    world = match(3)
    run_until(world, "go")
    push_out(world, world.heroes[0])
    assert "round_over" not in types(run(world, 5))


def test_a_stunned_hero_cannot_begin_a_shove():
    world = arena(100, 140)
    world.heroes[0].stun = 5
    assert "wind_up" not in types(hold(world, 5, FIRE))


@pytest.mark.parametrize(("above", "hit"), [(20, True), (32, False), (-32, False)])
def test_a_shove_misses_a_hero_on_another_level(above, hit):
    world = arena(100, 140)
    hold(world, TUNING.shove_wind_up - 1, FIRE)
    world.put(world.heroes[1], (140.0, world.heroes[0].y + above))
    assert ("shoved" in types(hold(world, 1))) == reaches(Kit(), 40, above) == hit


def test_a_hero_shoved_from_both_sides_stays_put():
    world = arena(152, 192, 232)
    world.heroes[2].facing = -1
    assert "shoved" in types(hold(world, 20, FIRE, IDLE, FIRE))
    assert world.heroes[1].x == 192


def test_a_cups_first_shaft_is_a_gentle_one_and_later_ones_reach_the_forge():
    modes = {"down100": MODE}
    cups = [Cup.new(modes, 2, seed) for seed in range(40)]
    assert {cup.fixture(modes).options.extras.get("zone", KEEP) for cup in cups} == {KEEP, MINE}
    level = Round("down100", "versus", None, 1, (0, 0), (0, 0), ({}, {}))
    fourth = [Cup(cup.seed, 2, 8, cup.games, (level,) * 3).fixture(modes) for cup in cups]
    assert FORGE in {fixture.options.extras["zone"] for fixture in fourth}
