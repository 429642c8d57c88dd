import pytest

from devtools.endurance_worlds import CHECKS, endure


@pytest.mark.parametrize("game", CHECKS)
def test_the_invariants_hold_under_random_commands_and_bots(game):
    counts = endure(game, 15_000, seed=1)
    assert counts["ticks"] == 15_000
    assert counts["lost"] > 0
