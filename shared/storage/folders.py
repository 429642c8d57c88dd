"""Where a player's files live. Nothing is created until something is saved there."""

import os
from dataclasses import dataclass
from pathlib import Path

HOME_VARIABLE = "BUMPCADE_HOME"


@dataclass(frozen=True)
class Folders:
    config: Path
    data: Path
    logs: Path

    @classmethod
    def find(cls) -> "Folders":
        if home := os.environ.get(HOME_VARIABLE):
            return cls.under(Path(home).expanduser().absolute())
        from platformdirs import PlatformDirs

        system = PlatformDirs("bumpcade", appauthor=False)
        return cls(system.user_config_path, system.user_data_path, system.user_log_path)

    @classmethod
    def under(cls, home: Path) -> "Folders":
        return cls(home, home, home / "logs")

    @property
    def replays(self) -> Path:
        return self.data / "replays"

    @property
    def recent_replays(self) -> Path:
        return self.replays / "recent"

    @property
    def suspended(self) -> Path:
        return self.data / "suspended"

    @property
    def stages(self) -> Path:
        return self.data / "stages"
