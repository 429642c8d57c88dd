"""`bumpcade sim`: a game with no window, driven by an input file or by the bot."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path

from shared.cli.input_file import Hold, read_input_file, turns_of
from shared.cli.interrupts import held_interrupts
from shared.cli.options import chosen_game, chosen_seats
from shared.cli.outputs import check_outputs, record
from shared.commands import IDLE
from shared.errors import BumpcadeError, printable
from shared.replay.model import MAX_HOURS, MAX_TICKS, Turn
from shared.run import Run
from shared.world import MAX_SEATS, Status, World


def run(args: Namespace) -> int:
    check_outputs(args)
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
                record(game.replay(), args.record)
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
    holds = _with_warnings(read_input_file(input_file).holds(), input_file, game)
    turns = turns_of(holds, game.options.players)
    return chain(([turn[seat] for seat in game.people] for turn in turns), nothing_held)


def _with_warnings(holds: Iterator[Hold], input_file: Path, game: Run) -> Iterator[Hold]:
    """Names the first line that gives keys to each seat that no person has."""
    unused = [seat for seat in range(MAX_SEATS) if seat not in game.people]
    for hold in holds:
        for seat in [seat for seat in unused if any(hold.seats[seat : seat + 1])]:
            unused.remove(seat)
            why = "as a bot has that seat" if seat in game.bots else f"without --players {seat + 1}"
            where = f"{printable(str(input_file))}, line {hold.line}"
            print(f"bumpcade: {where}: P{seat + 1} is ignored {why}.", file=sys.stderr)
        yield hold
