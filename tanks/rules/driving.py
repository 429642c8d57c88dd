"""How a command turns and moves a tank."""

from shared.commands import DIRECTIONS, Command, Direction
from shared.world import TICK_RATE
from tanks.kinds import KINDS
from tanks.rules.arena import Arena
from tanks.rules.battle import Battle
from tanks.rules.damage import break_chips
from tanks.rules.state import Tank
from tanks.rules.tuning import CELL, ICE_COAST, ICE_TAP_SLIDE

ORDERS = {heading: (Command(heading), Command(heading, True)) for heading in (None, *DIRECTIONS)}
"""Ready-made commands, as `ORDERS[heading][fire]`, since every brain needs one on every tick."""


def is_step(tank: Tank) -> bool:
    """Whether the tank's speed lets it move on this tick."""
    return tank.stride < KINDS[tank.kind].speed + tank.boost


def snaps(x: int, y: int, facing: Direction, heading: Direction) -> list[tuple[int, int]]:
    """The shifts onto the grid that a turn tries, nearest first; ties go right or down."""
    off = y % CELL if heading.dx else x % CELL
    if not off or bool(heading.dx) == bool(facing.dx):
        return []
    shifts = [(0, -off), (0, CELL - off)] if heading.dx else [(CELL - off, 0), (-off, 0)]
    return sorted(shifts, key=lambda shift: abs(sum(shift)))


def way_is_open(arena: Arena, tank: Tank, heading: Direction) -> bool:
    """Whether the tank would get anywhere, were it to drive that way now."""
    lines = [(tank.x + dx, tank.y + dy) for dx, dy in snaps(tank.x, tank.y, tank.facing, heading)]
    x, y = next((spot for spot in lines if arena.fits(tank, *spot)), (tank.x, tank.y))
    return arena.fits(tank, x + heading.dx, y + heading.dy)


def drive(battle: Battle, tank: Tank, heading: Direction | None) -> bool:
    """One tick of driving, or of standing for None. Says whether the tank moved forward."""
    arena, model = battle.arena, KINDS[tank.kind]
    speed = model.speed + tank.boost
    step = tank.stride < speed
    tank.stride = (tank.stride + speed) % TICK_RATE
    tank.still += 1
    tank.driving = heading is not None
    if heading is None:
        tank.blocked = False
        return False
    if heading is not tank.facing:
        _turn(arena, tank, heading)
    if not step:
        return False
    for _ in range(speed // TICK_RATE or 1):
        if model.crushes:
            _plough(battle, tank, heading)
        tank.blocked = not arena.move(tank, heading.dx, heading.dy)
        if tank.blocked:
            return False
    tank.still = 0
    return True


def drive_player(battle: Battle, tank: Tank, heading: Direction | None) -> None:
    """Drives like `drive`, but a player can be stunned, and slides on ice."""
    arena = battle.arena
    if battle.state.tick <= tank.stun_until:
        heading, tank.slide = None, 0
    if heading is None and not tank.slide:
        drive(battle, tank, None)
        tank.stride = 0  # so that the next press moves on its very first tick
        return

    if heading and (heading is not tank.facing or not tank.driving):
        tank.slide = ICE_TAP_SLIDE if arena.terrain.is_icy(tank.x, tank.y) else 0
    elif heading is None and tank.driving:
        battle.announce("slide", tank)
    moved = drive(battle, tank, heading or tank.facing)
    tank.driving = heading is not None
    if tank.blocked or not arena.terrain.is_icy(tank.x, tank.y):
        tank.slide = 0
    elif moved:
        tank.slide = max(tank.slide - 1, ICE_COAST if heading else 0)


def _plough(battle: Battle, tank: Tank, heading: Direction) -> None:
    terrain, size = battle.arena.terrain, tank.model.size
    x, y = tank.x + heading.dx, tank.y + heading.dy
    if terrain.stops_tank(x - size // 2, y - size // 2, size, tank.afloat):
        break_chips(battle, terrain.brick_in(x, y, size))


def _turn(arena: Arena, tank: Tank, heading: Direction) -> None:
    for dx, dy in snaps(tank.x, tank.y, tank.facing, heading):
        if arena.move(tank, dx, dy):
            break
    tank.facing, tank.blocked = heading, False
