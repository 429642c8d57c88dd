"""pyglet picks its sound driver once, on import, so each case runs in a process of its own."""

import os
import subprocess
import sys
import textwrap

from devtools.sound.score import read_scores

START = """
from types import SimpleNamespace
from shared.desktop.sound_device import opening_quietly
with opening_quietly():
    import arcade
import pyglet
from shared.desktop.audio import *
now = 0.0
settings = SimpleNamespace(music_volume=10, effects_volume=10)
audio = Audio(settings, clock=lambda: now)
driver = type(pyglet.media.get_audio_driver()).__name__
"""


def run(script, **variables):
    ours = ("BUMPCADE_NO_SOUND", "PYGLET_AUDIO")
    environment = {name: value for name, value in os.environ.items() if name not in ours}
    result = subprocess.run(
        [sys.executable, "-c", START + textwrap.dedent(script)],
        env=environment | variables,
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stderr
    return result


def test_on_real_openal_voices_are_capped_freed_and_looped():
    loudest_tune = max(score.peak for name, score in read_scores().items() if "/" not in name)
    loudest_effect = max(score.peak for score in read_scores().values())
    script = f"""
        assert driver == "OpenALDriver"
        assert MUSIC_GAIN * {loudest_tune} + EFFECTS_GAIN * {loudest_effect} < 1

        audio.play("ui/move")
        audio.play("ui/move")
        audio.play("no/such_sound")
        assert audio.sounding == ["ui/move"]
        for _ in range(400):  # OpenAL has 256 voices
            now += 0.05
            audio.play("tanks/explode", pitch=1.2)
        assert len(audio.sounding) == MAX_EFFECTS

        audio.music("launcher")
        audio.music("tanks")
        audio.loop("tanks/engine", 0.5)
        audio.loop("tanks/engine", 1.0, pitch=1.4)
        assert audio.sounding[:3] == ["tanks", "launcher", "tanks/engine"]
        now += 5
        audio.update()
        assert audio.sounding == ["tanks", "tanks/engine"]
        audio.pause_music(True)
        audio.stop_loops()
        assert audio.sounding == []
        audio.music("tanks")  # as the app asks on every frame
        assert audio.sounding == []
        audio.pause_music(False)
        settings.effects_volume = 0
        audio.apply_settings()
        audio.play("ui/back")
        assert audio.sounding == ["tanks"]
        audio.close()
        assert audio.sounding == []

        once = Recording("tanks/engine", looped=False)
        whole = once.get_audio_data(1 << 20).data
        assert once.get_audio_data(2) is None
        looped = Recording("tanks/engine", looped=True)
        assert looped.get_audio_data(3 * len(whole)).data == 3 * whole
    """
    assert run(script, ALSOFT_DRIVERS="null").stderr == ""


def test_sounds_that_are_cut_off_give_their_openal_buffers_back():
    script = """
        from pyglet.media.drivers.openal.lib_openal import alIsBuffer
        for _ in range(300):
            now += 0.05
            audio.play("tanks/explode")
        audio.close()
        print(sum(alIsBuffer(name) for name in range(1, 2000)))
    """
    assert 0 < int(run(script, ALSOFT_DRIVERS="null").stdout) < 100


def test_a_device_that_will_not_open_makes_no_noise_on_stderr():
    script = """
        audio.music("launcher")
        audio.play("ui/move")
        audio.close()
        import sys
        print("still connected", file=sys.stderr)
    """
    result = run(script, ALSOFT_DRIVERS="alsa", ALSA_CONFIG_PATH=os.devnull)
    assert result.stderr == "still connected\n"


def test_the_no_sound_switch_opens_no_device():
    script = """
        audio.music("launcher")
        print(driver, audio.sounding)
    """
    assert run(script, ALSOFT_DRIVERS="null", BUMPCADE_NO_SOUND="1").stdout == "SilentDriver []\n"
