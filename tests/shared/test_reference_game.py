import pytest

from shared.net import reference_game

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


def test_the_reference_game_is_as_pinned():
    """If a stored state has changed on purpose: `python -m shared.net.reference_game`."""
    assert reference_game.reference_hashes() == reference_game.EXPECTED
