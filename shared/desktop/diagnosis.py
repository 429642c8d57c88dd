"""Asks this machine what it has to offer, for `bumpcade doctor`. Nothing here raises."""

import os
import sys
from dataclasses import dataclass

from shared.desktop.fonts import chinese_font
from shared.desktop.language import font_advice, system_language
from shared.desktop.sound_device import opening_quietly, sound_is_off

OPENGL_NEEDED = (3, 3)
_ON_LINUX = sys.platform == "linux"


@dataclass(frozen=True)
class Finding:
    found: str
    advice: str = ""
    """What to do about it, if something is missing."""


def opengl() -> Finding:
    try:
        import pyglet

        pyglet.options.shadow_window = False
        pyglet.display.get_display()
    except Exception as problem:
        where = os.environ.get("DISPLAY") or "DISPLAY is not set"
        cause = where if type(problem).__name__ == "NoSuchDisplayException" else problem
        return Finding(f"no display ({cause})", "Play from a desktop. sim and stage need none.")
    try:
        major, minor = OPENGL_NEEDED
        config = pyglet.gl.Config(major_version=major, minor_version=minor, double_buffer=True)  # type: ignore[abstract]
        window = pyglet.window.Window(64, 64, visible=False, config=config)
        info = window.context.get_info()
        found = Finding(f"{info.get_version_string()}, on {info.get_renderer()}")
        window.close()
    except Exception as problem:
        packages = " (on Debian: libgl1 libgl1-mesa-dri libxrender1)" * _ON_LINUX
        advice = f"OpenGL 3.3 is needed: install or update the graphics driver{packages}."
        return Finding(f"not available ({problem})", advice)
    return found


def audio() -> Finding:
    if sound_is_off():
        return Finding("switched off by BUMPCADE_NO_SOUND")
    advice = "The games play in silence." + " Check the sound card and libopenal1." * _ON_LINUX
    try:
        with opening_quietly():
            import pyglet.media

            driver = type(pyglet.media.get_audio_driver()).__name__.removesuffix("Driver")
    except Exception as problem:
        return Finding(f"not available ({problem})", advice)
    return Finding("no device", advice) if driver in ("Silent", "NoneType") else Finding(driver)


def gamepads() -> Finding:
    try:
        import pyglet

        pyglet.options.shadow_window = False
        from shared.desktop.devices.ports import Ports

        ports = Ports(_Deaf())
        ports.open()
    except Exception as problem:
        return Finding(f"cannot look for any ({problem})", "The keyboard still works.")
    names = [pad.name + " (no layout: read as a joystick)" * (not pad.mapped) for pad in ports.pads]
    ports.close()
    found = ", ".join(names) or "none"
    if ports.problems:
        access = " Pads need read and write access to /dev/input." * _ON_LINUX
        return Finding(f"{found} ({'; '.join(ports.problems)})", "The keyboard works." + access)
    return Finding(found)


def fonts() -> Finding:
    language = f"the system's language is taken as {system_language()}"
    if font := chinese_font():
        return Finding(f"Chinese from {font}; {language}")
    return Finding(f"no Chinese font; {language}", font_advice())


class _Deaf:
    """A listener for pads that are only being counted."""

    def pad_button(self, *_event: object) -> None:
        pass

    pad_tilted = pad_plugged = pad_button
