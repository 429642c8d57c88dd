"""The set-up's choice of a stage: one of ours, or the player's own, which a room can play too.

The choices come from a file that people edit, so none of their values is trusted.
"""

from functools import lru_cache
from pathlib import Path

from shared.plain import Plain
from shared.text.i18n import _
from shared.ui.menu import Row
from tanks.rules.variant import TankVariant
from tanks.stages import Stage
from tanks.stages.library import StageFile, list_stages
from tanks.view.progress import Progress
from tanks.view.variant_view import view_of

OWN_STAGE = "own_stage"
"""In the choices: the name of a file in the player's folder of stages."""


def stage_number(choices: Plain, progress: Progress) -> int:
    number = choices.get(view_of(progress.variant).stage_key)
    return min(max(number, 1), progress.furthest_open) if isinstance(number, int) else 1


def choose_stage(choices: Plain, progress: Progress, number: int) -> None:
    """Remembers the chosen stage, wrapping from the last open one to the first."""
    choices[view_of(progress.variant).stage_key] = (number - 1) % progress.furthest_open + 1
    if choices.get(OWN_STAGE):
        choices[OWN_STAGE] = ""


def own_stage(choices: Plain, folder: Path, variant: TankVariant) -> Stage | None:
    """None if the file has gone, cannot be read, or is for another way to play."""
    name = choices.get(OWN_STAGE)
    if not (isinstance(name, str) and name and Path(name).name == name):
        return None
    try:
        file = _opened(folder / name, (folder / name).stat().st_mtime_ns)
    except (OSError, ValueError):
        return None
    return file.titled() if _suits(file, variant) else None


def own_stage_row(choices: Plain, folder: Path, variant: TankVariant) -> Row:
    def change(step: int) -> None:
        files = (file for file in list_stages(folder) if isinstance(file, StageFile))
        names = ["", *(file.path.name for file in files if _suits(file, variant))]
        place = names.index(choices[OWN_STAGE]) if choices.get(OWN_STAGE) in names else 0
        choices[OWN_STAGE] = names[(place + step) % len(names)]

    stage = own_stage(choices, folder, variant)
    note = _("Play one of your own stages in place of ours. In a room, everyone is sent it.")
    return Row(_("Your stage"), None, stage.name if stage else _("Off"), change, note)


@lru_cache(maxsize=1)
def _opened(path: Path, _modified: int) -> StageFile:
    return StageFile(path)


def _suits(file: StageFile, variant: TankVariant) -> bool:
    return file.stage is not None and variant.suits(file.stage)
