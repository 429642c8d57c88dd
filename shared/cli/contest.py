"""`bumpcade contest`."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from shared.cli import contest_games
from shared.cli.contest_games import Standing
from shared.cli.options import chosen_game, named_seats
from shared.cli.outputs import check_replaceable, is_replay
from shared.errors import BumpcadeError, UsageError, printable
from shared.files import cause, write_atomically
from shared.party.seats import seat_for
from shared.skill import Skill


def run(args: Namespace) -> int:
    mode, options = chosen_game(args)
    mode.create(options)  # so that unusable options and files are reported at once
    fixed, variant = named_seats(args, options), mode.variant(options)
    if variant and variant.competitive and len(args.who) == 1 and not fixed:
        fixed = dict.fromkeys(range(1, options.players), Skill.CASUAL.value)
    if len(fixed) == options.players:
        raise UsageError("--seat leaves no seat for the bots in the contest. Raise --players.")
    for who in (*args.who, *fixed.values()):
        seat_for(who)
    games = contest_games.schedule(mode.id, options, args.who, fixed, args.seeds, args.ticks)
    standings = [Standing() for _who in args.who]
    outcomes = contest_games.play_all(games, os.cpu_count() or 1)
    for outcome in tqdm(outcomes, total=len(games), unit="game", leave=False, disable=None):
        contest_games.tally(standings, outcome, args.losses)
    names = _names(args.who)
    (_print_json if args.json else _print_table)(names, standings)
    _save_losses(names, standings, args.replays)
    return 0


def _names(entrants: Sequence[str]) -> list[str]:
    """A file goes by its stem, numbered where two would be alike."""
    stems = [Path(who).stem if who.lower() not in tuple(Skill) else who.lower() for who in entrants]
    return [f"{stem}-{n}" if stems.count(stem) > 1 else stem for n, stem in enumerate(stems, 1)]


def _print_json(names: Sequence[str], standings: Sequence[Standing]) -> None:
    bots = [
        {
            "name": name,
            **dict(zip(("mean", "low", "high"), standing.interval(), strict=True)),
            "wins": standing.wins,
            "games": standing.games,
            "unfinished": standing.unfinished,
            "beat": {names[other]: wins for other, wins in sorted(standing.beat.items())},
        }
        for name, standing in zip(names, standings, strict=True)
    ]
    print(json.dumps({"bots": bots}))


def _print_table(names: Sequence[str], standings: Sequence[Standing]) -> None:
    names = [printable(name) for name in names]
    width = max(6, *map(len, names))
    print(f"{'bot':<{width}}  {'mean':>10}  {'95% interval':^24}  {'wins':>9}  at the limit")
    for name, standing in zip(names, standings, strict=True):
        mean, low, high = standing.interval()
        interval = f"{low:,.1f} to {high:,.1f}" if len(standing.by_seed) > 1 else "needs 2 seeds"
        wins = f"{standing.wins}/{standing.games}"
        print(
            f"{name:<{width}}  {mean:>10,.1f}  {interval:^24}  {wins:>9}  {standing.unfinished:>12}"
        )
    if any(standing.beat for standing in standings):
        print("\nHead to head: the row's wins and losses against the column")
        print(" " * width, *(f"{name:>{width}}" for name in names), sep="  ")
        for row, name in enumerate(names):
            cells = (
                "." if row == other else f"{standings[row].beat[other]}-{rival.beat[row]}"
                for other, rival in enumerate(standings)
            )
            print(f"{name:<{width}}", *(f"{cell:>{width}}" for cell in cells), sep="  ")


def _save_losses(names: Sequence[str], standings: Sequence[Standing], folder: Path) -> None:
    files = {
        folder / f"{name}-worst-{place}-seed-{loss.seed}.bumpreplay": loss.replay
        for name, standing in zip(names, standings, strict=True)
        for place, loss in enumerate(standing.worst, 1)
    }
    where = printable(str(folder))
    for path in files:
        check_replaceable(path, "replay", is_replay)
    try:
        for path, replay in files.items():
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, replay)
    except OSError as problem:
        advice = "Name another folder with --replays."
        raise BumpcadeError(f"Cannot save replays in {where}: {cause(problem)}. {advice}") from None
    if files:
        # The folder may also hold the losses of earlier contests.
        watch = printable(f"bumpcade replay {next(iter(files))}")
        print(f"The worst losses are in {where}. To watch one: {watch}", file=sys.stderr)
