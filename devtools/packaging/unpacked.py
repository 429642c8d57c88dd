"""A build, unpacked into an awkward path, and started with no Python to be found."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from devtools.net.processes import expect

_PATIENCE = 300  # seconds
_LAUNCHERS = ("Bumpcade.exe", "Bumpcade.app/Contents/MacOS/bumpcade", "bumpcade")
_LEADS_TO_PYTHON = ("PYTHON", "WINEPATH", "VIRTUAL_ENV")


class Build:
    def __init__(self, archive: Path, place: Path, wine_runtime: Path | None) -> None:
        shutil.unpack_archive(archive, place)
        self.folder, self.home = place / "bumpcade", place / "存档 home"
        self.replay = place / "我的 run.bumpreplay"
        self.launcher = next(p for name in _LAUNCHERS if (p := self.folder / name).exists())
        self.console = next(self.folder.glob("*-cli.exe"), self.launcher)
        self.wine = [str(shutil.which("wine"))] if wine_runtime else []
        if wine_runtime:  # Windows has it, and Wine's own falls short.
            shutil.copy(wine_runtime, self.folder)

    def path(self, path: Path) -> str:
        return f"Z:{path}" if self.wine else str(path)

    def variables(self) -> dict[str, str]:
        kept = {name: v for name, v in os.environ.items() if not name.startswith(_LEADS_TO_PYTHON)}
        kept |= {"BUMPCADE_HOME": self.path(self.home), "BUMPCADE_NO_NETWORK": "1"}
        # Wine's launcher is a shell script, and needs its PATH.
        return kept if self.wine else kept | {"PATH": str(self.folder)}

    def start(self, program: Path, *arguments: str) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [*self.wine, str(program), *arguments],
            env=self.variables(),
            cwd=self.folder.parent,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            errors="replace",
        )

    def finish(self, process: subprocess.Popen[str], status: int = 0) -> str:
        try:
            out, errors = process.communicate(timeout=_PATIENCE)
        finally:
            process.kill()
        logs = [log.read_text("utf-8") for log in self.logs()]
        expect(process.returncode == status and not logs, f"{out}{errors}{''.join(logs)}")
        return out

    def run(self, *arguments: str, status: int = 0) -> str:
        return self.finish(self.start(self.console, *arguments), status)

    def logs(self) -> list[Path]:
        return list(self.home.glob("logs/*.log"))


@contextmanager
def unpacked(archive: Path, wine_runtime: Path | None = None) -> Iterator[Build]:
    with tempfile.TemporaryDirectory(" 游戏 folder", ignore_cleanup_errors=True) as place:
        yield Build(archive, Path(place), wine_runtime)
