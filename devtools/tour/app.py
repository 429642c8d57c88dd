"""The launcher, and the screens that the games share."""

from __future__ import annotations

from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from devtools.driver import Driver
from devtools.tour.steps import setup
from shared.app.launcher import Launcher
from shared.commands import IDLE
from shared.run import Run
from shared.storage.daily import DailyLog, daily_options, mark_as_daily
from shared.storage.records_file import Record
from shared.text.i18n import _

if TYPE_CHECKING:
    pass

from devtools.tour.steps import Stop, lose, play, then


def _lose_unsigned(driver: Driver) -> None:
    driver.app.shell.settings.player_name = ""
    lose(driver, "down100")


def _records(driver: Driver) -> None:
    from shared.app.history.records import RecordsScreen

    for place, name in enumerate(["WWWWWWWWWWWW", "小明", "", "Zoë"]):
        record = Record("down100", "normal", 120 - 31 * place, name, assisted=place == 1)
        driver.app.profile.records.add(record)
    driver.app.screens.push(RecordsScreen(driver.app.shell, driver.app.profile, driver.app.routes))


def _settings(driver: Driver) -> None:
    from shared.app.pages.settings import SettingsScreen

    driver.app.screens.push(SettingsScreen(driver.app.shell))


def _message(driver: Driver) -> None:
    driver.app.open_files([driver.home / "no such file"])


def from_launcher(driver: Driver, label: str) -> None:
    """Walks along the launcher's lower row to the button with these words, and confirms it."""
    launcher = driver.app.screens.top
    assert isinstance(launcher, Launcher)
    if launcher.focused.mode:
        driver.tap("down")
    for _button in range(10):
        if _(label) in launcher.focused.label:
            break
        driver.tap("right")
    driver.tap("enter")


def _challenge(driver: Driver) -> None:
    log = DailyLog(driver.app.profile.records, driver.app.routes.modes.values())
    for days_ago in (0, 1, 2, 5):
        day = date.today() - timedelta(days_ago)
        for game in log.games[: 1 + days_ago % 2]:
            run = Run(game, daily_options(game, day))
            mark_as_daily(run, day)
            run.step([IDLE])
            log.note(run)
    from_launcher(driver, "Today's challenge")


STOPS: dict[str, Stop] = {
    "launcher": lambda driver: driver.wait(0.2),
    "quit": lambda driver: driver.tap("escape"),
    "restart": then(partial(play, game="down100"), "escape", ">Restart"),
    "name": then(_lose_unsigned, ">Sign the record"),
    "more-options": partial(setup, game="down100", row="More options"),
    "challenge": _challenge,
    "medals": then(partial(from_launcher, label="Records"), "left"),
    "access": then(_settings, ">Accessibility"),
    "records": _records,
    "settings": _settings,
    "transfer": then(_settings, "up", "enter"),
    "message": _message,
}
