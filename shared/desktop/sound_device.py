"""pyglet opens the sound device while arcade is being imported, so that import needs a guard."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

STDERR = 2


def sound_is_off() -> bool:
    return bool(os.environ.get("BUMPCADE_NO_SOUND"))


@contextmanager
def opening_quietly() -> Iterator[None]:
    """Wraps the first `import arcade`: with no sound card, C libraries complain to stderr."""
    if sound_is_off():
        os.environ["PYGLET_AUDIO"] = "silent"
    try:
        real_stderr = os.dup(STDERR)
    except OSError:  # started with no stderr, so there is nothing to keep quiet
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(real_stderr, STDERR)
        os.close(real_stderr)
