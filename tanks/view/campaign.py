"""The options that put a game on a stage, and where a campaign of the player's own goes next."""

from __future__ import annotations

from dataclasses import replace

from shared.plain import Plain
from shared.run import Run
from shared.storage.folders import Folders
from shared.world import Options
from tanks.rules.world import TankWorld
from tanks.stages import Stage, stage_text
from tanks.stages.playlist import stage_after


def world_of(run: Run) -> TankWorld:
    assert isinstance(run.world, TankWorld)
    return run.world


def on_stage(options: Options, stage: Stage | None, number: int = 1) -> Options:
    """A fresh start on a player's own stage, or for None on that number of the variant's."""
    extras: Plain = {
        key: value
        for key, value in options.extras.items()
        if key not in ("stage", "stage_text", "carry")
    }
    if number != 1:
        extras["stage"] = number
    if stage:
        extras["stage_text"] = stage_text(stage)
    return replace(options, extras=extras)


def next_options(folders: Folders, run: Run) -> Options | None:
    """The options for the next stage, or None after the last."""
    world = world_of(run)
    if world.is_ours:
        return run.mode.next_options(world)
    stage = stage_after(folders, run.notes, world.stage_number)
    return world.next_options(stage) if stage else None
