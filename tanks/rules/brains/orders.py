"""Ready-made commands: `ORDERS[heading][fire]`. Hundreds of brains ask for one on every tick."""

from shared.commands import DIRECTIONS, Command

ORDERS = {heading: (Command(heading), Command(heading, True)) for heading in (None, *DIRECTIONS)}
