"""Measures the built WAVs: format, level, loop seams, and that they match their note lists."""

import re
import wave
from functools import cache

import numpy as np
import pytest

from devtools.sound import FULL_SCALE, WAVS
from devtools.sound.score import Note, Score, read_instruments, read_notes, read_scores
from devtools.sound.synth import RATE, render
from resources import ROOT

SCORES = read_scores()
TUNES = sorted(path.stem for path in (ROOT / "sound/tunes").glob("*.toml"))


@cache
def samples(name):
    with wave.open(str(WAVS / f"{name}.wav")) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RATE)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / FULL_SCALE


def decibels(sound):
    return 20 * np.log10(sound.std())


def test_the_wavs_are_what_their_note_lists_give():
    built = {path.relative_to(WAVS).with_suffix("").as_posix() for path in WAVS.rglob("*.wav")}
    assert built == set(SCORES)
    instruments = read_instruments()
    for name, score in SCORES.items():
        assert np.abs(render(score, instruments) - samples(name)).max() < 2 / FULL_SCALE, name


def test_every_sound_that_the_code_names_exists():
    call = re.compile(r'\.(?:play|loop)\(\s*"(\w+/\w+)"')
    packages = [ROOT.parent / name for name in ("shared", "down100", "tanks", "demos")]
    sources = [path.read_text("utf-8") for folder in packages for path in folder.rglob("*.py")]
    assert {name for source in sources for name in call.findall(source)} <= set(SCORES)


def test_every_sound_is_audible_centred_and_unclipped():
    for name in SCORES:
        sound = samples(name)
        assert 0.15 < np.abs(sound).max() < 0.75, name
        assert -30 < decibels(sound) < -15, name
        assert abs(sound.mean()) < 0.01, name


def test_no_sound_clicks_at_its_ends_or_its_seam():
    for name, score in SCORES.items():
        sound = samples(name)
        if score.loop:
            usual_step = np.percentile(np.abs(np.diff(sound)), 95)
            assert abs(sound[0] - sound[-1]) <= usual_step, name
        else:
            assert max(abs(sound[0]), abs(sound[-1])) < 0.01, name


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_is_a_long_even_loop_with_bass_middle_and_top(name):
    tune = samples(name)
    assert SCORES[name].loop and len(tune) >= 30 * RATE
    assert -22 < decibels(tune) < -18
    seconds = tune[: len(tune) // RATE * RATE].reshape(-1, RATE)
    assert min(map(decibels, seconds)) > decibels(tune) - 6
    power = (np.abs(np.fft.rfft(seconds)) ** 2).sum(axis=0)  # one bin for each hertz
    bass, middle, top = (band.sum() / power.sum() for band in np.split(power, [220, 4000]))
    assert bass > 0.2 and middle > 0.2 and 0.001 < top < 0.05


def test_a_note_sounds_at_its_pitch():
    sound = render(Score(step=1, parts={"blip": "A4"}), read_instruments())
    assert np.abs(np.fft.rfft(sound, RATE)).argmax() == 440


def test_phrases_repeat_and_transpose():
    notes, length = read_notes("$riff+2*2 C4+Eb4~F#4", {"riff": "x:2 -"}, own_note="A4")
    assert notes == [Note(0, 2, 71, 71), Note(3, 2, 71, 71), Note(6, 1, 60, 60), Note(6, 1, 63, 66)]
    assert length == 7


@pytest.mark.parametrize(("text", "why"), [("C4:16 | C4:15 |", "inside bar 2"), ("H4", "'H4'")])
def test_a_slip_in_a_note_list_is_named(text, why):
    with pytest.raises(ValueError, match=why):
        read_notes(text, {}, own_note="C4")
