"""Puts pyglet's list of SDL pad layouts in order: the player's own, then this system's."""

import os
import re
from contextlib import suppress
from pathlib import Path

from shared.desktop.systems import this_system


def load_mappings() -> None:
    """arcade adds every system's layouts, and adds them ahead of the player's."""
    from pyglet.input.controller_db import mapping_list

    lines = dict.fromkeys(line.strip() for line in (*_players_lines(), *mapping_list))
    mapping_list[:] = [line for line in lines if _is_for_this_system(line)]


def _players_lines() -> list[str]:
    lines = os.environ.get("SDL_GAMECONTROLLERCONFIG", "").splitlines()[::-1]
    if file := os.environ.get("SDL_GAMECONTROLLERCONFIG_FILE"):
        with suppress(OSError):
            lines += Path(file).read_text("utf-8-sig", "replace").splitlines()[::-1]
    return lines  # As in SDL, the variable beats the file and a later line beats an earlier.


def _is_for_this_system(line: str) -> bool:
    system = re.search(r"platform:([^,]*)", line)
    return (
        "," in line and not line.startswith("#") and (not system or system[1] == this_system().name)
    )
