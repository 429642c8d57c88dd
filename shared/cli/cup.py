"""`bumpcade cup`: the Cup in the window, or between bots with none."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from shared.cli.options import chosen_seats, gather_phones, wants_phones
from shared.errors import UsageError
from shared.mods import installed_modes
from shared.party.cup import Cup, round_is_over
from shared.party.seats import Seat
from shared.rules.rng import random_seed
from shared.run import Run
from shared.world import Options

if TYPE_CHECKING:
    from shared.app.app import App

_PRINTED = ("mode", "variant", "twist", "ticks", "points")


def run(args: Namespace) -> int:
    players = args.players or max([2, *(seat + 1 for seat, _who in args.seat)])
    seats = chosen_seats(args, Options(players=players))
    seed = random_seed() if args.seed is None else args.seed
    cup = Cup.new(installed_modes(), players, seed, args.rounds)
    if wants_phones(args) and args.headless:
        raise UsageError("--phones needs a window, so it cannot go with --headless.")
    if not args.headless:
        return _in_the_window(args, seed, seats)
    if wanted := [f"--seat {n}=casual" for n, seat in enumerate(seats, 1) if seat.bot is None]:
        raise UsageError(f"--headless needs a bot in every seat. Add {' '.join(wanted)}.")
    cup = play_out(cup, seats)
    rounds = [{key: getattr(each, key) for key in _PRINTED} for each in cup.rounds]
    print(json.dumps({"rounds": rounds, "points": cup.points, "winners": cup.winners}))
    return 0


def play_out(cup: Cup, bots: Sequence[Seat]) -> Cup:
    while not cup.over:
        cup = play_round(cup, bots)
    return cup


def play_round(cup: Cup, bots: Sequence[Seat]) -> Cup:
    fixture = cup.fixture(installed_modes())
    game = Run(fixture.mode, fixture.options, bots)
    game.recorder.checked = False
    while not round_is_over(game.world):
        game.step()
    return cup.after(fixture, game.world)


def _in_the_window(args: Namespace, seed: int, seats: Sequence[Seat]) -> int:
    from shared.app.start import run_app

    def open_table(app: App) -> None:
        from shared.app.cup.at_home import HomeCup

        named = seats if args.players or args.seat else ()  # Otherwise the party plays.
        app.screens.push(HomeCup(app.shell, app.profile, app.routes, seed, args.rounds, named))
        if args.phones:
            gather_phones(app, args.port, lambda: None)

    return run_app(open_table)
