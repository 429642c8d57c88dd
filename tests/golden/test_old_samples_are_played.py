"""Playback falls back on keyframes, so reaching a replay's result shows nothing about the rules."""

from pathlib import Path

import pytest

from shared.replay import Playback, read_replay

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


SAMPLES = Path(__file__).parent.parent / "shared" / "replay" / "samples"


@pytest.mark.parametrize("mode_id", ["down100", "tanks"])
def test_a_version_1_replay_reaches_its_result_by_play_alone(mode_id):
    playback = Playback(read_replay(SAMPLES / f"v1-{mode_id}.bumpreplay"))
    while not playback.finished:
        playback.step()
        assert playback.world.tick == playback.tick
        assert not playback.drifted, f"a keyframe had to correct tick {playback.tick}"
    header = playback.replay.header
    assert (playback.world.status, playback.world.score) == (header.status, header.score)
