"""The last step before play: who holds which keys or pad."""

from functools import partial

from shared.app.game_ui import GameUI
from shared.players.seats import seat_name
from shared.run import Run


def start_seated(ui: GameUI, run: Run) -> None:
    """People are asked only when there is more than one way to seat them."""
    shell = ui.shell
    shell.settings.save()
    if run.humans < 2 or shell.devices.seat_everyone(run.humans):
        ui.start(run)
        return
    from shared.app.pages.seats import SeatsScreen

    names = [seat_name(run.seats[number], number) for number in run.people]
    controls = ui.seat_controls(ui.mode.variant_id(run.options))
    shell.screens.push(SeatsScreen(shell, controls, partial(ui.start, run), names))
