"""Sound through Web Audio, which does the mixing that the desktop does itself."""

from dataclasses import dataclass

from web.browser.page import Sound


@dataclass(eq=False)
class _Voice:
    id: int
    seconds: float
    gain: float
    pitch: float
    paused: bool = False
    stopped: bool = False


class WebAudio:
    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._heard: dict[_Voice, tuple[float, float, bool]] = {}  # as the page was last told

    def play(self, name: str, gain: float, pitch: float, *, looped: bool) -> _Voice | None:
        if not (seconds := self._sound.seconds(name)):
            return None
        voice = _Voice(self._sound.play(name, gain, pitch, looped), seconds, gain, pitch)
        self._heard[voice] = gain, pitch, False
        return voice

    def update(self) -> None:
        for voice, heard in tuple(self._heard.items()):
            if voice.stopped:
                del self._heard[voice]
                self._sound.stop(voice.id)
            elif (now := (voice.gain, voice.pitch, voice.paused)) != heard:
                self._heard[voice] = now
                self._sound.change(voice.id, *now)

    def close(self) -> None:
        while self._heard:
            self._sound.stop(self._heard.popitem()[0].id)
