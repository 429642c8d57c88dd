"""Opens the window, or says in two lines why it cannot."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from shared.desktop.sound_device import opening_quietly
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.storage.folders import Folders
from shared.world import World

if TYPE_CHECKING:
    from shared.app.app import App

_NO_DISPLAY = (
    "There is no display to open a window on.\n"
    "Run it from a desktop session, or use `bumpcade sim`, which needs none."
)
_NO_OPENGL = (
    "A window with OpenGL 3.3 could not be opened ({cause}).\n"
    "Update your graphics driver; on Debian or Ubuntu, install libgl1 libglu1-mesa "
    "libgl1-mesa-dri libegl1 libxrender1 libfontconfig1."
)


@contextmanager
def _advising() -> Iterator[None]:
    try:
        with opening_quietly():
            yield
    except BumpcadeError:
        raise
    # A missing library may surface as ImportError, AttributeError or one of pyglet's own.
    except Exception as problem:
        if os.environ.get("BUMPCADE_TRACEBACK"):
            raise
        if type(problem).__name__ == "NoSuchDisplayException":
            raise BumpcadeError(_NO_DISPLAY) from None
        cause = " ".join(str(problem).split())[:120] or type(problem).__name__
        raise BumpcadeError(_NO_OPENGL.format(cause=cause)) from None


@contextmanager
def _never_collected() -> Iterator[None]:
    """Modules live for ever, and walking them all would make a full collection drop a frame."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def open_window() -> App:
    """The window, with none of the player's files loaded yet."""
    with _advising(), _never_collected():
        import pyglet

        # Checking every OpenGL call for errors doubles its cost.
        pyglet.options.debug_gl = False
        from shared.app.app import App

        return App()


def run_app(first: Callable[[App], None] | None = None) -> int:
    """Runs until the player quits. `first` may push a screen over the launcher."""
    app = open_window()
    app.load(Folders.find())
    try:
        if first:
            first(app)
        app.frame(0)
        app.run()
    finally:
        app.unload()
        app.close()
    return 0


def screenshot(mode: Mode, world: World, path: Path) -> None:
    """Draws a world off screen, with default settings."""
    os.environ["BUMPCADE_NO_SOUND"] = "1"
    if sys.platform == "linux" and "arcade" not in sys.modules:
        os.environ["ARCADE_HEADLESS"] = "1"
    app = open_window()
    try:
        picture = app.compositor.capture(
            lambda canvas: app.routes.ui_of(mode).draw_world(world, canvas)
        )
    finally:
        app.close()
    try:
        picture.save(path, "PNG")
    except OSError as problem:
        raise BumpcadeError(f"Cannot write {path}: {problem.strerror or problem}.") from None
