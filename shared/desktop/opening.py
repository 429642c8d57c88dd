"""Loading the window's libraries, and what to tell a player when that fails."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from shared.desktop.systems import this_system
from shared.errors import BumpcadeError

_STDERR = 2
_LONGEST_CAUSE = 160  # letters
# By name, since the modules that hold them may be what failed to load.
_OPENGL_ERRORS = {
    *("NoOpenGLException", "NoSuchConfigException", "ConfigException", "ContextException"),
    *("GLException", "MissingFunctionException", "ShaderException", "GLXInfoException"),
}


class Failure(NamedTuple):
    cause: str
    advice: str


def prepare_libraries(*, hidden: bool = False) -> None:
    """Call this before importing arcade, or any part of pyglet that makes a window."""
    this_system().before_arcade(hidden=hidden)
    import pyglet

    pyglet.options.shadow_window = False
    pyglet.options.audio = ("silent",)  # Sound does not go through pyglet.
    for decoder in ("ffmpeg_lib", "gstreamer", "pyogg"):
        # Blocking these saves pyglet a search. None makes an import fail, which pyglet expects.
        sys.modules.setdefault(f"pyglet.media.codecs.{decoder}", None)  # type: ignore[arg-type]
    pyglet.options.debug_gl = False  # Checking every OpenGL call for errors doubles its cost.


def explain(problem: Exception) -> Failure:
    system, kind = this_system(), type(problem).__name__
    words = " ".join(str(problem).split())[:_LONGEST_CAUSE]
    if kind == "NoSuchDisplayException":
        where = os.environ.get("DISPLAY") or "DISPLAY is not set"
        advice = "Run it from a desktop session, or use `bumpcade sim`, which needs none."
        return Failure(f"no display ({where})", advice)
    if kind in _OPENGL_ERRORS or "OpenGL" in words:
        return Failure(f"no OpenGL 3.3 ({words or kind})", system.graphics_advice)
    # pyglet reports a library that it cannot find as one of these, or as a missing attribute.
    if isinstance(problem, ImportError) or "ibrary" in words or "undefined symbol" in words:
        return Failure(f"a library is missing ({words})", system.library_advice)
    advice = "Run `bumpcade doctor`, set BUMPCADE_TRACEBACK=1 to see where, and report it."
    return Failure(f"an unexpected error ({kind}: {words})", advice)


@contextmanager
def advising(*, hidden: bool) -> Iterator[None]:
    """Wraps the making of the window. A failure becomes two lines: its cause, and advice."""
    try:
        with _quietly():
            prepare_libraries(hidden=hidden)
            yield
    except BumpcadeError:
        raise
    except Exception as problem:
        if os.environ.get("BUMPCADE_TRACEBACK"):
            raise
        cause, advice = explain(problem)
        raise BumpcadeError(f"The window could not be opened: {cause}.\n{advice}") from problem


@contextmanager
def _quietly() -> Iterator[None]:
    """Graphics drivers list on stderr each device that they try and pass over."""
    try:
        real_stderr = os.dup(_STDERR)
    except OSError:  # started with no stderr, so there is nothing to keep quiet
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(real_stderr, _STDERR)
        os.close(real_stderr)
