"""Asks this machine what it has to offer, for `bumpcade doctor`. Nothing here raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from shared.desktop.fonts import chinese_font
from shared.desktop.language import system_language
from shared.desktop.opening import explain, prepare_libraries
from shared.desktop.sound_device import SoundDevice, sound_is_off
from shared.desktop.systems import this_system

OPENGL_NEEDED = (3, 3)
_SOUND_PATIENCE = 10.0  # seconds


@dataclass(frozen=True)
class Finding:
    found: str
    advice: str = ""
    """What to do about it, if something is missing."""


@contextmanager
def opengl() -> Iterator[Finding]:
    """Checks OpenGL, and keeps its window open: Windows lists some pads only to a window."""
    try:
        prepare_libraries()
        import pyglet

        pyglet.display.get_display()
        major, minor = OPENGL_NEEDED
        config = pyglet.gl.Config(major_version=major, minor_version=minor, double_buffer=True)  # type: ignore[abstract]
        window = pyglet.window.Window(64, 64, visible=False, config=config)
        info = window.context.get_info()
    except Exception as problem:
        failure = explain(problem)
        yield Finding(failure.cause, failure.advice)
        return
    try:
        yield Finding(f"{info.get_version_string()}, on {info.get_renderer()}")
    finally:
        window.close()


def audio() -> Finding:
    if sound_is_off():
        return Finding("switched off by BUMPCADE_NO_SOUND")
    device = SoundDevice(lambda count: bytes(2 * count))
    device.start()
    device.tried.wait(_SOUND_PATIENCE)
    name = device.name
    device.close()
    if name:
        return Finding(name)
    advice = f"The games play in silence until there is one. {this_system().sound_advice}"
    return Finding(f"no device ({device.problem or 'no answer'})", advice.strip())


def gamepads() -> Finding:
    try:
        from shared.desktop.devices.ports import Ports

        ports = Ports(_Deaf())
        ports.open()
    except Exception as problem:
        return Finding(f"cannot look for any ({problem})", "The keyboard still works.")
    names = [pad.name + " (no layout: read as a joystick)" * (not pad.mapped) for pad in ports.pads]
    ports.close()
    found = ", ".join(names) or "none"
    if ports.problems:
        advice = f"The keyboard works. {this_system().pad_advice}"
        return Finding(f"{found} ({'; '.join(ports.problems)})", advice.strip())
    return Finding(found)


def fonts() -> Finding:
    language = f"the system's language is taken as {system_language()}"
    if font := chinese_font():
        return Finding(f"Chinese from {font}; {language}")
    return Finding(f"no Chinese font; {language}", this_system().font_advice)


class _Deaf:
    """A listener for pads that are only being counted."""

    def pad_button(self, *_event: object) -> None:
        pass

    pad_tilted = pad_plugged = pad_button
