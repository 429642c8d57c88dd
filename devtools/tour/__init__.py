"""A way to reach every screen, for whatever must visit them all: tests, benchmarks, pictures.

Each module here but `steps` has a table of `STOPS`, and each stop starts from the launcher.
"""

import pkgutil
from functools import partial
from importlib import import_module

from devtools.driver import Driver
from devtools.tour.steps import Stop
from shared.world import MAX_SEATS


def _alone(stop: Stop, driver: Driver) -> None:
    """An earlier stop may have left a party seated."""
    for place in range(MAX_SEATS):
        driver.app.shell.devices.party.put(place, None)
    stop(driver)


STOPS: dict[str, Stop] = {
    name: partial(_alone, stop)
    for module in pkgutil.iter_modules(__path__, f"{__name__}.")
    for name, stop in getattr(import_module(module.name), "STOPS", {}).items()
}
