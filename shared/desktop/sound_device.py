"""The sound card. A thread of its own opens it, and opens it again if it goes.

So nothing that a driver does, from failing to hanging, can reach the game.
"""

import logging
import os
import threading
import wave
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from shared.desktop.mixer import RATE, Mixer, Voice, read_samples
from shared.desktop.systems import this_system

BACKEND_VARIABLE = "BUMPCADE_AUDIO"
_PERIOD = 20  # ms of sound that are asked for at a time
_PATIENCE = 2.0  # seconds between tries, and without a request before the device counts as gone
_CLOSING_TIME = 1.0  # seconds

log = logging.getLogger(__name__)
_effect = cache(read_samples)  # Tunes are megabytes each, so they are kept only while they play.


def sound_is_off() -> bool:
    return bool(os.environ.get("BUMPCADE_NO_SOUND"))


class SoundDevice:
    def __init__(self, mix: Callable[[int], bytes]) -> None:
        self.name = ""
        """The system's sound service, while it is playing."""
        self.problem = ""
        self.tried = threading.Event()
        """Set once the first try has ended, either way."""
        self._mix = mix
        self._asked = False
        self._closing = threading.Event()
        self._keeper = threading.Thread(target=self._keep_open, name="sound", daemon=True)

    def start(self) -> None:
        if self._keeper.ident is None:
            self._keeper.start()

    def close(self) -> None:
        self._closing.set()
        if self._keeper.is_alive():
            self._keeper.join(_CLOSING_TIME)

    def _keep_open(self) -> None:
        while not self._closing.is_set():
            try:
                self._play()
            except Exception as problem:  # Each driver has its own errors.
                self.problem = str(problem.args[0] if problem.args else type(problem).__name__)
            self.name = ""
            self.tried.set()
            self._closing.wait(_PATIENCE)

    def _play(self) -> None:
        """Streams sound until the device is lost or the output is closed."""
        with _open_device() as device:
            stream = self._stream()
            next(stream)
            device.start(stream)
            self.name = device.backend
            self.tried.set()
            while not self._closing.wait(_PATIENCE) and self._asked:
                self._asked = False
            self.name = ""

    def _stream(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            self._asked = True
            count = yield self._mix(count)


class SoundCard(SoundDevice):
    """The desktop's speaker: our own mixer, playing through the device."""

    def __init__(self) -> None:
        self.mixer = Mixer()
        super().__init__(self.mixer.mix)

    def play(self, name: str, gain: float, pitch: float, *, looped: bool) -> Voice | None:
        try:
            voice = Voice((read_samples if looped else _effect)(name), gain, pitch, looped)
        except (OSError, EOFError, wave.Error) as problem:
            log.info("Cannot play %s: %s", name, problem)
            return None
        self.mixer.add(voice)
        return voice

    def update(self) -> None:
        self.start()


@contextmanager
def _open_device() -> Iterator[Any]:
    """The device is closed on this thread even if it fails to open.

    A failed one holds a live context in a reference cycle. Left to the collector, that would be
    closed on any thread, and on Windows it would shut down that thread's COM.
    """
    import miniaudio

    system, chosen = this_system(), os.environ.get(BACKEND_VARIABLE, "").strip().upper()
    if chosen and chosen not in miniaudio.Backend.__members__:
        raise ValueError(f"{BACKEND_VARIABLE} names no sound service")
    system.hush_sound_libraries()
    backends = [miniaudio.Backend[name] for name in ([chosen] if chosen else system.sound)]
    with miniaudio.PlaybackDevice.__new__(miniaudio.PlaybackDevice) as device:
        device.__init__(
            nchannels=1,
            sample_rate=RATE,
            buffersize_msec=_PERIOD,
            backends=backends,
            app_name="Bumpcade",
        )
        yield device
