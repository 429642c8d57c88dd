"""Every branch on the operating system is in this package."""

import sys
from functools import cache

from shared.desktop.systems.base import System

_brought: System | None = None


def use_system(system: System) -> None:
    """Installs a host's own system, such as the web app's. Call it before anything else."""
    global _brought
    _brought = system
    this_system.cache_clear()


@cache
def this_system() -> System:
    if _brought:
        return _brought
    system: System
    if sys.platform == "win32":
        from shared.desktop.systems.windows import Windows

        system = Windows()
    elif sys.platform == "darwin":
        from shared.desktop.systems.macos import MacOS

        system = MacOS()
    else:
        from shared.desktop.systems.linux import Linux

        system = Linux()
    return system
