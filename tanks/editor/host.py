"""What the editor and My stages ask of Tank Battle's screens."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from shared.run import Run
from shared.storage.profile import Profile
from shared.ui.shell import Shell
from tanks.stages import Stage
from tanks.stages.library import StageFile


class StageHost(Protocol):
    shell: Shell
    profile: Profile

    def play_own(self, file: StageFile, folder: str | None = None) -> None: ...
    def edit(self, path: Path | None = None) -> None: ...
    def test_play(self, stage: Stage, report: Callable[[Run], object]) -> None: ...
