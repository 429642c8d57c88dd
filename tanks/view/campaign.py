"""Which stage comes next, and how far the player has got."""

from __future__ import annotations

from dataclasses import replace

from shared.plain import Plain, to_plain
from shared.run import Run
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.world import Difficulty, Options
from tanks.rules.deployment import Extras
from tanks.rules.world import TankWorld
from tanks.stages import CAMPAIGN_LENGTH, Stage, stage_text
from tanks.stages.library import open_campaign
from tanks.view.looks import in_campaign

NUMBERS = range(1, CAMPAIGN_LENGTH + 1)
FOLDER_NOTE = "campaign"
"""In `Run.notes`: a `Campaign.name` and not a whole path, since notes travel with a replay."""

_LEVELS = list(Difficulty)


def world_of(run: Run) -> TankWorld:
    assert isinstance(run.world, TankWorld)
    return run.world


def on_stage(options: Options, stage: Stage | None, number: int = 1) -> Options:
    """A fresh start on a player's own stage, or for None on that number of the campaign."""
    return replace(options, extras=to_plain(Extras(number, stage_text(stage) if stage else None)))


def next_options(folders: Folders, run: Run) -> Options | None:
    """None after the last stage."""
    world = world_of(run)
    if in_campaign(world):
        last = world.stage_number == CAMPAIGN_LENGTH
        return None if last else world.next_options(world.stage_number + 1)
    name = run.notes.get(FOLDER_NOTE)
    if not isinstance(name, str):
        return None
    to_come = open_campaign(folders.stages, name).playable[world.stage_number :]
    return world.next_options(to_come[0].titled()) if to_come else None


def _key(number: int) -> str:
    return f"tanks/stage/{number}"


def hardest_cleared(records: Records, number: int) -> Difficulty | None:
    level = min(records.progress(_key(number)), len(_LEVELS))
    return _LEVELS[level - 1] if level > 0 else None


def note_cleared(records: Records, number: int, difficulty: Difficulty) -> None:
    level = _LEVELS.index(difficulty) + 1
    if level > records.progress(_key(number)):
        records.set_progress(_key(number), level)


def furthest_open(records: Records) -> int:
    cleared = (number for number in NUMBERS if hardest_cleared(records, number))
    return min(max(cleared, default=0) + 1, CAMPAIGN_LENGTH)


def chosen_number(records: Records, choices: Plain) -> int:
    number = choices.get("stage")
    return min(max(number, 1), furthest_open(records)) if isinstance(number, int) else 1
