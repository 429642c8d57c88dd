"""Recorded games of Adventure and Versus still play as they did. See tests/golden/README.md."""

from pathlib import Path

import pytest

from devtools import pinning
from shared.cli.main import main

FOLDER = Path(__file__).parent / "samples" / "pinned"
PINS = sorted(FOLDER.glob(f"*{pinning.PIN_SUFFIX}"))


@pytest.mark.parametrize("path", PINS, ids=lambda path: path.name.partition(".")[0])
def test_every_tick_is_the_same_and_the_replay_verifies_strictly(path, capsys):
    differences = pinning.check(pinning.Pin.read(path))
    assert not (differences.seen or differences.hash), differences
    assert main(["replay", str(pinning.replay_of(path)), "--verify"]) == 0
    assert capsys.readouterr().err == ""


def test_no_pinned_file_has_changed_or_gone():
    assert PINS and pinning.changed_files(FOLDER) == []
