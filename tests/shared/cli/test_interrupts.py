import signal

import pytest

from down100.rules.bodies import Bodies
from shared.cli.main import main
from shared.replay import Playback, read_replay


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_in_a_physics_callback_ends_sim_with_a_sound_replay(
    tmp_path, monkeypatch, capsys, number
):
    judge, calls = Bodies._note_ceiling, []

    def interrupted(self, contact):
        calls.append(contact)
        if len(calls) == 1:
            signal.raise_signal(number)
        return judge(self, contact)

    path = tmp_path / "run.bumpreplay"
    before = signal.signal(number, signal.default_int_handler)
    with monkeypatch.context() as patch:
        patch.setattr(Bodies, "_note_ceiling", interrupted)
        status = main(["sim", "down100", "--ticks", "600", "--record", str(path)])
    assert signal.signal(number, before) is signal.default_int_handler
    assert (status, capsys.readouterr().err) == (1, "bumpcade: Interrupted.\n")
    replay = read_replay(path)
    assert 0 < replay.header.ticks < 600 and replay.keyframes[-1].open().state
    assert replay.header.status == "playing"
    Playback(replay).verify()
