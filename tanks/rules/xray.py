"""A battle as the X-ray draws it."""

from collections.abc import Iterator

from shared.rules.overlay import BoxFigure, DotFigure, Figure, LabelFigure, LineFigure, Role
from shared.text.i18n import _
from tanks.rules import bosses, brains
from tanks.rules.arena import square
from tanks.rules.arsenal import MINE_SIZE
from tanks.rules.battle import Battle
from tanks.rules.state import Phase, Spot, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import POWERUP_SIZE

LABEL_HALF_WIDTH, LABEL_HALF_HEIGHT = 13, 4  # px


def figures(battle: Battle, pads: list[Spot]) -> list[Figure]:
    state, arena, bodies = battle.state, battle.arena, battle.arena.space.bodies
    found: list[Figure] = [BoxFigure(square(*base), Role.STATIC) for base in arena.terrain.bases]
    sensors = [square(mine.x, mine.y, MINE_SIZE) for mine in state.mines]
    sensors += [square(x, y, POWERUP_SIZE) for x, y in pads]
    if powerup := state.powerup:
        sensors.append(square(powerup.x, powerup.y, POWERUP_SIZE))
    found += (BoxFigure(rect, Role.SENSOR) for rect in sensors)
    found += (bodies[id].figure() for id in arena.bullets)
    found += (BoxFigure(lane, Role.GOAL) for lane in bosses.warnings(battle))
    for shell in state.shells:
        found.append(BoxFigure(square(shell.x, shell.y, shell.size), Role.GOAL))
        found.append(LineFigure((shell.origin, (shell.x, shell.y)), Role.GOAL, dashed=True))
    for tank in arena.tanks.values():
        body = bodies[tank.id]
        if tank.phase is not Phase.SOLID:
            found.append(BoxFigure(body.rect, Role.SENSOR))
            continue
        found += (body.figure(), *_proposal(battle, tank))
        if tank.seat is None:
            found += _intent(battle, tank)
    return found


def _proposal(battle: Battle, tank: Tank) -> Iterator[Figure]:
    """The rect that a tank has just been refused, or will ask for next."""
    ahead = square(tank.x + tank.facing.dx, tank.y + tank.facing.dy, tank.model.size)
    # A classic enemy that waits to push again is still up against something.
    if tank.blocked or tank.mind.wait:
        yield BoxFigure(ahead, Role.BLOCKED, filled=True)
        yield LabelFigure(_label_place(battle.arena.terrain, tank), _("blocked"), Role.BLOCKED)
    elif tank.driving or tank.slide:
        yield BoxFigure(ahead, Role.PROPOSED)


def _label_place(terrain: Terrain, tank: Tank) -> Spot:
    """Above the tank, unless that would be off the field."""
    x = min(max(tank.x, LABEL_HALF_WIDTH), terrain.width - LABEL_HALF_WIDTH)
    rise = tank.model.size // 2 + LABEL_HALF_HEIGHT
    return x, tank.y + (rise if tank.y + rise + LABEL_HALF_HEIGHT < terrain.height else -rise)


def _intent(battle: Battle, tank: Tank) -> Iterator[Figure]:
    """A hunter has a path. The others have only a heading, and perhaps a goal."""
    here = (tank.x, tank.y)
    goal = brains.goal(battle, tank)
    if goal:
        yield DotFigure(goal, Role.GOAL)
    if tank.mind.path:
        yield LineFigure((here, *tank.mind.path), Role.PATH, arrow=True)
        return
    if goal:
        yield LineFigure((here, goal), Role.GOAL, dashed=True)
    if not tank.model.speed:
        return
    x, y = here
    dx, dy, size = tank.facing.dx, tank.facing.dy, tank.model.size
    half, terrain = size // 2, battle.arena.terrain
    while not terrain.stops_tank(x + dx - half, y + dy - half, size, tank.afloat):
        x, y = x + dx, y + dy
    yield LineFigure((here, (x + dx * half, y + dy * half)), Role.PATH, arrow=True)
