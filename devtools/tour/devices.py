"""Rebinding and the party."""

from __future__ import annotations

from unittest.mock import Mock

from devtools.driver import Driver
from devtools.tour.steps import Stop


def _controls(driver: Driver) -> None:
    from shared.app.pages.controls import ControlsScreen

    driver.app.screens.push(ControlsScreen(driver.app.shell))


def _full_party(driver: Driver) -> None:
    """Seats both halves of the keyboard, a phone that has gone to sleep, and a bot."""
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


def _phones(driver: Driver, *, unanswered: bool = False) -> None:
    """Switches phones on with a server that is only an address, so that no socket opens."""
    server = Mock(url="http://192.168.100.200:40000/k7mw3xq9zmwb/", heard=[])
    phones = driver.app.routes.phones
    phones.listen, phones.clock = lambda _port: server, lambda: 0.0
    phones.open()
    phones.clock = lambda: 60.0 * unanswered
    _party(driver)


STOPS: dict[str, Stop] = {
    "controls": _controls,
    "party": _party,
    "party-phones": _phones,
    "party-phones-advice": lambda driver: _phones(driver, unanswered=True),
    "launcher-party": _full_party,
    "party-full": _party_of_four,
}
