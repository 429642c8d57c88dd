"""Plays the tunes and effects in `resources/wav/`. Sound never stops the game."""

import logging
import time
import wave
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from pyglet.media import Player, get_audio_driver
from pyglet.media.codecs.base import AudioData, AudioFormat, Source
from pyglet.media.exceptions import MediaException

from resources import ROOT
from shared.desktop.sound_device import sound_is_off

WAVS = ROOT / "wav"
MAX_EFFECTS = 12  # at once; a new one cuts off the oldest
MIN_REPEAT = 0.04  # seconds; copies of a sound any closer only add up to a louder one
DEVICE_DELAY = 0.25  # seconds allowed for a sound's end to leave the speaker
FADE = 0.35  # seconds in which one tune gives way to the next
FULL_VOLUME = 10
# At full volume, the loudest effect over the loudest tune still does not clip.
MUSIC_GAIN, EFFECTS_GAIN = 0.65, 0.8

log = logging.getLogger(__name__)


class Volumes(Protocol):
    @property
    def music_volume(self) -> int: ...
    @property
    def effects_volume(self) -> int: ...


@cache
def _samples(name: str) -> tuple[bytes, AudioFormat]:
    with wave.open(str(WAVS / f"{name}.wav")) as file:
        layout = AudioFormat(file.getnchannels(), 8 * file.getsampwidth(), file.getframerate())
        return file.readframes(file.getnframes()), layout


class Recording(Source):
    """Looping is done here, since a pyglet player leaves a gap each time it starts again."""

    def __init__(self, name: str, *, looped: bool) -> None:
        self._data, layout = _samples(name)
        self.audio_format = layout  # type: ignore[assignment]
        self.seconds = len(self._data) / layout.bytes_per_second
        self._looped = looped
        self._read = 0

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        """A player only ever asks for the start."""
        self._read = 0

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        data = b""
        while len(data) < num_bytes and self._read < len(self._data):
            piece = self._data[self._read : self._read + num_bytes - len(data)]
            data += piece
            self._read += len(piece)
            if self._looped:
                self._read %= len(self._data)
        return AudioData(data, len(data)) if data else None


class _Voice(Player):
    @property
    def time(self) -> float:
        # pyglet drops or pads samples to keep to the wall clock, which clicks at any other pitch.
        return float(self._audio_player.get_time()) if self._audio_player else 0.0

    def on_eos(self) -> None:
        """`Audio.update` deletes a finished voice, and may have done so already."""

    def delete(self) -> None:
        # pyglet never frees the OpenAL buffers that are still queued on a deleted player.
        if self._audio_player:
            self.pause()
            self._audio_player.clear()
        super().delete()


@dataclass
class _Playing:
    name: str
    voice: _Voice
    volume: float
    started: float
    ends: float


def _gain(setting: int) -> float:
    """Curved, so that each step of the setting sounds about as large as the last."""
    return float((setting / FULL_VOLUME) ** 1.6)


class Audio:
    def __init__(self, settings: Volumes, clock: Callable[[], float] = time.monotonic) -> None:
        self._settings = settings
        self._clock = clock
        self._silent = sound_is_off() or type(get_audio_driver()).__name__ == "SilentDriver"
        self._effects: list[_Playing] = []
        self._loops: dict[str, _Playing] = {}
        self._tune: _Playing | None = None
        self._fading: _Playing | None = None

    @property
    def sounding(self) -> list[str]:
        """The names of all that can be heard now."""
        everything = (self._tune, self._fading, *self._loops.values(), *self._effects)
        return [each.name for each in everything if each and each.voice.playing]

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
            self._effects.pop(0).voice.delete()
        if effect := self._start(name, volume, self._effects_gain, pitch, looped=False):
            self._effects.append(effect)

    def loop(self, name: str, volume: float, pitch: float = 1.0) -> None:
        """Starts or adjusts a running effect, such as an engine. A volume of 0 stops it."""
        if volume <= 0:
            if name in self._loops:
                self._loops.pop(name).voice.delete()
        elif running := self._loops.get(name):
            running.volume = volume
            running.voice.volume, running.voice.pitch = volume * self._effects_gain, pitch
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
        if self._tune and self._tune.voice.playing == paused:
            (self._tune.voice.pause if paused else self._tune.voice.play)()

    def apply_settings(self) -> None:
        if self._tune:
            self._tune.voice.volume = self._music_gain
        for effect in (*self._loops.values(), *self._effects):
            effect.voice.volume = effect.volume * self._effects_gain

    def update(self) -> None:
        """Call once a frame."""
        now = self._clock()
        for effect in self._effects:
            if now >= effect.ends:
                effect.voice.delete()
        self._effects = [effect for effect in self._effects if now < effect.ends]
        if self._fading and now < self._fading.ends:
            left = (self._fading.ends - now) / FADE
            self._fading.voice.volume = left * self._music_gain
        else:
            self._end_fade()

    def close(self) -> None:
        self.stop_loops()
        self.music(None)
        self._end_fade()
        while self._effects:
            self._effects.pop().voice.delete()

    def _end_fade(self) -> None:
        if self._fading:
            self._fading.voice.delete()
            self._fading = None

    def _start(
        self, name: str, volume: float, gain: float, pitch: float, *, looped: bool
    ) -> _Playing | None:
        if self._silent:
            return None
        try:
            recording = Recording(name, looped=looped)
            voice = _Voice()
            voice.volume, voice.pitch = volume * gain, pitch
            voice.queue(recording)
            voice.play()
        except (OSError, EOFError, wave.Error, MediaException) as problem:
            log.info("Cannot play %s: %s", name, problem)
            return None
        now = self._clock()
        return _Playing(name, voice, volume, now, now + recording.seconds / pitch + DEVICE_DELAY)
