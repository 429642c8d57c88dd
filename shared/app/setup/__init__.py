"""The choices before a game, and the way from them into play."""

from shared.app.setup.choices import (
    chosen_options,
    chosen_run,
    common_options,
    run_with,
    start_seated,
)
from shared.app.setup.screen import SetupScreen

__all__ = [
    "SetupScreen",
    "chosen_options",
    "chosen_run",
    "common_options",
    "run_with",
    "start_seated",
]
