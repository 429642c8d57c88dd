"""`bumpcade doctor`: what was found on this machine. It changes none of the player's files."""

import platform
import tempfile
from argparse import Namespace
from importlib.metadata import version
from pathlib import Path

from shared.desktop import diagnosis
from shared.desktop.diagnosis import Finding
from shared.errors import printable
from shared.files import cause
from shared.mods import installed
from shared.net import reference_game
from shared.storage.folders import HOME_VARIABLE, Folders

_LIBRARIES = ("bumpcade", "arcade", "pyglet", "pymunk")


def run(_args: Namespace) -> int:
    """A report is a success whatever it finds."""
    folders = Folders.find()
    versions = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    with diagnosis.opengl() as opengl:
        gamepads = diagnosis.gamepads()
    findings = {
        "Versions": Finding(f"{versions}, Python {platform.python_version()}"),
        "System": Finding(platform.platform()),
        "OpenGL": opengl,
        "Audio": diagnosis.audio(),
        "Gamepads": gamepads,
        "Fonts": diagnosis.fonts(),
        "Modes": _modes(),
        "Test game": _test_game(),
        "Data folder": _folder(folders.data),
        "Settings": _folder(folders.config),
        "Logs": _folder(folders.logs),
    }
    for topic, finding in findings.items():
        print(f"{topic:<12} {'!!' if finding.advice else 'ok'}  {printable(finding.found)}")
        if finding.advice:
            print(f"{'':<16} {finding.advice}")
    return 0


def _modes() -> Finding:
    modes, _mods, left_out = installed()
    return Finding(", ".join(modes), printable(" ".join(left_out)))


def _test_game() -> Finding:
    advice = "Replays and network games from other machines may not match. Please report it."
    try:
        found = reference_game.reference_hashes()
    except Exception as problem:  # A physics library that will not load, most likely.
        return Finding(f"could not be played ({problem})", "Install or unpack Bumpcade again.")
    if other := [name for name, ours in reference_game.EXPECTED.items() if found[name] != ours]:
        return Finding(f"this machine computes {' and '.join(other)} differently from ours", advice)
    return Finding(f"this machine computes the same as ours ({reference_game.reference_hash()})")


def _folder(folder: Path) -> Finding:
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"?")
    except OSError as problem:
        advice = f"Nothing is saved there. Set {HOME_VARIABLE} to use another folder."
        return Finding(f"{folder} cannot be written: {cause(problem)}", advice)
    return Finding(str(folder) + " (made at the first save)" * (nearest != folder))
