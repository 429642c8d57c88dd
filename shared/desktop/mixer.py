"""Adds voices into one stream, so that pitch and looping are the same on every system.

Each of pyglet's sound drivers has its own fault with pitch, or with a lost device.
numpy is imported where it is used: it is slow to load, and the first frame has no sound.
"""

from __future__ import annotations

import wave
from dataclasses import dataclass
from typing import TYPE_CHECKING

from resources import ROOT

if TYPE_CHECKING:
    from numpy import float64, int16
    from numpy.typing import NDArray

WAVS = ROOT / "wav"
RATE = 22050  # samples a second
# On arrays of over 500, numpy lets go of Python's lock, and the sound thread would then wait for
# the game at every step.
_BLOCK = 480  # samples


def read_samples(name: str) -> NDArray[int16]:
    import numpy as np

    with wave.open(str(WAVS / f"{name}.wav")) as file:
        if file.getparams()[:3] != (1, 2, RATE) or not file.getnframes():
            raise wave.Error(f"expected 16-bit mono at {RATE} Hz")
        return np.frombuffer(file.readframes(file.getnframes()), "<i2")


@dataclass(eq=False)
class Voice:
    """The game's thread sets the first fields. Only the sound thread moves the last two."""

    samples: NDArray[int16]
    gain: float
    pitch: float = 1.0
    looped: bool = False
    paused: bool = False
    stopped: bool = False
    position: float = 0.0
    heard_gain: float | None = None

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    @property
    def over(self) -> bool:
        return (self.stopped and not self.heard_gain) or self.position >= len(self.samples)

    def render(self, count: int) -> NDArray[float64] | None:
        """A change of gain is spread over the block, since a sudden one clicks."""
        import numpy as np

        held, pitch, length = self.paused or self.stopped, self.pitch, len(self.samples)
        if self.over or (held and not self.heard_gain):
            return None
        gain = 0.0 if held else self.gain
        before = gain if self.heard_gain is None else self.heard_gain
        steps = np.arange(count, dtype=np.float64)
        places = self.position + steps * pitch
        whole = places.astype(np.intp)
        share = places - whole
        sound = self.samples[whole % length] * (1 - share)
        sound += self.samples[(whole + 1) % length] * share
        if not self.looped:
            sound *= places <= length - 1
        end = self.position + count * pitch
        self.position, self.heard_gain = end % length if self.looped else end, gain
        sound *= before + steps * ((gain - before) / count)
        return sound


class Mixer:
    def __init__(self) -> None:
        self.voices: tuple[Voice, ...] = ()
        """Replaced and never changed, so the sound thread needs no lock."""

    def add(self, voice: Voice) -> None:
        self.voices = (*(other for other in self.voices if not other.over), voice)

    def mix(self, count: int) -> bytes:
        """The next samples, as 16-bit mono."""
        import numpy as np

        blocks = []
        for start in range(0, count, _BLOCK):
            total = np.zeros(min(_BLOCK, count - start))
            for voice in self.voices:
                if (sound := voice.render(len(total))) is not None:
                    total += sound
            blocks.append(total.clip(-32768, 32767).astype(np.int16).tobytes())
        return b"".join(blocks)
