import signal

import pytest

from shared.cli.main import main
from shared.physics.space import Space
from shared.replay import Playback, read_replay


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_in_a_physics_callback_ends_sim_with_a_sound_replay(
    tmp_path, monkeypatch, capsys, number
):
    contact, calls = Space._contact, []

    def interrupted(space, arbiter):
        calls.append(arbiter)
        if len(calls) == 5:
            signal.raise_signal(number)
        return contact(space, arbiter)

    path = tmp_path / "run.bumpreplay"
    before = signal.signal(number, signal.default_int_handler)
    with monkeypatch.context() as patch:
        patch.setattr(Space, "_contact", interrupted)
        status = main(["sim", "down100", "--bot", "--ticks", "600", "--record", str(path)])
    assert signal.signal(number, before) is signal.default_int_handler
    assert (status, capsys.readouterr().err) == (1, "bumpcade: Interrupted.\n")
    replay = read_replay(path)
    assert 0 < replay.header.ticks < 600 and replay.keyframes[-1].open().state
    Playback(replay).verify()
