"""The 1.0 names of `shared.app.mode_ui.ModeUI` and `shared.app.game_ui.GameUI`.

They are looked up only when asked for: nothing in `shared.ui` stands on `shared.app`.
"""

from pkgutil import resolve_name
from typing import Any

_MOVED = {
    "Front": "shared.app.mode_ui:ModeUI",
    "GameFront": "shared.app.game_ui:GameUI",
}


def __getattr__(name: str) -> Any:
    if name not in _MOVED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(_MOVED[name])
