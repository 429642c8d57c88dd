"""Sockets are refused until a real start allows them, so no test or tool opens one by chance."""

import os

from shared.text.i18n import _

OFF_SWITCH = "BUMPCADE_NO_NETWORK"
SWITCHES = (OFF_SWITCH, "PYTEST_CURRENT_TEST")
"""Environment variables that forbid sockets, here and in every child process."""

_allowed = False
_impossible = ""


def allow_sockets() -> None:
    """Called by the app's real start, and by `host` and `join`. It opens no socket itself."""
    global _allowed
    _allowed = True


def sockets_allowed() -> bool:
    return _allowed and not any(os.environ.get(switch) for switch in SWITCHES)


def rule_out_sockets(why: str) -> None:
    """Forbids sockets on a host that has none. `why`, marked with `N_`, is the error to show."""
    global _impossible
    _impossible = why


def why_no_sockets() -> str:
    if _impossible:
        return _(_impossible)
    return _("Network play is switched off here ({switch}).").format(switch=OFF_SWITCH)
