"""Unpacks a build into an awkward path, and tries it with no Python to be found.

python -m devtools.packaging.try_build ARCHIVE [--no-window] [--wine-runtime UCRTBASE.DLL]
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

from devtools.xvfb import use_private_display
from shared.cli.main import main as bumpcade

_LARGEST_ZIP = 80_000_000  # bytes
_PATIENCE = 300  # seconds
_LAUNCHERS = ("Bumpcade.exe", "Bumpcade.app/Contents/MacOS/bumpcade", "bumpcade")


class Build:
    def __init__(self, archive: Path, place: Path, wine_runtime: Path | None) -> None:
        shutil.unpack_archive(archive, place)
        self.folder, self.home = place / "bumpcade", place / "存档 home"
        self.replay = place / "我的 run.bumpreplay"
        self.launcher = next(p for name in _LAUNCHERS if (p := self.folder / name).exists())
        self.console = next(self.folder.glob("*-cli.exe"), self.launcher)
        self._wine = [str(shutil.which("wine"))] if wine_runtime else []
        if wine_runtime:  # Windows has it, and Wine's own falls short.
            shutil.copy(wine_runtime, self.folder)

    def path(self, path: Path) -> str:
        return f"Z:{path}" if self._wine else str(path)

    def start(self, program: Path, *arguments: str) -> subprocess.Popen[str]:
        unset = ("PYTHON", "WINEPATH", "VIRTUAL_ENV")
        variables = {name: v for name, v in os.environ.items() if not name.startswith(unset)}
        variables |= {"BUMPCADE_HOME": self.path(self.home), "BUMPCADE_NO_NETWORK": "1"}
        if not self._wine:  # whose launcher is a shell script
            variables["PATH"] = str(self.folder)
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [*self._wine, str(program), *arguments],
            env=variables,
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
        logs = [log.read_text("utf-8") for log in self.home.glob("logs/*.log")]
        require(process.returncode == status and not logs, f"{out}{errors}{''.join(logs)}")
        return out

    def run(self, *arguments: str, status: int = 0) -> str:
        return self.finish(self.start(self.console, *arguments), status)


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"The build failed its trial:\n{otherwise}")


def try_contents(build: Build) -> None:
    owners = {folder.name.lower() for folder in (build.folder / "licences").iterdir()}
    require({"bumpcade", "python", "arcade", "pymunk", "numpy"} <= owners, f"Licences: {owners}")
    require(not list(build.folder.rglob("gymnasium*")), "It holds gymnasium.")


def try_doctor(build: Build) -> None:
    report = build.run("doctor")
    require("computes the same as ours" in report, report)


def try_a_game_with_no_window(build: Build) -> None:
    command = ["sim", "tanks", "--bot", "--ticks=300"]
    with redirect_stdout(io.StringIO()) as ours:
        bumpcade(command)
    out = build.run(*command, "--record", build.path(build.replay))
    require(json.loads(out) == json.loads(ours.getvalue()), f"It played another game: {out}")


def try_a_second_process(build: Build) -> None:
    answer = build.folder.parent / "answer.py"
    answer.write_text("def solve(circle, rect):\n    return True\n", "utf-8")
    out = build.run("exercise", "circle-rect", build.path(answer), status=1)
    require("True" in out, f"The exercise was not judged: {out}")


def try_a_game_the_launcher_and_the_code_viewer(build: Build) -> None:
    bot = shutil.copy(Path(__file__).with_name("inside.py"), build.folder.parent)
    build.run("play", "tanks", "--seat", f"1={build.path(Path(bot))}")
    seen = json.loads((build.home / "seen.json").read_text("utf-8"))
    require("Tank Battle" in seen["launcher"], str(seen["launcher"]))
    require("Source" in seen["code"][0] and "def" in " ".join(seen["code"]), str(seen["code"]))


def try_a_double_click(build: Build, *arguments: str) -> None:
    """It must show its window, stay up, and quit cleanly when that is closed."""
    from devtools.x11 import ask_to_close, wait_for_window

    process = build.start(build.launcher, *arguments)
    if window := wait_for_window(process):
        time.sleep(3)
        require(process.poll() is None, "It did not stay open.")
        ask_to_close(window)
    build.finish(process)
    require(window, "It opened no window.")


def try_a_replay_as_the_only_argument(build: Build) -> None:
    try_a_double_click(build, build.path(build.replay))


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("archive", type=Path)
    parser.add_argument("--no-window", action="store_true", help="for a machine with no OpenGL")
    parser.add_argument("--wine-runtime", type=Path, help="run under Wine, with this beside it")
    parser.add_argument("--pictures", type=Path, help="keep what it showed in this folder")
    args = parser.parse_args()
    size = args.archive.stat().st_size
    require(args.archive.suffix != ".zip" or size < _LARGEST_ZIP, f"It is {size:,} bytes.")

    trials: list[Callable[[Build], None]] = [try_contents, try_doctor]
    trials += [try_a_game_with_no_window, try_a_second_process]
    if not args.no_window:
        trials.append(try_a_game_the_launcher_and_the_code_viewer)
        if sys.platform == "linux":  # Only X11 is driven from outside.
            trials += [try_a_double_click, try_a_replay_as_the_only_argument]
    if not args.wine_runtime:
        use_private_display()
    with tempfile.TemporaryDirectory(" 游戏 folder", ignore_cleanup_errors=True) as place:
        build = Build(args.archive, Path(place), args.wine_runtime)
        for trial in trials:
            trial(build)
            print("ok ", trial.__name__.removeprefix("try_").replace("_", " "), flush=True)
        for picture in build.home.glob("*.png") if args.pictures else ():
            shutil.copy(picture, args.pictures)
    print(f"{args.archive}: {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
