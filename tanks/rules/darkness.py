"""What is lit when the field is dark. The view and a bot's sight both ask here."""

from typing import NamedTuple

from tanks.rules.battle import Battle
from tanks.rules.state import SOLID, Tank

GLOW_TICKS = 50  # after a shot
SWEEP_TICKS = (660, 460)  # for the searchlight to go there and back: across, and up


class Light(NamedTuple):
    x: int
    y: int
    radius: int

    def shows(self, tank: Tank) -> bool:
        return (tank.x - self.x) ** 2 + (tank.y - self.y) ** 2 <= self.radius**2


def lights(battle: Battle) -> list[Light]:
    """Between rivals a tank must give itself away. Partners have their lamps on."""
    state, terrain, lamp = battle.state, battle.arena.terrain, battle.rules.lamp
    x, y = map(_to_and_fro, (terrain.width, terrain.height), SWEEP_TICKS, [state.tick] * 2)
    found = [Light(x, y, lamp * 5 // 4)]
    found += [Light(thing.x, thing.y, lamp) for thing in (state.powerup, *battle.bases) if thing]
    for tank in battle.arena.tanks.values():
        if tank.seat is not None and not battle.rules.endless_lives:
            found.append(Light(tank.x, tank.y, lamp * 3 // 2))
        elif _gives_itself_away(tank, state.tick):
            found.append(Light(tank.x, tank.y, max(lamp * 3 // 4, tank.model.size)))
    return found


def unseen(battle: Battle) -> set[int]:
    """The ids of the tanks that the dark hides."""
    if not battle.rules.lamp:
        return set()
    lit, tanks = lights(battle), battle.arena.tanks.values()
    return {tank.id for tank in tanks if not any(light.shows(tank) for light in lit)}


def _gives_itself_away(tank: Tank, tick: int) -> bool:
    """A player who is lost in the dark can find their tank by driving it into a wall."""
    bumping = tank.blocked and tank.seat is not None
    marked = tank.phase is not SOLID or tank.model.fixture or tick <= tank.shield_until
    return bumping or marked or tick - tank.last_shot < GLOW_TICKS


def _to_and_fro(length: int, period: int, tick: int) -> int:
    return abs(2 * (tick % period) - period) * length // period
