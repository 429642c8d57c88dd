"""Sockets are refused until a real start allows them, so no test or tool opens one by chance."""

import os

from shared.text.i18n import _

OFF_SWITCH = "BUMPCADE_NO_NETWORK"
SWITCHES = (OFF_SWITCH, "PYTEST_CURRENT_TEST")
"""Either one forbids sockets, here and in every process that inherits it."""

_allowed = False
_impossible = ""


def allow_sockets() -> None:
    """For the app's real start, and the `host` and `join` commands. It opens none itself."""
    global _allowed
    _allowed = True


def sockets_allowed() -> bool:
    return _allowed and not any(os.environ.get(switch) for switch in SWITCHES)


def rule_out_sockets(why: str) -> None:
    """For a host that has none. `why` is marked with `N_`, and is told to whoever asks for one."""
    global _impossible
    _impossible = why


def why_no_sockets() -> str:
    if _impossible:
        return _(_impossible)
    return _("Network play is switched off here ({switch}).").format(switch=OFF_SWITCH)
