from pathlib import Path

import pytest

from tanks.stages import read_stage

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def sample():
    """The text of one of our four fixtures, which all hold the same stage."""
    return lambda name: (SAMPLES / name).read_text("utf-8")


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads text or bytes from a file whose name says nothing about its format."""
    path = tmp_path_factory.mktemp("my stages") / "a 关卡"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_stage(path)

    read.folder = path.parent
    return read
