"""`bumpcade play`."""

from argparse import Namespace

from shared.cli.arguments import chosen_game


def run(args: Namespace) -> int:
    mode, options = chosen_game(args)
    mode.create(options)  # so that unusable options are reported before a window opens

    from shared.ui.start import run_app

    return run_app(lambda app: mode.front().play(app, options))
