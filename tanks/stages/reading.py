"""Opens a stage file of any format."""

from pathlib import Path

from tanks.stages.grid_text import read_grid_text
from tanks.stages.source import load_source
from tanks.stages.stage import Stage


def read_stage(path: Path) -> Stage:
    """Raises `StageError` for a file that cannot be read."""
    return read_grid_text(load_source(path))
