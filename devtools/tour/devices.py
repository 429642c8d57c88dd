"""Rebinding and seating."""

from __future__ import annotations

from functools import partial

from devtools.driver import Driver
from devtools.tour.steps import Stop, ui_of


def _controls(driver: Driver) -> None:
    from shared.app.pages.controls import ControlsScreen

    driver.app.screens.push(ControlsScreen(driver.app.shell))


def _seats(names: list[str], driver: Driver) -> None:
    from shared.app.pages.seats import SeatsScreen

    controls = ui_of(driver, "tanks").seat_controls("campaign")
    driver.app.screens.push(SeatsScreen(driver.app.shell, controls, lambda: None, names))
    driver.tap("space")


STOPS: dict[str, Stop] = {
    "controls": _controls,
    "seats": partial(_seats, ["", ""]),
    "four-seats": partial(_seats, ["Kit", "", "Wilhelmina W", ""]),
}
