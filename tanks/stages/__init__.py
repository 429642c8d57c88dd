"""Tank stages: the model, the campaign, and the files that stages are kept in."""

from tanks.stages.campaign import CAMPAIGN_LENGTH, campaign_stage
from tanks.stages.checks import stage_warnings
from tanks.stages.grid_text import parse_stage, stage_text
from tanks.stages.reading import read_stage
from tanks.stages.source import StageError
from tanks.stages.stage import Stage

__all__ = [
    "CAMPAIGN_LENGTH",
    "Stage",
    "StageError",
    "campaign_stage",
    "parse_stage",
    "read_stage",
    "stage_text",
    "stage_warnings",
]
