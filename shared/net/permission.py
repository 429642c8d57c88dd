"""Sockets are refused until a real start allows them, so no test or tool opens one by chance."""

import os

OFF_SWITCH = "BUMPCADE_NO_NETWORK"
SWITCHES = (OFF_SWITCH, "PYTEST_CURRENT_TEST")
"""Either one forbids sockets, here and in every process that inherits it."""

_allowed = False


def allow_sockets() -> None:
    """For the app's real start, and the `host` and `join` commands. It opens none itself."""
    global _allowed
    _allowed = True


def sockets_allowed() -> bool:
    return _allowed and not any(os.environ.get(switch) for switch in SWITCHES)
