"""What a player pays for a tick, recording included, against version 1.0; and for a rollback."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path
from time import process_time

from shared.mods import installed_modes
from shared.run import Run
from shared.world import Status, World

RELEASE = "0238216"
_ROOT = Path(__file__).parent.parent
_ROUNDS = 15
_ROLLED_BACK = 8  # ticks
_ROLLBACKS = 1000

# It runs in both trees, so it keeps to the public API. Each line that it reads asks for a round.
_TIMER = """
import importlib, sys, time
from shared.run import Run
from shared.world import Options
mode = importlib.import_module(sys.argv[1] + ".mode").MODE
options = Options(seed=1, players=2)
world, bots, turns = mode.create(options), [mode.bot(options, n) for n in (0, 1)], []
for _ in range(2400):
    turns.append([bot.think(world.observe(n)) for n, bot in enumerate(bots)])
    world.step(turns[-1])
assert world.tick == len(turns), "the game ended early, so some ticks would cost nothing"
for _ in sys.stdin:
    run, began = Run(mode, options), time.process_time()
    for turn in turns:
        run.step(turn)
    print(1000 * (time.process_time() - began) / len(turns), run.world.hash(), flush=True)
"""


def played_tick_ms(game: str) -> tuple[float, float, float]:
    """Ours, the release's, and the speed-up: medians over the same two-player game, in turns."""
    with ExitStack() as stack:
        release = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        archive = subprocess.run(["git", "archive", RELEASE], cwd=_ROOT, capture_output=True)
        if archive.returncode:
            raise SystemExit(f"The bench needs commit {RELEASE}. Run `git fetch --unshallow`.")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tree:
            tree.extractall(release, filter="data")
        command, pipe = [sys.executable, "-c", _TIMER, game], subprocess.PIPE
        timers = [
            stack.enter_context(
                subprocess.Popen(command, cwd=at, stdin=pipe, stdout=pipe, text=True)
            )
            for at in (_ROOT, release)
        ]
        if sys.platform == "linux":  # One core for both, since a VM's cores differ in speed.
            for timer in timers:
                os.sched_setaffinity(timer.pid, {min(os.sched_getaffinity(0))})
        rounds = [[_a_round(timer) for timer in timers] for _round in range(_ROUNDS)]
    assert len({hash for pair in rounds for _ms, hash in pair}) == 1, "they play different games"
    ours, theirs = ([pair[side][0] for pair in rounds] for side in (0, 1))
    ratios = (b / a for a, b in zip(ours, theirs, strict=True))
    return statistics.median(ours), statistics.median(theirs), statistics.median(ratios)


def _a_round(timer: subprocess.Popen[str]) -> tuple[float, str]:
    assert timer.stdin and timer.stdout
    print(file=timer.stdin, flush=True)
    ms, hash = timer.stdout.readline().split()
    return float(ms), hash


def rollback_ms_p99(game: str, start: World) -> float:
    """Load, then step and save 8 ticks, on every tick of a game between bots."""
    mode, times = installed_modes()[game], list[float]()
    while len(times) < _ROLLBACKS:
        played, world = (mode.restore(start.snapshot()) for _copy in range(2))
        run, turns = Run(mode, start.options, range(start.options.players), played), []
        saves = [played.save()]
        while run.world.status is Status.PLAYING and len(times) < _ROLLBACKS:
            run.step()
            turns.append(list(run.recorder.turns or run.last_keyframe.open().turns())[-1])
            saves = [*saves[-_ROLLED_BACK:], run.world.save()]
            if len(turns) >= _ROLLED_BACK:
                began = process_time()
                world.load(saves[0])
                for turn in turns[-_ROLLED_BACK:]:
                    world.step(turn)
                    world.save()
                times.append(1000 * (process_time() - began))
    return statistics.quantiles(times, n=100, method="inclusive")[-1]
