"""A small chip-style synthesiser: turns a score into samples between -1 and 1."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from devtools.sound.score import Instrument, Score, read_notes

Samples = NDArray[np.float64]

RATE = 22050  # samples a second
TABLE = 2048  # samples in one stored cycle
NOISE_CHANGES = 8  # a cycle, so that noise has a pitch
ECHOES = 3
SILENCE = 0.002  # of full scale; an effect's tail is cut where it stays under this

# The legacy generator, because its numbers are the same in every numpy.
_NOISE = np.random.RandomState(100).uniform(-1, 1, 1 << 15)


@cache
def _cycle(wave: str, duty: float, harmonics: int) -> Samples:
    """Built from harmonics that the sample rate can carry, so high notes do not alias."""
    n = np.arange(1, harmonics + 1)
    spectrum = np.zeros(TABLE // 2 + 1, complex)
    spectrum[n] = {
        "pulse": np.sin(np.pi * n * duty) / n,
        "triangle": (n % 2) / n**2,
        "saw": 1j / n,
        "sine": n == 1,
    }[wave]
    cycle = np.fft.irfft(spectrum)
    return np.asarray(cycle / cycle.std())


def _filtered(samples: Samples, darkest: float, brightest: float) -> Samples:
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE) + 1e-9
    gain = 1 / np.sqrt((1 + (hertz / brightest) ** 4) * (1 + (darkest / hertz) ** 4))
    return np.fft.irfft(np.fft.rfft(samples) * gain, len(samples))


@cache
def _note(instrument: Instrument, pitch: int, final_pitch: int, seconds: float) -> Samples:
    held = seconds * instrument.hold
    time = np.arange(round((held + instrument.release) * RATE)) / RATE
    wobble = np.sin(2 * np.pi * instrument.vibrato_rate * time)
    semitones = (
        np.interp(time, (0, held), (pitch, final_pitch))
        + instrument.drop * np.exp(-time / instrument.drop_time)
        + instrument.vibrato * wobble * np.minimum(1, time * instrument.vibrato_rate / 2)
    )
    hertz = 440 * 2 ** ((semitones - 69) / 12)
    cycles = np.cumsum(hertz) / RATE
    if instrument.wave == "noise":
        tone = _NOISE[(cycles * NOISE_CHANGES).astype(int) % len(_NOISE)]
    else:
        harmonics = int(np.clip(RATE / 2 / hertz.max(), 1, TABLE // 8))
        cycle = _cycle(instrument.wave, instrument.duty, harmonics)
        tone = np.interp(cycles % 1, np.arange(TABLE) / TABLE, cycle, period=1)
    body = instrument.sustain + (1 - instrument.sustain) * np.exp(-time / instrument.decay)
    edges = np.minimum(time / instrument.attack, 1 - (time - held) / instrument.release)
    tone = _filtered(tone, instrument.darkest, instrument.brightest)
    return np.asarray(instrument.volume * tone * body * np.clip(edges, 0, 1))


def _seconds(score: Score, step: int) -> float:
    return score.step * (step + score.swing * (0, 0.5, 1, 0.5)[step % 4])


def render(score: Score, instruments: dict[str, Instrument]) -> Samples:
    sounds: list[tuple[int, Samples]] = []
    lengths = {}
    for name, text in score.parts.items():
        instrument = instruments[name]
        notes, lengths[name] = read_notes(text, score.phrases, instrument.note)
        for note in notes:
            seconds = _seconds(score, note.start + note.length) - _seconds(score, note.start)
            sound = _note(instrument, note.pitch, note.final_pitch, round(seconds, 4))
            for repeat in range(1 + ECHOES * bool(instrument.echo)):
                start = _seconds(score, note.start + repeat * instrument.echo_steps)
                sounds.append((round(start * RATE), sound * instrument.echo**repeat))

    length = max(start + len(sound) for start, sound in sounds)
    if score.loop:
        if len(set(lengths.values())) > 1:
            raise ValueError(f"the parts of a loop differ in length: {lengths}")
        length = round(_seconds(score, max(lengths.values())) * RATE)
    mix = np.zeros(length)
    for start, sound in sounds:
        # What rings on past the end of a loop is heard over its start, which hides the seam.
        np.add.at(mix, (start + np.arange(len(sound))) % length, sound)
    mix *= score.peak / np.abs(mix).max()
    return mix if score.loop else mix[: np.flatnonzero(np.abs(mix) > SILENCE)[-1] + 1]
