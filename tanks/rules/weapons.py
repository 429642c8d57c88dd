"""What the fire button does, for each weapon that a kind of tank can have."""

from collections.abc import Callable

from tanks.rules import bosses, gunnery, hazards, tuning
from tanks.rules.battle import Battle
from tanks.rules.state import Spot, Tank


def mortar_mark(battle: Battle, tank: Tank) -> Spot | None:
    """The nearest player in sight, unless that one is too near to lob at."""
    terrain = battle.arena.terrain
    seen = [(p.x, p.y) for p in battle.solid_players() if not terrain.hides(p.x, p.y)]
    ranges = [max(abs(x - tank.x), abs(y - tank.y)) for x, y in seen]
    if not seen or min(ranges) < tuning.MORTAR_LEAST_RANGE:
        return None
    return seen[ranges.index(min(ranges))]


def _fire_mortar(battle: Battle, tank: Tank) -> None:
    loaded = battle.state.tick - tank.last_shot >= tuning.MORTAR_RELOAD_TICKS
    if loaded and (mark := mortar_mark(battle, tank)):
        tank.last_shot = battle.state.tick
        hazards.lob(battle, (tank.x, tank.y), mark)


WEAPONS: dict[str, Callable[[Battle, Tank], None]] = {
    "gun": gunnery.pull_trigger,
    "mortar": _fire_mortar,
    "boss": bosses.wind_up,
}
