"""Reads the note lists. A tune is one file in `tunes/`; an effect is one table in `effects/`.

A score's `parts` play together, each on the instrument that it is named after:

    C5 F#4:3       a note of one step, then one of three
    -:4            a rest
    C4+E4+G4:8     a chord
    C5~G3:6        a slide
    x:2            the instrument's own note, for drums
    |              a bar line, which must fall on a whole bar
    $riff $riff-2  one of the score's `phrases`, then the same two semitones down
    $beat*4        a phrase four times
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import msgspec

from resources import ROOT

SOURCES = ROOT / "sound"
STEPS_IN_BAR = 16
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


class Instrument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    wave: Literal["pulse", "triangle", "saw", "sine", "noise"]
    volume: float = 1.0
    duty: float = 0.5  # the share of a pulse that is high
    brightest: float = 6000  # Hz; the tone rolls off above this
    darkest: float = 0  # Hz; and below this
    attack: float = 0.003  # seconds
    decay: float = 0.2  # seconds to fall most of the way to `sustain`
    sustain: float = 0.0
    hold: float = 0.9  # the share of its length for which a note is held
    release: float = 0.03  # seconds
    vibrato: float = 0.0  # semitones, eased in
    vibrato_rate: float = 5.5  # Hz
    drop: float = 0.0  # semitones above its pitch at which a note starts
    drop_time: float = 0.03  # seconds
    echo: float = 0.0  # the volume of the first repeat
    echo_steps: int = 3
    note: str = "C4"  # what `x` plays


class Score(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    step: float  # seconds
    parts: dict[str, str]
    peak: float = 0.5  # of full scale
    loop: bool = False
    swing: float = 0.0  # how much of a step late the off-beat eighth notes fall
    phrases: dict[str, str] = {}


class Note(NamedTuple):
    start: int  # steps
    length: int
    pitch: int  # MIDI numbers
    final_pitch: int


def read_instruments() -> dict[str, Instrument]:
    source = (SOURCES / "instruments.toml").read_bytes()
    return msgspec.toml.decode(source, type=dict[str, Instrument])


def read_scores() -> dict[str, Score]:
    scores = {
        file.stem: msgspec.toml.decode(file.read_bytes(), type=Score)
        for file in sorted((SOURCES / "tunes").glob("*.toml"))
    }
    for file in sorted((SOURCES / "effects").glob("*.toml")):
        effects = msgspec.toml.decode(file.read_bytes(), type=dict[str, Score])
        scores |= {f"{file.stem}/{name}": score for name, score in effects.items()}
    return scores


def _pitch(name: str) -> int:
    if not (parts := re.fullmatch(r"([A-G])([#b]?)(\d)", name)):
        raise ValueError(f"{name!r} is not a note")
    letter, sign, octave = parts.groups()
    return 12 * (int(octave) + 1) + _SEMITONES[letter] + (sign == "#") - (sign == "b")


def _words(text: str, phrases: dict[str, str], shift: int = 0) -> Iterator[tuple[str, int]]:
    for word in text.split():
        if phrase := re.fullmatch(r"\$(\w+)([+-]\d+)?(?:\*(\d+))?", word):
            name, further, times = phrase.groups()
            for _ in range(int(times or 1)):
                yield from _words(phrases[name], phrases, shift + int(further or 0))
        else:
            yield word, shift


def read_notes(text: str, phrases: dict[str, str], own_note: str) -> tuple[list[Note], int]:
    """A part's notes, and its length in steps."""
    notes = []
    now = 0
    for word, shift in _words(text, phrases):
        if word == "|":
            if now % STEPS_IN_BAR:
                raise ValueError(f"a bar line falls inside bar {now // STEPS_IN_BAR + 1}")
            continue
        chord, _, steps = word.partition(":")
        length = int(steps or 1)
        if chord != "-":
            for name in chord.replace("x", own_note).split("+"):
                first, _, last = name.partition("~")
                notes.append(
                    Note(now, length, _pitch(first) + shift, _pitch(last or first) + shift)
                )
        now += length
    return notes, now
