"""Opens the window, or says in two lines why it cannot."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from shared.desktop.opening import advising
from shared.desktop.signals import quitting_on_signals
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.net.permission import allow_sockets
from shared.storage.folders import Folders
from shared.world import World

if TYPE_CHECKING:
    from shared.app.app import App


@contextmanager
def never_collected() -> Iterator[None]:
    """Modules live for ever, and walking them all would make a full collection drop a frame."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def open_window(*, hidden: bool = False) -> App:
    """The window, with none of the player's files loaded yet."""
    with never_collected(), advising(hidden=hidden):
        from shared.app.app import App
        from shared.desktop.sound_device import SoundCard
        from shared.draw.opengl import OpenGL

        return App(OpenGL, SoundCard)


def run_app(first: Callable[[App], None] | None = None) -> int:
    """Runs until the player quits. `first` may push a screen over the launcher."""
    allow_sockets()
    app = open_window()
    save_once = cache(app.unload)

    def end_now() -> None:
        app.quit()
        save_once()

    with quitting_on_signals(app.quit):
        app.load(Folders.find())
        try:
            app.support.when_ending(end_now)
            app.support.prepare_loop()
            if first:
                first(app)
            with never_collected():  # The first frame imports the modes.
                app.frame(0)
            app.run()
        finally:
            save_once()
            app.close()
    return 0


def screenshot(mode: Mode, world: World, path: Path) -> None:
    """Draws a world off screen, with default settings."""
    os.environ["BUMPCADE_NO_SOUND"] = "1"
    app = open_window(hidden=True)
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
