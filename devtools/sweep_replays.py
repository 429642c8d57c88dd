"""Records random runs of each game, then verifies, resumes and seeks them in another process."""

import argparse
import gzip
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

from devtools.random_play import random_keys
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.mods import installed_modes
from shared.plain import Plain
from shared.replay import SUFFIX, Playback, read_replay, write_replay
from shared.run import Run
from shared.storage.folders import Folders
from shared.storage.replays import ReplayLibrary
from shared.world import TICK_RATE, Difficulty, Options, Status
from tanks.stages import CAMPAIGN_LENGTH

GAMES = ("down100", "tanks")
MINUTE = 60 * TICK_RATE
BOT_SHARE = 0.25  # of runs; random keys alone never get far
SHORTEST_MEASURED = 10 * TICK_RATE  # below this, a replay's size is mostly its first keyframe


@dataclass
class Outcome:
    """What the second process found for one run."""

    verified_hash: str
    resumed_hash: str
    slowest_seek: float  # seconds of CPU


@dataclass
class Report:
    game: str
    runs: int
    ticks: int
    failures: list[str]
    kb_a_minute: list[float]
    slowest_seek: float


def sweep(game: str, runs: int, longest: int, folder: Path) -> Report:
    mode = installed_modes()[game]
    homes = [folder / f"{game}-{seed}" for seed in range(runs)]
    played = [_record(mode, seed, longest, home) for seed, home in enumerate(homes)]
    second = subprocess.run(
        [sys.executable, "-m", "devtools.sweep_replays", "--check", *map(str, homes)],
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"PYTHONHASHSEED": "random"},
        stdout=subprocess.PIPE,
        check=True,
    )
    outcomes = [Outcome(**json.loads(line)) for line in second.stdout.splitlines()]
    failures = [
        f"seed {seed}: recorded {recorded}, {outcome}"
        for seed, ((recorded, _ticks), outcome) in enumerate(zip(played, outcomes, strict=True))
        if not recorded == outcome.verified_hash == outcome.resumed_hash
    ]
    sizes = [
        _replay_path(home).stat().st_size / 1000 * MINUTE / ticks
        for home, (_hash, ticks) in zip(homes, played, strict=True)
        if ticks >= SHORTEST_MEASURED
    ]
    total = sum(ticks for _hash, ticks in played)
    return Report(game, runs, total, failures, sizes, max(o.slowest_seek for o in outcomes))


def _replay_path(home: Path) -> Path:
    return home / f"whole{SUFFIX}"


def _random_extras(game: str, dice: random.Random) -> Plain:
    if game == "tanks":
        return {"stage": dice.randint(1, CAMPAIGN_LENGTH)}
    return {"layout": dice.choice(["fair", "classic"])}


def _record(mode: Mode, seed: int, longest: int, home: Path) -> tuple[str, int]:
    """Leaves the whole replay in `home`, and the game as suspended at a random tick."""
    dice = random.Random(seed)
    players = 1 + seed % 2
    options = Options(seed, players, dice.choice(list(Difficulty)), _random_extras(mode.id, dice))
    run = Run(mode, options, bots=range(players) if dice.random() < BOT_SHARE else ())
    hands = [random_keys(dice) for _seat in range(run.humans)]
    library = ReplayLibrary(Folders.under(home), print)
    while run.ticks < longest and run.world.status is Status.PLAYING:
        run.step([next(hand) for hand in hands])
        if dice.randrange(run.ticks) == 0:  # so the last suspension is at any tick, evenly
            library.suspend(run)
    library.close()
    write_replay(_replay_path(home), run.replay())
    return run.world.hash(), run.ticks


def _check(home: Path) -> Outcome:
    replay = read_replay(_replay_path(home))
    playback = Playback(replay)
    try:
        playback.verify()
        verified = playback.world.hash()
    except BumpcadeError as problem:
        verified = str(problem)

    library = ReplayLibrary(Folders.under(home), print)
    run = library.resume(playback.mode)
    library.close()
    run.give_seats_to_bots(())
    turns = (turn for keyframe in replay.keyframes for turn in keyframe.open().turns())
    for turn in islice(turns, run.ticks, None):
        run.step(turn)

    # The dearest place to reach is the tick before a keyframe.
    targets = [keyframe.tick - 1 for keyframe in replay.keyframes[1:]]
    seeks = []
    for target in random.Random(home.name).sample(targets, min(3, len(targets))):
        playback.seek(replay.header.ticks)
        start = time.process_time()
        playback.seek(target)
        seeks.append(time.process_time() - start)
    return Outcome(verified, run.world.hash(), max(seeks))


def marathon(game: str, hours: float, home: Path) -> str:
    """Measures one very long run, which goes on in a new world whenever one ends."""
    mode, dice = installed_modes()[game], random.Random(0)
    run = Run(mode, Options(players=2))
    hands = [random_keys(dice), random_keys(dice)]
    library = ReplayLibrary(Folders.under(home), print)
    dearest_save = 0.0
    while run.ticks < hours * 60 * MINUTE:
        if run.world.status is not Status.PLAYING:
            run.go_on(mode.create(Options(run.ticks, 2, extras=_random_extras(game, dice))))
        run.step([next(hand) for hand in hands])
        start = time.thread_time()
        library.autosave(run)
        dearest_save = max(dearest_save, time.thread_time() - start)
    library.suspend(run)
    library.wait()
    path = _replay_path(home)
    write_replay(path, run.replay())

    def cost(job: Callable[[], object]) -> str:
        start = time.process_time()
        job()
        return f"{(time.process_time() - start) * 1000:.0f} ms"

    playback = Playback(read_replay(path))
    unpacked = sum(len(gzip.decompress(k.packed)) for k in playback.replay.keyframes)
    figures = (
        f"{path.stat().st_size / 1e6:.1f} MB",
        f"{unpacked / 1e6:.0f} MB unpacked",
        f"dearest autosave {dearest_save * 1000:.1f} ms",
        f"open {cost(lambda: read_replay(path))}",
        f"seek {cost(lambda: playback.seek(playback.replay.keyframes[-2].tick - 1))}",
        f"resume {cost(lambda: library.resume(mode))}",
    )
    library.close()
    return f"{game}, {hours:g} hours: " + "; ".join(figures)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200, help="of each game; half have two players")
    parser.add_argument("--ticks", type=int, default=MINUTE, help="the longest a run may be")
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--hours", type=float, help="instead, measure one run of this length")
    parser.add_argument("--check", type=Path, nargs="+", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.check:
        for home in args.check:
            print(json.dumps(asdict(_check(home))))
        return 0

    failed = False
    for game in [args.game] if args.game else GAMES:
        with tempfile.TemporaryDirectory() as folder:
            if args.hours:
                print(marathon(game, args.hours, Path(folder)), flush=True)
                continue
            report = sweep(game, args.runs, args.ticks, Path(folder))
        sizes = report.kb_a_minute or [0.0]
        print(
            f"{game}: {report.runs - len(report.failures)} of {report.runs} runs verify and resume"
            f" ({report.ticks:,} ticks); KB a minute: median {statistics.median(sizes):.0f},"
            f" most {max(sizes):.0f}; slowest seek {report.slowest_seek * 1000:.0f} ms",
            *report.failures,
            sep="\n  ",
            flush=True,
        )
        failed |= bool(report.failures)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
