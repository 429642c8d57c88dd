"""Every branch on the operating system is in this package."""

import sys
from functools import cache

from shared.desktop.systems.base import System


@cache
def this_system() -> System:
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
