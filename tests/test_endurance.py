import pytest

from devtools.endurance_worlds import endure, every_variant


@pytest.mark.parametrize(("game", "variant"), every_variant())
def test_the_invariants_hold_under_random_commands_and_bots(game, variant):
    counts = endure(game, variant, 5_000, seed=1)
    assert counts["ticks"] == 5_000 and len(counts) > 1
