"""Mines, and shells that land on a mark."""

from shared.world import Event
from tanks.rules import arsenal, damage
from tanks.rules.arena import square
from tanks.rules.battle import Battle
from tanks.rules.state import ENEMIES, Mine, Shell, Spot, Tank
from tanks.rules.terrain import HALF, TREES


def lay_mine(
    battle: Battle, tank: Tank, limit: int, pause: int = arsenal.MINE_LAYING_TICKS
) -> None:
    """Lays a mine under a moving tank, when one is due. Over `limit`, the oldest goes."""
    state, terrain = battle.state, battle.arena.terrain
    if tank.still or state.tick - tank.last_mine < pause:
        return
    if any(terrain.cells[cell] == TREES for cell in terrain.under(tank.x, tank.y)):
        return  # nobody could see it there
    tank.last_mine = state.tick
    own = [mine for mine in state.mines if (mine.team, mine.seat) == (tank.team, tank.seat)]
    if len(own) >= limit:
        state.mines.remove(own[0])
    armed = state.tick + arsenal.MINE_ARMING_TICKS
    state.mines.append(mine := Mine(battle.new_id(), tank.x, tank.y, tank.team, armed, tank.seat))
    battle.events.append(Event("mine_laid", mine.x, mine.y, mine.seat, mine.id))


def set_off(battle: Battle, mine: Mine) -> None:
    battle.state.mines.remove(mine)
    battle.events.append(Event("mine_explode", mine.x, mine.y, mine.seat, mine.id))


def lob(battle: Battle, origin: Spot, mark: Spot, delay: int = 0, seat: int | None = None) -> None:
    """Fires a shell, which hurts all but the enemy, or all but the team of `seat`."""
    state, terrain = battle.state, battle.arena.terrain
    if len(state.shells) < arsenal.MAX_SHELLS:
        x = min(max(mark[0], HALF), terrain.width - HALF)
        y = min(max(mark[1], HALF), terrain.height - HALF)
        lands = state.tick + arsenal.SHELL_TICKS + delay
        shell = Shell(battle.new_id(), x, y, origin, state.tick, lands, arsenal.SHELL_SIZE, seat)
        state.shells.append(shell)
        battle.events.append(Event("shell_fired", *origin, id=shell.id))


def mortar_mark(battle: Battle, tank: Tank) -> Spot | None:
    """The nearest player in sight, unless that one is too near to lob at."""
    terrain = battle.arena.terrain
    seen = [(p.x, p.y) for p in battle.solid_players() if not terrain.hides(p.x, p.y)]
    ranges = [max(abs(x - tank.x), abs(y - tank.y)) for x, y in seen]
    if not seen or min(ranges) < arsenal.MORTAR_LEAST_RANGE:
        return None
    return seen[ranges.index(min(ranges))]


def fire_mortar(battle: Battle, tank: Tank) -> None:
    loaded = battle.state.tick - tank.last_shot >= arsenal.MORTAR_RELOAD_TICKS
    if loaded and (mark := mortar_mark(battle, tank)):
        tank.last_shot = battle.state.tick
        lob(battle, (tank.x, tank.y), mark)


def update(battle: Battle) -> None:
    state, arena = battle.state, battle.arena
    for mine in [mine for mine in state.mines if state.tick > mine.armed]:
        for tank in arena.tanks_in(square(mine.x, mine.y, arsenal.MINE_SIZE)):
            if tank.team != mine.team:
                set_off(battle, mine)
                damage.strike(battle, tank, mine.seat, arsenal.MINE_DAMAGE)
                break
    for shell in [shell for shell in state.shells if state.tick >= shell.lands]:
        state.shells.remove(shell)
        x, y, size = shell.x, shell.y, shell.size
        battle.events.append(Event("shell_explode", x, y, id=shell.id, amount=size))
        damage.break_chips(battle, arena.terrain.brick_in(x, y, size))
        spared = ENEMIES if shell.seat is None else state.players[shell.seat].team
        for tank in arena.tanks_in(square(x, y, size)):
            if tank.team != spared:
                damage.strike(battle, tank, shell.seat)


def clear(battle: Battle) -> None:
    """Takes away all that the enemy left behind."""
    battle.state.shells = []
    for mine in [mine for mine in battle.state.mines if mine.team == ENEMIES]:
        set_off(battle, mine)
