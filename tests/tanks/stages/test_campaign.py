from itertools import combinations

import pytest

from shared.errors import UsageError
from shared.text.i18n import CHINESE, catalogue
from tanks.stages import CAMPAIGN_LENGTH, campaign_stage, stage_warnings
from tanks.stages.checks import cut_off_points
from tanks.stages.stage import BASE, CLASSIC_KINDS, ICE, STEEL, TREES, WATER

STAGES = [campaign_stage(number) for number in range(1, CAMPAIGN_LENGTH + 1)]


def mix(stage):
    return [stage.enemies.count(kind) for kind in CLASSIC_KINDS]


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.name)
def test_every_spawn_has_a_route_to_a_base_that_can_be_defended(stage):
    assert cut_off_points(stage) == []
    assert stage_warnings(stage) == []
    # The middle enemy point faces the base, so brick alone would only delay its shots.
    for column in (BASE[0], BASE[0] + 1):
        assert STEEL in [row[column] for row in stage.rows]


def test_each_stage_has_its_own_name_in_both_languages():
    assert len({catalogue(CHINESE)[stage.name] for stage in STAGES}) == CAMPAIGN_LENGTH


def test_the_enemies_harden():
    assert {len(stage.enemies) for stage in STAGES} == {20}
    assert (mix(STAGES[0]), mix(STAGES[-1])) == ([18, 2, 0, 0], [0, 6, 4, 10])
    worth = [sum(CLASSIC_KINDS.index(kind) for kind in stage.enemies) for stage in STAGES]
    by_fives = [sum(worth[first : first + 5]) for first in range(0, CAMPAIGN_LENGTH, 5)]
    assert by_fives == sorted(set(by_fives))


def test_terrain_comes_in_one_kind_at_a_time():
    def first_with(terrain):
        return next(n for n, stage in enumerate(STAGES, 1) if terrain in "".join(stage.rows))

    assert [first_with(terrain) for terrain in (TREES, WATER, ICE)] == [4, 7, 11]


def test_no_two_stages_are_near_copies():
    for one, other in combinations(STAGES, 2):
        pairs = zip("".join(one.rows), "".join(other.rows), strict=True)
        assert sum(a != b for a, b in pairs) > 26 * 26 / 5, (one.name, other.name)


def test_a_number_past_the_end_says_what_there_is():
    with pytest.raises(UsageError, match="1 to 35"):
        campaign_stage(36)
