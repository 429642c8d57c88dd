"""Unpacks a build, and tries it as a player would.

python -m devtools.packaging.try_build ARCHIVE [--no-window] [--wine-runtime UCRTBASE.DLL]
"""

import io
import json
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

from devtools.net.against_build import play_against
from devtools.net.processes import CheckFailedError, expect, wait_until
from devtools.net.sealed import CannotSealError
from devtools.packaging.unpacked import Build, unpacked
from devtools.xvfb import use_private_display
from shared.cli.main import main as bumpcade
from shared.net.room import games

_LARGEST_ZIP = 80_000_000  # bytes
_SECONDS_OF_NETWORK_PLAY = 4
_VARIANTS = [(mode.id, name) for mode in games().values() for name in mode.variants()]


def try_contents(build: Build) -> None:
    owners = {folder.name.lower() for folder in (build.folder / "licences").iterdir()}
    expect({"bumpcade", "python", "arcade", "pymunk", "numpy"} <= owners, f"Licences: {owners}")
    for text in ("arcade/LICENSE", "pymunk/Chipmunk.txt"):
        expect((build.folder / "licences" / text).exists(), f"It lacks the licence {text}.")
    expect(not list(build.folder.rglob("gymnasium*")), "It holds gymnasium.")


def try_doctor(build: Build) -> None:
    report = build.run("doctor")
    expect("computes the same as ours" in report, report)


def try_every_variant_with_no_window(build: Build) -> None:
    for game, variant in _VARIANTS:
        command = ["sim", game, "--variant", variant, "--bot", "--ticks=600"]
        with redirect_stdout(io.StringIO()) as ours:
            bumpcade(command)
        out = build.run(*command, "--record", build.path(build.replay))
        expect(json.loads(out) == json.loads(ours.getvalue()), f"Another {variant}: {out}")


def try_a_second_process(build: Build) -> None:
    answer = build.folder.parent / "answer.py"
    answer.write_text("def solve(circle, rect):\n    return True\n", "utf-8")
    out = build.run("exercise", "circle-rect", build.path(answer), status=1)
    expect("True" in out, f"The exercise was not judged: {out}")


def try_every_variant_the_launcher_and_the_code_viewer(build: Build) -> None:
    bot = shutil.copy(Path(__file__).with_name("inside.py"), build.folder.parent)
    build.run("play", "tanks", "--seat", f"1={build.path(Path(bot))}")
    seen = json.loads((build.home / "seen.json").read_text("utf-8"))
    for game, variant in _VARIANTS:
        expect(seen[f"{game}-{variant}"][0] == "GameScreen", str(seen))
    expect("Tank Battle" in seen["launcher"], str(seen["launcher"]))
    expect(
        "Scan with" in " ".join(seen["phones"]) and "Link" in seen["pad"][0], str(seen["phones"])
    )
    expect("Source" in seen["code"][0] and "def" in " ".join(seen["code"]), str(seen["code"]))


def try_a_double_click(build: Build, *arguments: str) -> None:
    """It must show its window, stay up, and quit cleanly when that is closed."""
    from devtools.x11 import ask_to_close, wait_for_window

    process = build.start(build.launcher, *arguments)
    if window := wait_for_window(process):
        time.sleep(3)
        expect(process.poll() is None, "It did not stay open.")
        ask_to_close(window)
    build.finish(process)
    expect(window, "It opened no window.")


def try_a_replay_as_the_only_argument(build: Build) -> None:
    try_a_double_click(build, build.path(build.replay))


def try_a_failure_with_no_console(build: Build) -> None:
    """It is double-clicked on a replay that has gone. It must show a dialog and leave a log."""
    from devtools.x11 import ask_to_close, wait_for_window

    shown = build.folder / "shown.txt"
    stand_in = build.folder / "zenity"  # for the Linux desktop's own
    stand_in.write_text(f'#!/bin/sh\necho "$@" > "{shown}"\n', "utf-8")
    stand_in.chmod(0o755)
    command = [str(build.launcher), build.path(build.replay.with_stem("gone"))]
    if build.wine:  # As Explorer starts it: with no standard streams.
        command = [*build.wine, "start", "/wait", "/unix", *command]
    nowhere = subprocess.DEVNULL
    process = subprocess.Popen(command, env=build.variables(), stdout=nowhere, stderr=nowhere)
    try:
        if not build.wine:
            wait_until(lambda: shown.exists() and "gone" in shown.read_text("utf-8"), "a dialog")
        elif dialog := wait_for_window(process, "Bumpcade cannot go on"):
            ask_to_close(dialog)
        else:
            raise CheckFailedError("It showed no dialog.")
        wait_until(lambda: process.poll() is not None, "it to end")
    finally:
        process.kill()
    logs = build.logs()
    expect(len(logs) == 1 and "gone" in logs[0].read_text("utf-8"), f"It left the logs {logs}.")
    logs[0].unlink()


def try_network_games(build: Build) -> None:
    play_against(build, build.home / "network", _SECONDS_OF_NETWORK_PLAY)


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("archive", type=Path)
    parser.add_argument("--no-window", action="store_true", help="for a machine with no OpenGL")
    parser.add_argument("--wine-runtime", type=Path, help="run under Wine, with this beside it")
    parser.add_argument("--pictures", type=Path, help="keep what it showed in this folder")
    args = parser.parse_args()
    size = args.archive.stat().st_size
    if args.archive.suffix == ".zip" and size >= _LARGEST_ZIP:
        sys.exit(f"The build is too large: {size:,} bytes.")

    trials: list[Callable[[Build], None]] = [try_contents, try_doctor]
    trials += [try_every_variant_with_no_window, try_a_second_process]
    if not args.no_window:
        trials.append(try_every_variant_the_launcher_and_the_code_viewer)
        if sys.platform == "linux":  # Only X11 is driven from outside.
            trials += [try_a_double_click, try_a_replay_as_the_only_argument]
            trials.append(try_a_failure_with_no_console)
    if not args.wine_runtime:
        use_private_display()
    with unpacked(args.archive, args.wine_runtime) as build:
        for trial in (*trials, try_network_games):
            name = trial.__name__.removeprefix("try_").replace("_", " ")
            try:
                trial(build)
            except CannotSealError as problem:
                print(f"not tried: {name}: {problem}")
            except CheckFailedError as problem:
                sys.exit(f"FAILED: {name}: {problem}")
            else:
                print("ok ", name, flush=True)
        for picture in build.home.glob("*.png") if args.pictures else ():
            shutil.copy(picture, args.pictures)
    print(f"{args.archive}: {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
