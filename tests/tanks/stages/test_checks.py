from itertools import product

import pytest

from tanks.stages import Stage, stage_warnings
from tanks.stages.checks import cut_off_points, open_lanes
from tanks.stages.stage import BASE_WALL, BRICK, EMPTY, ICE, STEEL, TREES, WATER


def barred(terrain, gap):
    return Stage().painted({(column, 10): terrain for column in range(gap, 26)})


@pytest.mark.parametrize(
    ("terrain", "gap", "open_"),
    [
        (BRICK, 0, True),
        (TREES, 0, True),
        (ICE, 0, True),
        (STEEL, 2, True),
        (STEEL, 1, False),
        (WATER, 0, False),
    ],
)
def test_a_route_goes_through_brick_and_needs_a_tanks_width(terrain, gap, open_):
    assert cut_off_points(barred(terrain, gap)) == ([] if open_ else [(12, 0), (24, 0), (0, 0)])


@pytest.mark.parametrize(
    ("stage", "words"),
    [
        (Stage().painted(dict.fromkeys(BASE_WALL, STEEL)), "walled off"),
        (barred(WATER, 0), "no route to the base: (12,0), (24,0), (0,0)"),
        (Stage().painted({(1, 1): BRICK}), "cleared: (0,0)"),
        (
            Stage().painted(dict.fromkeys(product((12, 13), (23,)), TREES)),
            "open shot at the base: (12,0)",
        ),
        (Stage().painted({(11, 25): EMPTY}), "wall has a gap"),
        (Stage(enemy_points=((9, 23),)), "overlap: (9,23)"),
        (Stage(enemies=("fast",) * 3), "Few enemies: 3"),
    ],
)
def test_an_odd_stage_gets_one_warning_that_says_why(stage, words):
    (warning,) = stage_warnings(stage)
    assert words in warning


@pytest.mark.parametrize(
    ("stage", "points"),
    [
        (Stage(), [(12, 0)]),
        (barred(WATER, 2), [(12, 0)]),
        (Stage(enemy_points=((0, 24), (11, 5), (10, 0))), [(0, 24), (11, 5)]),
        (Stage().painted({(12, 10): BRICK}), []),
        (Stage().painted({(12, 23): STEEL}), []),
    ],
)
def test_a_lane_is_open_if_only_the_bases_own_bricks_would_stop_a_shot(stage, points):
    assert [point for oddity in open_lanes(stage) for point in oddity.points] == points
