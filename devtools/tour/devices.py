"""Rebinding and the party."""

from __future__ import annotations

from devtools.driver import Driver
from devtools.tour.steps import Stop


def _controls(driver: Driver) -> None:
    from shared.app.pages.controls import ControlsScreen

    driver.app.screens.push(ControlsScreen(driver.app.shell))


def _full_party(driver: Driver) -> None:
    """Both halves of the keyboard, a phone that has gone to sleep, and a bot."""
    from shared.desktop.devices import Device

    devices, phone = driver.app.shell.devices, Device("Phone", "phone")
    devices.pad_plugged(phone, True)
    driver.tap("_1", "_2")
    if member := devices.join(phone):
        devices.party.rename(member, "Wilhelmina W")
    devices.pad_plugged(phone, False)
    devices.party.set_bots(1)


def _party(driver: Driver) -> None:
    driver.app.routes.party()


def _party_of_four(driver: Driver) -> None:
    _full_party(driver)
    _party(driver)


STOPS: dict[str, Stop] = {
    "controls": _controls,
    "party": _party,
    "launcher-party": _full_party,
    "party-full": _party_of_four,
}
