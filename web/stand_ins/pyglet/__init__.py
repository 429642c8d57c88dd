"""What `shared.desktop.window` asks of pyglet. The page keeps the time, the screen and the icon.

The build adds pyglet's own `window/key.py`, so keys have the same numbers as on the desktop.
"""

from types import SimpleNamespace


def _nothing(*arguments: object) -> None:
    pass


compat_platform = "emscripten"
clock = SimpleNamespace(schedule_interval=_nothing, unschedule=_nothing)
display = SimpleNamespace(get_display=lambda: SimpleNamespace(get_default_screen=_nothing))
image = SimpleNamespace(ImageData=_nothing)
