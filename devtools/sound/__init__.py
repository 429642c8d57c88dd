"""Builds the WAVs in `resources/wav/` from the note lists in `resources/sound/`."""

import wave

import numpy as np

from devtools.sound.score import read_instruments, read_scores
from devtools.sound.synth import RATE, render
from resources import ROOT

WAVS = ROOT / "wav"
FULL_SCALE = 32767


def build() -> None:
    instruments = read_instruments()
    for name, score in read_scores().items():
        try:
            samples = render(score, instruments)
        except (ValueError, KeyError) as problem:
            raise SystemExit(f"sound {name}: {problem!r}") from None
        path = WAVS / f"{name}.wav"
        path.parent.mkdir(parents=True, exist_ok=True)
        with wave.open(str(path), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(np.round(samples * FULL_SCALE).astype("<i2").tobytes())
