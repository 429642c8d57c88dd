"""The launcher, and the screens that the games share."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from devtools.driver import Driver
from shared.storage.records import Record

if TYPE_CHECKING:
    pass

from devtools.tour.steps import Stop, lose, play, then


def _lose_unsigned(driver: Driver) -> None:
    driver.app.shell.settings.player_name = ""
    lose(driver, "down100")


def _records(driver: Driver) -> None:
    from shared.app.records import RecordsScreen

    for place, name in enumerate(["WWWWWWWWWWWW", "小明", "", "Zoë"]):
        record = Record("down100", "normal", 120 - 31 * place, name, assisted=place == 1)
        driver.app.profile.records.add(record)
    driver.app.screens.push(RecordsScreen(driver.app.shell, driver.app.profile, driver.app.routes))


def _settings(driver: Driver) -> None:
    from shared.app.pages.settings import SettingsScreen

    driver.app.screens.push(SettingsScreen(driver.app.shell))


def _message(driver: Driver) -> None:
    driver.app.open_file(driver.home / "no such file")


STOPS: dict[str, Stop] = {
    "launcher": lambda driver: driver.wait(0.2),
    "restart": then(partial(play, game="down100"), "escape", ">Restart"),
    "name": then(_lose_unsigned, ">Sign the record"),
    "records": _records,
    "settings": _settings,
    "message": _message,
}
