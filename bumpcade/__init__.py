"""Bumpcade's public API in one place. `docs/bots.md` describes it. It opens no window."""

from contextlib import suppress

# The check comes first, since a hidden package would fail below with no word of the cause.
from bumpcade import _shadows  # noqa: F401

# isort: split
from bumpcade import down100, tanks
from demos.catalogue import open_scene
from demos.mode import MODE as DEMOS
from down100.mode import MODE as DOWN100
from shared.commands import IDLE, Command, Direction
from shared.errors import BumpcadeError
from shared.mode import Mode, Variant
from shared.plain import from_plain, to_plain
from shared.replay import write_replay
from shared.run import Run
from shared.skill import Skill
from shared.world import MAX_SEATS, TICK_RATE, Difficulty, Event, Options, SeatResult, Status, World
from tanks.mode import MODE as TANKS

__all__ = [
    "DEMOS",
    "DOWN100",
    "IDLE",
    "MAX_SEATS",
    "TANKS",
    "TICK_RATE",
    "BumpcadeError",
    "Command",
    "Difficulty",
    "Direction",
    "Event",
    "Mode",
    "Options",
    "Run",
    "SeatResult",
    "Skill",
    "Status",
    "Variant",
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
