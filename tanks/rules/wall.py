"""The shovel's wall around the base. A cell waits to be built for as long as a tank needs it."""

from shared.world import Event
from tanks.rules import routes, tuning
from tanks.rules.battle import Battle
from tanks.rules.state import SOLID, Tank
from tanks.rules.terrain import BRICK, STEEL, Terrain


def fortify(battle: Battle, ticks: int = tuning.SHOVEL_TICKS) -> None:
    """Makes the wall whole, and steel for so long."""
    battle.state.shovel_until = battle.state.tick + ticks
    _order_wall(battle)


def maintain(battle: Battle) -> None:
    """Turns the wall back to brick when its time is up, and builds whatever it can."""
    state = battle.state
    if state.tick == state.shovel_until:
        _order_wall(battle)
        battle.events.append(Event("shovel_end", *battle.arena.terrain.base))
    if state.unbuilt_wall:
        state.unbuilt_wall = [cell for cell in state.unbuilt_wall if not _build(battle, cell)]


def _order_wall(battle: Battle) -> None:
    state, terrain = battle.state, battle.arena.terrain
    spots = (*state.player_spots, *state.enemy_spots)
    under_spawns = {cell for spot in spots for cell in terrain.under(*spot)}
    state.unbuilt_wall = [
        cell for cell in dict.fromkeys(terrain.base_wall()) if cell not in under_spawns
    ]


def _build(battle: Battle, cell: int) -> bool:
    before = battle.arena.terrain
    tanks = [tank for tank in battle.arena.tanks.values() if tank.phase is SOLID]
    if any(cell in before.under(tank.x, tank.y, tank.model.size) for tank in tanks):
        return False
    steel = battle.state.tick < battle.state.shovel_until
    after = before.changed({cell: STEEL if steel else BRICK})
    if steel and _shut_in(battle, after, tanks) > _shut_in(battle, before, tanks):
        return False
    battle.arena.terrain = after
    return True


def _shut_in(battle: Battle, terrain: Terrain, tanks: list[Tank]) -> int:
    """How many of `tanks` could not dig their way to any spawn point."""
    spots = (*battle.state.player_spots, *battle.state.enemy_spots)
    outside = routes.reachable(terrain, spots, digging=True)
    return sum(not outside >> routes.node_at(terrain, tank.x, tank.y) & 1 for tank in tanks)
