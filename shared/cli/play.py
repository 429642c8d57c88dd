"""`bumpcade play`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from shared.cli.options import chosen_game, chosen_seats, gather_phones, wants_phones
from shared.errors import UsageError
from shared.mode import Mode
from shared.party.seats import Seat
from shared.world import Options

if TYPE_CHECKING:
    from shared.app.app import App
    from shared.desktop.devices.party import Party


def run(args: Namespace) -> int:
    mode, options = chosen_game(args)
    seats = chosen_seats(args, options)
    mode.create(options)  # so that unusable options are reported before a window opens
    if wants_phones(args) and not mode.variants():
        raise UsageError(f"{mode.title} is not a game for phones.")

    from shared.app.start import run_app

    def first(app: App) -> None:
        ui = app.routes.ui_of(mode)

        def play_with_the_party() -> None:
            seated = _with_the_party(app.shell.devices.party, mode, options, seats)
            if app.shell.devices.can_play(sum(not seat.bot for seat in seated)):
                ui.play_as_asked(args, replace(options, players=len(seated)), seated)
            else:
                app.routes.party()

        if args.phones:
            gather_phones(app, args.port, play_with_the_party)
        else:
            ui.play_as_asked(args, options, seats)

    return run_app(first)


def _with_the_party(
    party: Party, mode: Mode, options: Options, asked: Sequence[Seat]
) -> list[Seat]:
    """Whoever has joined plays, beside the bots of `--seat`. Bots make up `--players`."""
    variant = mode.variant(options)
    assert variant
    bots = {number: seat for number, seat in enumerate(asked) if seat.bot}
    seats = party.seats(range(options.players - len(bots), variant.players[-1] - len(bots) + 1))
    for number, bot in bots.items():
        seats.insert(number, bot)
    return seats
