"""One of the player's own stages as a choice in the set-up, so that a room can play it too."""

from functools import lru_cache
from pathlib import Path

from shared.plain import Plain
from shared.text.i18n import _
from shared.ui.menu import Row
from tanks.stages import Stage
from tanks.stages.library import StageFile, list_stages
from tanks.variants import variant_for

KEY = "own_stage"
"""In the choices: the name of a file in the player's folder of stages."""


def chosen_stage(choices: Plain, folder: Path, variant: str) -> Stage | None:
    """None if the file has gone, cannot be read, or is for another way to play."""
    name = choices.get(KEY)
    if not (isinstance(name, str) and name and Path(name).name == name):
        return None
    try:
        file = _opened(folder / name, (folder / name).stat().st_mtime_ns)
    except (OSError, ValueError):
        return None
    return file.titled() if _suits(file, variant) else None


def row(choices: Plain, folder: Path, variant: str) -> Row:
    def change(step: int) -> None:
        files = (file for file in list_stages(folder) if isinstance(file, StageFile))
        names = ["", *(file.path.name for file in files if _suits(file, variant))]
        place = names.index(choices[KEY]) if choices.get(KEY) in names else 0
        choices[KEY] = names[(place + step) % len(names)]

    stage = chosen_stage(choices, folder, variant)
    note = _("Play one of your own stages in place of ours. In a room, everyone is sent it.")
    return Row(_("Your stage"), None, stage.name if stage else _("Off"), change, note)


@lru_cache(maxsize=1)
def _opened(path: Path, _modified: int) -> StageFile:
    return StageFile(path)


def _suits(file: StageFile, variant: str) -> bool:
    return file.stage is not None and variant_for(file.stage) == variant
