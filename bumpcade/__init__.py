"""Bumpcade's public API in one place. `docs/bots.md` describes it. It opens no window."""

from contextlib import suppress

from bumpcade import down100, tanks
from demos.catalogue import open_scene
from demos.mode import MODE as DEMOS
from down100.mode import MODE as DOWN100
from shared.commands import IDLE, Command, Direction
from shared.errors import BumpcadeError, BumpcadeWarning
from shared.mode import Mode
from shared.plain import from_plain, to_plain
from shared.replay import write_replay
from shared.run import Run
from shared.skill import Skill
from shared.world import MAX_SEATS, TICK_RATE, Difficulty, Options, Status, World
from tanks.mode import MODE as TANKS

__all__ = [
    "DEMOS",
    "DOWN100",
    "IDLE",
    "MAX_SEATS",
    "TANKS",
    "TICK_RATE",
    "BumpcadeError",
    "BumpcadeWarning",
    "Command",
    "Difficulty",
    "Direction",
    "Mode",
    "Options",
    "Run",
    "Skill",
    "Status",
    "World",
    "down100",
    "from_plain",
    "open_scene",
    "tanks",
    "to_plain",
    "write_replay",
]

# `gymnasium.make("bumpcade:...")` imports this package and nothing more, so it registers here.
with suppress(ImportError):
    from bumpcade import envs  # noqa: F401
