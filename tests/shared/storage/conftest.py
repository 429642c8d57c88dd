import pytest

from shared.storage.folders import Folders


@pytest.fixture
def folders(tmp_path):
    return Folders.under(tmp_path)


@pytest.fixture
def told():
    """Everything that the player is told."""
    return []
