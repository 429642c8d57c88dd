"""Rebinding and seating."""

from __future__ import annotations

from typing import TYPE_CHECKING

from devtools.driver import Driver

if TYPE_CHECKING:
    pass

from devtools.tour.steps import Stop, ui_of


def _controls(driver: Driver) -> None:
    from shared.app.pages.controls import ControlsScreen

    driver.app.screens.push(ControlsScreen(driver.app.shell))


def _seats(driver: Driver) -> None:
    from shared.app.pages.seats import SeatsScreen

    driver.app.screens.push(
        SeatsScreen(
            driver.app.shell, ui_of(driver, "tanks").seat_controls("campaign"), lambda: None
        )
    )


STOPS: dict[str, Stop] = {
    "controls": _controls,
    "seats": _seats,
}
