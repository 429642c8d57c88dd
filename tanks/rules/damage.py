"""What a hit does, whether of a bullet, a mine, a shell or a ram."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from shared.commands import DIRECTIONS, Direction
from shared.world import Event
from tanks.rules import powerups
from tanks.rules import terrain as ground
from tanks.rules.arsenal import PLATE_SHIELD_TICKS
from tanks.rules.battle import Battle
from tanks.rules.state import Base, Tank
from tanks.rules.terrain import Chip
from tanks.rules.tuning import CHIP

MATERIALS = {ground.BRICK: "brick", ground.STEEL: "steel"}


def weak_sides(tank: Tank) -> Sequence[Direction]:
    """The sides on which an ordinary bullet hurts a tank."""
    if tank.boss:
        return tank.boss.weak
    if tank.model.shielded or tank.fronted:
        return [side for side in DIRECTIONS if side is not tank.facing]
    return DIRECTIONS


def harm(battle: Battle, tank: Tank, by: int | None, hits: int = 1) -> bool:
    """Says whether the tank survived. `by` is the seat that scores."""
    tick = battle.state.tick
    if tick <= tank.shield_until:
        return True
    if tank.plates:
        tank.plates -= 1
        tank.shield_until = tick + PLATE_SHIELD_TICKS
        battle.announce("plate_lost", tank, by)
        return True
    if tank.carrier:
        tank.carrier = False
        powerups.drop(battle)
    if tank.hits > hits:
        tank.hits -= hits
        return True
    powerups.give_back(battle, tank)
    battle.destroy(tank, by)
    return False


def strike(battle: Battle, tank: Tank, by: int | None, hits: int = 1) -> None:
    """`harm`, by something that is not a bullet."""
    before = tank.hits
    if harm(battle, tank, by, hits) and tank.hits < before:
        battle.events.append(Event("armour_hit", tank.x, tank.y, by, tank.id, tank.facing))


def harm_base(battle: Battle, base: Base, by: int | None) -> None:
    state = battle.state
    if state.bases is not None:
        state.bases = [replace(b, hits=b.hits - 1) if b == base else b for b in state.bases]
    if base.hits == 1:
        state.base_stands = False
    battle.events.append(Event("base_hit" if base.hits > 1 else "base_explode", base.x, base.y, by))


def break_chips(battle: Battle, chips: Iterable[Chip]) -> None:
    terrain, chips = battle.arena.terrain, list(chips)
    if chips:
        battle.arena.terrain = terrain.without(chips)
    for column, row in chips:
        x, y = column * CHIP + CHIP // 2, row * CHIP + CHIP // 2
        battle.events.append(Event("chip", x, y, kind=MATERIALS[terrain.chip(column, row)]))
