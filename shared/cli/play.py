"""`bumpcade play`."""

from argparse import Namespace

from shared.cli.options import chosen_game
from shared.cli.seats import chosen_seats


def run(args: Namespace) -> int:
    mode, options = chosen_game(args)
    seats = chosen_seats(args, options)
    mode.create(options)  # so that unusable options are reported before a window opens

    from shared.app.start import run_app

    return run_app(lambda app: app.routes.ui_of(mode).play_as_asked(args, options, seats))
