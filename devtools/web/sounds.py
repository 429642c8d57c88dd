"""The recordings for a browser: tunes as MP3, which every one decodes, and effects as WAV."""

import gzip
import wave
from pathlib import Path

from devtools.web.cache import cached, files_under
from devtools.web.packs import pack
from shared.desktop.mixer import RATE, WAVS

_BIT_RATE = 64  # kbit/s
_OVERLAP = RATE  # bytes of a tune's start that follow its end: see LOOP_FROM in sound.js


def recordings() -> dict[str, Path]:
    return {name.removesuffix(".wav"): path for name, path in files_under(WAVS).items()}


def seconds() -> dict[str, float]:
    return {name: len(_samples(path)) / 2 / RATE for name, path in recordings().items()}


def effects_pack() -> Path:
    effects = {name: path for name, path in recordings().items() if "/" in name}

    def make(folder: Path) -> None:
        files = {name: path.read_bytes() for name, path in effects.items()}
        (folder / "effects.gzip").write_bytes(gzip.compress(pack(files), mtime=0))

    return cached("effects", [*effects, *effects.values(), Path(__file__)], make) / "effects.gzip"


def tunes() -> dict[str, Path]:
    return {name: _mp3(name, path) for name, path in recordings().items() if "/" not in name}


def _mp3(name: str, wav: Path) -> Path:
    def make(folder: Path) -> None:
        import lameenc

        samples, encoder = _samples(wav), lameenc.Encoder()
        encoder.set_channels(1)
        encoder.set_in_sample_rate(RATE)
        encoder.set_bit_rate(_BIT_RATE)
        encoder.set_quality(5)
        encoded = encoder.encode(samples + samples[:_OVERLAP]) + encoder.flush()
        (folder / f"{name}.mp3").write_bytes(encoded)

    return cached(f"{name}.mp3", [wav, f"{_BIT_RATE} {_OVERLAP}"], make) / f"{name}.mp3"


def _samples(path: Path) -> bytes:
    with wave.open(str(path)) as file:
        return bytes(file.readframes(file.getnframes()))
