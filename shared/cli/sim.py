"""`bumpcade sim`: a game with no window, driven by an input file or by the bot."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path

from shared.cli.input_file import read_input_file
from shared.cli.interrupts import held_interrupts
from shared.cli.options import chosen_game
from shared.cli.seats import chosen_seats
from shared.commands import IDLE
from shared.errors import BumpcadeError, UsageError, printable
from shared.replay import write_replay
from shared.replay.model import MAX_HOURS, MAX_TICKS, Turn
from shared.run import Run
from shared.world import MAX_SEATS, Status, World


def run(args: Namespace) -> int:
    _check_outputs(args)
    mode, options = chosen_game(args)
    game = Run(mode, options, chosen_seats(args, options))
    game.recorder.checked = args.record is not None
    turns = _turns(args.input, game)
    with held_interrupts() as interrupted:
        try:
            while game.ticks < args.ticks and game.world.status is Status.PLAYING:
                if interrupted():
                    break
                if args.record and game.ticks == MAX_TICKS:
                    raise BumpcadeError(f"A replay holds at most {MAX_HOURS} hours. Lower --ticks.")
                game.step(next(turns))
                if args.trace:
                    print_state(game.world)
        finally:
            # After an error too: the replay then leads to it.
            if args.record:
                _record(game, args.record)
    if not (args.trace and game.ticks):
        print_state(game.world)
    if args.screenshot:
        from shared.app.start import screenshot

        screenshot(mode, game.world, args.screenshot)
    return 0


def print_state(world: World) -> None:
    print(json.dumps(world.summary()))


def _turns(input_file: Path | None, game: Run) -> Iterator[Turn]:
    """An input file has a column for every seat. A bot's is passed over."""
    nothing_held = repeat([IDLE] * game.humans)
    if input_file is None:
        return nothing_held
    script, players = read_input_file(input_file), game.options.players
    for seat in range(MAX_SEATS):
        if (seat >= players or seat in game.bots) and (line := script.first_line_for(seat)):
            why = "since a bot has that seat" if seat < players else f"without --players {seat + 1}"
            where = f"{printable(str(input_file))}, line {line}"
            print(f"bumpcade: {where}: P{seat + 1} is ignored {why}.", file=sys.stderr)
    humans = [seat for seat in range(players) if seat not in game.bots]
    return chain(([turn[seat] for seat in humans] for turn in script.turns(players)), nothing_held)


def _check_outputs(args: Namespace) -> None:
    """Before the run, which may be long."""
    outputs: list[Path] = [path for path in (args.record, args.screenshot) if path]
    named = [path.resolve() for path in (*outputs, args.input) if path]
    if len(set(named)) < len(named):
        raise UsageError("--input, --record and --screenshot must each name a different file.")
    if args.screenshot and args.screenshot.suffix.lower() not in ("", ".png"):
        raise UsageError("--screenshot writes a PNG, so end its name with .png.")
    # A mode's own flag may name a file to read, as --stage does.
    words = [value for value in vars(args).values() if isinstance(value, str)]
    for path in outputs:
        name = printable(str(path))
        if path.is_file() and any(os.path.realpath(w) == os.path.realpath(path) for w in words):
            raise UsageError(f"{name} is read by this command. Write to a different file.")
        if path.is_dir():
            raise BumpcadeError(f"Cannot write {name}: it is a folder. Name a file.")
        if not path.parent.is_dir():
            raise BumpcadeError(f"Cannot write {name}: its folder does not exist. Create it first.")


def _record(game: Run, path: Path) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be renamed over
            path.write_bytes(game.replay().to_bytes())
        else:
            write_replay(path, game.replay())
    except OSError as problem:
        raise BumpcadeError(
            f"Cannot write {printable(str(path))}: {problem.strerror}. Record somewhere else."
        ) from None
