"""The stages that ship with the game."""

from functools import cache

from resources import ROOT
from shared.errors import UsageError
from tanks.stages.reading import read_stage
from tanks.stages.stage import Stage

CAMPAIGN_LENGTH = 35
CAMPAIGN_FOLDER = ROOT / "stages"


def campaign_stage(number: int) -> Stage:
    """Its name is in English: show it through `_()`."""
    if not 1 <= number <= CAMPAIGN_LENGTH:
        raise UsageError(f"There is no stage {number}; the campaign has 1 to {CAMPAIGN_LENGTH}.")
    return shipped_stage("", number)


@cache
def shipped_stage(folder: str, number: int) -> Stage:
    return read_stage(CAMPAIGN_FOLDER / folder / f"{number:02}.stage")
