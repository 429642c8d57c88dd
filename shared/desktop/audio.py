"""Plays the tunes and effects in `resources/wav/`. Sound never stops the game."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from shared.desktop.sound_device import sound_is_off

MAX_EFFECTS = 12  # at once; a new one cuts off the oldest
MIN_REPEAT = 0.04  # seconds; copies of a sound any closer only add up to a louder one
DEVICE_DELAY = 0.25  # seconds allowed for a sound's end to leave the speaker
FADE = 0.35  # seconds in which one tune gives way to the next
FULL_VOLUME = 10
PITCHES = (0.125, 8.0)  # the lowest and highest, as multiples of a sound's own
# At full volume, the loudest effect over the loudest tune still does not clip.
MUSIC_GAIN, EFFECTS_GAIN = 0.6, 0.8


class Volumes(Protocol):
    @property
    def music_volume(self) -> int: ...
    @property
    def effects_volume(self) -> int: ...


class Voice(Protocol):
    """One sound that is playing. Its speaker follows any change to these."""

    gain: float
    pitch: float
    paused: bool
    stopped: bool

    @property
    def seconds(self) -> float:
        """How long the recording is."""


class Speaker(Protocol):
    def play(self, name: str, gain: float, pitch: float, *, looped: bool) -> Voice | None:
        """None if there is no such recording."""

    def update(self) -> None:
        """Called once a frame."""

    def close(self) -> None: ...


@dataclass
class _Playing:
    name: str
    voice: Voice
    volume: float
    started: float
    ends: float


def _gain(setting: int) -> float:
    """Curved, so that each step of the setting sounds about as large as the last."""
    return float((setting / FULL_VOLUME) ** 1.6)


def _playable(pitch: float) -> float:
    return min(pitch, PITCHES[1]) if pitch > PITCHES[0] else PITCHES[0]


class Audio:
    def __init__(
        self, settings: Volumes, output: Speaker, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._silent = sound_is_off()
        self.output = output
        self._effects: list[_Playing] = []
        self._loops: dict[str, _Playing] = {}
        self._tune: _Playing | None = None
        self._fading: _Playing | None = None

    @property
    def sounding(self) -> list[str]:
        """The names of all that can be heard now."""
        everything = (self._tune, self._fading, *self._loops.values(), *self._effects)
        return [each.name for each in everything if each and not each.voice.paused]

    @property
    def _music_gain(self) -> float:
        return MUSIC_GAIN * _gain(self._settings.music_volume)

    @property
    def _effects_gain(self) -> float:
        return EFFECTS_GAIN * _gain(self._settings.effects_volume)

    def play(self, name: str, volume: float = 1.0, pitch: float = 1.0) -> None:
        now = self._clock()
        doubled = any(e.name == name and now - e.started < MIN_REPEAT for e in self._effects)
        if doubled or not self._effects_gain:
            return
        if len(self._effects) >= MAX_EFFECTS:
            self._effects.pop(0).voice.stopped = True
        if effect := self._start(name, volume, self._effects_gain, pitch, looped=False):
            self._effects.append(effect)

    def loop(self, name: str, volume: float, pitch: float = 1.0) -> None:
        """Starts or adjusts a running effect, such as an engine. A volume of 0 stops it."""
        if volume <= 0:
            if name in self._loops:
                self._loops.pop(name).voice.stopped = True
        elif running := self._loops.get(name):
            running.volume = volume
            running.voice.gain, running.voice.pitch = volume * self._effects_gain, _playable(pitch)
        elif started := self._start(name, volume, self._effects_gain, pitch, looped=True):
            self._loops[name] = started

    def stop_loops(self) -> None:
        for name in list(self._loops):
            self.loop(name, 0)

    def music(self, name: str | None) -> None:
        """Changes tune. Asking for the one that is on leaves it as it is, playing or paused."""
        if self._tune and self._tune.name == name:
            return
        if self._tune:
            self._end_fade()
            self._fading, self._tune = self._tune, None
            self._fading.ends = self._clock() + FADE
        if name:
            self._tune = self._start(name, 1.0, self._music_gain, 1.0, looped=True)

    def pause_music(self, paused: bool) -> None:
        if self._tune:
            self._tune.voice.paused = paused

    def apply_settings(self) -> None:
        if self._tune:
            self._tune.voice.gain = self._music_gain
        for effect in (*self._loops.values(), *self._effects):
            effect.voice.gain = effect.volume * self._effects_gain

    def update(self) -> None:
        """Call once a frame."""
        if not self._silent:
            self.output.update()
        now = self._clock()
        for effect in self._effects:
            if now >= effect.ends:
                effect.voice.stopped = True
        self._effects = [effect for effect in self._effects if now < effect.ends]
        if self._fading and now < self._fading.ends:
            left = (self._fading.ends - now) / FADE
            self._fading.voice.gain = left * self._music_gain
        else:
            self._end_fade()

    def close(self) -> None:
        self.stop_loops()
        self.music(None)
        self._end_fade()
        while self._effects:
            self._effects.pop().voice.stopped = True
        self.output.close()

    def _end_fade(self) -> None:
        if self._fading:
            self._fading.voice.stopped = True
            self._fading = None

    def _start(
        self, name: str, volume: float, gain: float, pitch: float, *, looped: bool
    ) -> _Playing | None:
        if self._silent:
            return None
        if not (voice := self.output.play(name, volume * gain, _playable(pitch), looped=looped)):
            return None
        now, seconds = self._clock(), voice.seconds / voice.pitch
        return _Playing(name, voice, volume, now, now + seconds + DEVICE_DELAY)
