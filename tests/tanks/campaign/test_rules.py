import pytest

from shared.world import Options, Status
from tanks.mode import MODE
from tanks.stages import Stage, stage_text
from tanks.variants import VARIANTS
from tests.tanks.games import game


@pytest.mark.parametrize(
    ("players", "enemy", "released"),
    [
        (2, "", "1-b84e80db"),
        (3, "", "1-b84e80db-1a4cd08e"),
        (2, "basic", "1-b84e80db"),
        (2, "thief", "1-b84e80db-ad52471c"),
        (3, "thief", "1-b84e80db-8afe0af2"),
    ],
)
def test_its_rules_version_is_the_released_one(players, enemy, released):
    extras = {"stage_text": stage_text(Stage(enemies=(enemy,)))} if enemy else {"stage": 20}
    assert MODE.rules_of(Options(players=players, extras=extras)) == released


def test_the_stage_after_the_furthest_cleared_is_open():
    furthest_open = VARIANTS["campaign"].furthest_open
    assert [furthest_open(stored) for stored in ([0, 0], [0, 0, 2, 0], [1] * 35)] == [1, 4, 35]


def test_three_and_four_players_meet_enemies_sooner_and_more_carriers():
    states = [game("campaign", players=players).state for players in (2, 3, 4)]
    assert [state.spawn_delay for state in states] == [166, 141, 116]
    assert states[2].carriers == [3, 10, 17, 23, 30]


def test_a_players_own_stage_does_not_lead_into_ours():
    world = MODE.create(Options(extras={"stage_text": stage_text(Stage())}))
    world.status = Status.WON
    assert MODE.next_options(world) is None
