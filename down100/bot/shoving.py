"""When a bot shoves, in Versus."""

from down100.rules import tuning
from down100.rules.observation import Observation, SeenHero
from down100.rules.reach import Ledge
from down100.rules.shove import reaches
from shared.commands import Command, Direction

_SURE_FOOTING = (
    tuning.PLATFORM_WIDTH / 2 - 8
)  # px from a centre, within which he goes after a rival


def with_shove(
    command: Command, seen: Observation, me: SeenHero, waiting_on: Ledge | None
) -> Command:
    """On his way he shoves whoever is in front. With time to spare, he turns on a neighbour."""
    if me.shove >= tuning.SHOVE_WIND_UP:
        return command
    for rival in seen.others:
        side = 1 if rival.x > me.x else -1
        if not reaches(abs(rival.x - me.x), rival.feet - me.feet):
            continue
        if waiting_on and side * (me.x - waiting_on.x) < _SURE_FOOTING:
            return Command(Direction.RIGHT if side > 0 else Direction.LEFT, fire=True)
        if side == (command.x or me.facing):
            return Command(command.heading, fire=True)
    return command
