"""A way to reach every screen, for whatever must visit them all: tests, benchmarks, pictures.

Each module here but `steps` has a table of `STOPS`, and each stop starts from the launcher.
"""

import pkgutil
from importlib import import_module

from devtools.tour.steps import Stop

STOPS: dict[str, Stop] = {
    name: stop
    for module in pkgutil.iter_modules(__path__, f"{__name__}.")
    for name, stop in getattr(import_module(module.name), "STOPS", {}).items()
}
