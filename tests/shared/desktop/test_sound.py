"""The mixer's samples, the game's use of it, and a real PulseAudio server that comes and goes."""

import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import miniaudio
import numpy as np
import pytest

from devtools.sound.score import read_scores
from shared.desktop import sound_device
from shared.desktop.audio import EFFECTS_GAIN, MAX_EFFECTS, MUSIC_GAIN, Audio
from shared.desktop.mixer import RATE, WAVS, Mixer, Voice, read_samples

TONE = (10_000 * np.sin(np.arange(RATE // 10) * 2 * np.pi * 500 / (RATE // 10 * 10))).astype("<i2")


def heard(mixer, count):
    return np.frombuffer(mixer.mix(count), np.int16).astype(int)


def frequency(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def playing(*voices):
    mixer = Mixer()
    for voice in voices:
        mixer.add(voice)
    return mixer


def wait_for(condition):
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened")


@pytest.fixture
def sound(monkeypatch):
    monkeypatch.delenv("BUMPCADE_NO_SOUND", raising=False)
    monkeypatch.setattr(sound_device, "_PATIENCE", 0.3)
    state = SimpleNamespace(now=0.0, music_volume=10, effects_volume=10)
    state.audio = Audio(state, sound_device.SoundCard(), clock=lambda: state.now)
    yield state
    state.audio.close()


def test_a_sound_comes_out_as_it_is_and_a_loop_has_no_gap():
    once = heard(playing(Voice(TONE, 1.0)), 2 * len(TONE))
    assert list(once) == [*TONE, *[0] * len(TONE)]
    assert list(heard(playing(Voice(TONE, 1.0, looped=True)), 3 * len(TONE))) == [*TONE] * 3


def test_a_pitch_holds_however_often_it_is_set():
    voice = Voice(TONE, 1.0, looped=True)
    mixer, ticks = playing(voice), []
    for _tick in range(60):
        voice.pitch = 1.4
        ticks.append(heard(mixer, RATE // 60))
    assert frequency(np.concatenate(ticks)) == pytest.approx(700, abs=2)


def test_a_stop_or_a_pause_does_not_click():
    voice = Voice(np.full(RATE, 10_000, np.int16), 1.0, looped=True)
    mixer = playing(voice)
    parts = [heard(mixer, 441)]
    for change in ({"paused": True}, {"paused": False}, {"stopped": True}):
        vars(voice).update(change)
        parts.append(heard(mixer, 882))
    assert [part[-1] for part in parts] == [10_000, 0, 10_000, 0]
    assert np.abs(np.diff(np.concatenate(parts))).max() < 30


def test_too_much_sound_clips_and_does_not_wrap_round():
    loud = [Voice(np.full(100, 30_000, np.int16), 1.0) for _ in range(3)]
    assert set(heard(playing(*loud), 50)) == {32767}


def test_every_recording_is_in_the_mixers_format_and_the_loudest_two_do_not_clip():
    names = [file.relative_to(WAVS).as_posix()[:-4] for file in WAVS.rglob("*.wav")]
    assert all(len(read_samples(name)) for name in names)
    scores = read_scores()
    loudest_tune = max(score.peak for name, score in scores.items() if "/" not in name)
    assert MUSIC_GAIN * loudest_tune + EFFECTS_GAIN * max(s.peak for s in scores.values()) < 1


def test_voices_are_capped_and_freed_even_with_no_device(sound):
    audio = sound.audio
    for name in ("ui/move", "ui/move", "no/such_sound"):
        audio.play(name)
    assert audio.sounding == ["ui/move"]
    for pitch in (1.2, 0, float("nan"), 1e9) * 100:
        sound.now += 0.05
        audio.play("tanks/explode", pitch=pitch)
    assert len(audio.sounding) == len(audio.output.mixer.voices) == MAX_EFFECTS
    assert heard(audio.output.mixer, 2000).any()


def test_tunes_give_way_pause_and_follow_the_settings(sound):
    audio = sound.audio
    audio.music("launcher")
    audio.music("tanks")
    audio.loop("tanks/engine", 0.5)
    audio.loop("tanks/engine", 1.0, pitch=1.4)
    assert audio.sounding == ["tanks", "launcher", "tanks/engine"]
    sound.now += 5
    audio.update()
    assert audio.sounding == ["tanks", "tanks/engine"]
    audio.pause_music(True)
    audio.stop_loops()
    audio.music("tanks")  # as the app asks on every frame
    assert audio.sounding == []
    audio.pause_music(False)
    sound.effects_volume = 0
    audio.apply_settings()
    audio.play("ui/back")
    assert audio.sounding == ["tanks"]


def test_the_no_sound_switch_opens_no_device(monkeypatch):
    monkeypatch.setenv("BUMPCADE_NO_SOUND", "1")
    monkeypatch.setattr(sound_device.SoundDevice, "start", pytest.fail)
    audio = Audio(SimpleNamespace(music_volume=5, effects_volume=5), sound_device.SoundCard())
    audio.music("launcher")
    audio.update()
    assert audio.sounding == []


def test_a_device_that_will_not_open_is_quiet_about_it_and_is_tried_again(
    sound, monkeypatch, capfd
):
    monkeypatch.setenv("BUMPCADE_AUDIO", "alsa")
    monkeypatch.setenv("ALSA_CONFIG_PATH", "/no/such/file")
    output = sound.audio.output
    sound.audio.update()
    output.tried.wait(30)
    assert (output.name, bool(output.problem), capfd.readouterr().err) == ("", True, "")
    monkeypatch.setenv("BUMPCADE_AUDIO", "null")
    wait_for(lambda: output.name == "Null")


@contextmanager
def pulse_server(socket):
    modules = [
        f"--load=module-null-sink sink_name=speaker rate={RATE} channels=1 norewinds=1",
        f"--load=module-native-protocol-unix auth-anonymous=1 socket={socket}",
    ]
    home = {name: str(socket.parent) for name in ("HOME", "XDG_RUNTIME_DIR")}
    home["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
    command = [shutil.which("pulseaudio"), "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
    command += ["--realtime=no", "--high-priority=no", "--disable-shm", *modules]
    with subprocess.Popen(command, env=home, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(socket.exists)
            yield
        finally:
            server.kill()
    socket.unlink()


def record(seconds):
    command = ["parec", "--device=speaker.monitor", "--format=s16le", "--latency-msec=50"]
    with subprocess.Popen([*command, f"--rate={RATE}", "--channels=1"], stdout=-1) as recorder:
        data = recorder.stdout.read(2 * int(RATE * seconds))
        recorder.kill()
    return np.frombuffer(data, np.int16).astype(int)


@pytest.mark.skipif(not shutil.which("parec"), reason="Needs a PulseAudio server to start")
def test_on_pulseaudio_pitch_is_true_and_sound_comes_back_after_the_server_dies(sound, monkeypatch):
    audio = sound.audio
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        socket = Path(folder, "socket")
        monkeypatch.setenv("BUMPCADE_AUDIO", "pulseaudio")
        monkeypatch.setenv("PULSE_SERVER", f"unix:{socket}")
        monkeypatch.setenv("PULSE_COOKIE", str(Path(folder, "cookie")))
        audio.output.mixer.add(Voice(TONE, 1.0, pitch=1.4, looped=True))
        for _life in range(2):
            with pulse_server(socket):
                audio.update()
                wait_for(lambda: audio.output.name == "PulseAudio")
                wait_for(lambda: frequency(record(0.5)) == pytest.approx(700, abs=10))
            wait_for(lambda: not audio.output.name)
            audio.loop("tanks/engine", 0.01, pitch=1.2)  # The game plays on meanwhile.


def test_a_device_that_fails_to_open_gives_up_its_context_on_its_own_thread(monkeypatch):
    real, closed_on = miniaudio.lib, []

    class NoSoundCard:
        def __getattr__(self, name):
            return getattr(real, name)

        def ma_device_init(self, *_arguments):
            return real.MA_NO_DEVICE

        def ma_context_uninit(self, context):
            closed_on.append(threading.current_thread().name)
            return real.ma_context_uninit(context)

    monkeypatch.setattr(miniaudio, "lib", NoSoundCard())
    monkeypatch.setenv("BUMPCADE_AUDIO", "null")
    output = sound_device.SoundDevice(bytes)
    output.start()
    output.tried.wait(30)
    output.close()
    assert output.problem == "failed to init device"
    assert set(closed_on) == {"sound"}
