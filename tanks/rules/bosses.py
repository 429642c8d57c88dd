"""A boss moves, warns, attacks and rests, round and round. Its brain chooses when to warn."""

from collections.abc import Callable

from shared.commands import DIRECTIONS, Direction
from shared.rules.geometry import Rect
from shared.world import TICK_RATE, Event
from tanks.rules import arsenal, damage, gunnery, hazards
from tanks.rules.arena import square
from tanks.rules.arsenal import BOSS_SALVO_SPREAD
from tanks.rules.battle import Battle, Gun
from tanks.rules.state import Act, Attack, Boss, Kind, Tank
from tanks.rules.tuning import CELL, TANK_SIZE


def next_attack(tank: Tank, boss: Boss) -> Attack:
    pattern = arsenal.BOSS_ATTACKS[tank.kind][boss.phase - 1]
    return Attack(pattern[boss.attacks % len(pattern)])


def wind_up(battle: Battle, tank: Tank) -> None:
    """Starts the warning for the next attack. It is what a boss's fire button does."""
    boss, tick = tank.boss, battle.state.tick
    if boss and boss.act is Act.MOVE and tick > boss.until:
        boss.act, boss.attack = Act.WARN, next_attack(tank, boss)
        boss.until = tick + arsenal.BOSS_WARN_TICKS[boss.phase - 1]
        _report(battle, "boss_warn", tank, boss)


def update(battle: Battle, tank: Tank, boss: Boss) -> None:
    tick = battle.state.tick
    phase = 3 - (3 * tank.hits - 1) // tank.full_hits
    if phase > boss.phase:
        # A short shield keeps one opening from costing it two phases.
        boss.phase, tank.shield_until = phase, tick + arsenal.BOSS_PHASE_SHIELD_TICKS
        boss.until = tick if boss.act is Act.REST else boss.until
        battle.announce("boss_phase", tank, phase)
    if boss.act is Act.WARN and tick >= boss.until:
        boss.act, boss.until = Act.ATTACK, tick + TICK_RATE // 4
        _report(battle, "boss_attack", tank, boss)
        _ATTACKS[boss.attack](battle, tank, boss)
    elif boss.act is Act.ATTACK and (tick >= boss.until or tank.blocked):
        if boss.attack is Attack.CHARGE:
            _crash(battle, tank)
        boss.act, boss.until = Act.REST, tick + arsenal.BOSS_REST_TICKS[boss.phase - 1]
        battle.announce("boss_open", tank)
    elif boss.act is Act.REST and tick >= boss.until:
        boss.act, boss.until = Act.MOVE, tick + arsenal.BOSS_MOVE_TICKS[boss.phase - 1]
        boss.attacks += 1
    boss.weak = WEAK_SIDES[tank.kind](battle, tank, boss)


def warnings(battle: Battle) -> list[Rect]:
    """The lanes that a boss is about to sweep, or is charging down. Shells have their own marks."""
    tank = battle.boss()
    if not (tank and tank.boss and tank.boss.act in (Act.WARN, Act.ATTACK)):
        return []
    attack = tank.boss.attack
    ways = {Attack.CROSS: DIRECTIONS, Attack.SALVO: ()}.get(attack, (tank.facing,))
    return [_lane(battle, tank, way) for way in ways]


def _lane(battle: Battle, tank: Tank, way: Direction) -> Rect:
    terrain, hull = battle.arena.terrain, square(tank.x, tank.y, tank.model.size)
    if way.dx:
        left, right = (hull.right, terrain.width) if way.dx > 0 else (0, hull.left)
        return Rect(left, hull.bottom, right - left, hull.height)
    bottom, top = (hull.top, terrain.height) if way.dy > 0 else (0, hull.bottom)
    return Rect(hull.left, bottom, hull.width, top - bottom)


def _report(battle: Battle, type: str, tank: Tank, boss: Boss) -> None:
    battle.events.append(Event(type, tank.x, tank.y, id=tank.id, kind=boss.attack))


def _charge(battle: Battle, tank: Tank, boss: Boss) -> None:
    tank.boost = arsenal.BOSS_CHARGE_SPEED - tank.model.speed
    boss.until = battle.state.tick + 2 * TICK_RATE


def _crash(battle: Battle, tank: Tank) -> None:
    """Whatever stopped a charge is hit by it, friend or foe."""
    tank.boost = 0
    battle.announce("boss_crash", tank)
    ahead = square(tank.x + tank.facing.dx, tank.y + tank.facing.dy, tank.model.size)
    for other in battle.arena.tanks_in(ahead):
        if other is not tank:
            damage.strike(battle, other, None)


def _broadside(battle: Battle, tank: Tank, *ways: Direction) -> None:
    """A broadside is as wide as the boss, with no gap that a tank could stand in."""
    reach = tank.model.size // 2 - CELL
    turns = tuple(DIRECTIONS.index(way) - DIRECTIONS.index(tank.facing) for way in ways)
    barrels = tuple(range(-reach, reach + 1, TANK_SIZE))
    gunnery.salvo(battle, tank, Gun(tank.model.bullet_speed, turns=turns, barrels=barrels))


def _volley(battle: Battle, tank: Tank, boss: Boss) -> None:
    _broadside(battle, tank, tank.facing)


def _cross(battle: Battle, tank: Tank, boss: Boss) -> None:
    _broadside(battle, tank, *DIRECTIONS)


def _salvo(battle: Battle, tank: Tank, boss: Boss) -> None:
    """A shell for each player, and one more in each phase beside them: a way out is always left."""
    for player in battle.solid_players():
        hazards.lob(battle, (tank.x, tank.y), (player.x, player.y))
        first = battle.state.rng.choice(DIRECTIONS)
        for extra in range(boss.phase - 1):
            way = first.turned(extra)
            mark = (player.x + way.dx * BOSS_SALVO_SPREAD, player.y + way.dy * BOSS_SALVO_SPREAD)
            hazards.lob(battle, (tank.x, tank.y), mark, delay=(extra + 1) * TICK_RATE // 4)


_ATTACKS = {
    Attack.CHARGE: _charge,
    Attack.VOLLEY: _volley,
    Attack.SALVO: _salvo,
    Attack.CROSS: _cross,
}


def _rear(battle: Battle, tank: Tank, boss: Boss) -> list[Direction]:
    """The Juggernaut is weak at the rear, and on its flanks too while it is dazed."""
    return [tank.facing.turned(turn) for turn in ((1, 2, 3) if boss.act is Act.REST else (2,))]


def _hatch(battle: Battle, tank: Tank, boss: Boss) -> list[Direction]:
    return list(DIRECTIONS) if boss.act is Act.REST else []


def _wandering_core(battle: Battle, tank: Tank, boss: Boss) -> list[Direction]:
    """The Citadel's weak side moves round after each attack, skipping any out of reach."""
    reach = tank.model.size // 2 + CELL
    for turn in range(4):
        side = Direction.DOWN.turned(boss.attacks + turn)
        if battle.arena.terrain.holds(tank.x + side.dx * reach, tank.y + side.dy * reach, CELL):
            break
    return [side]


WEAK_SIDES: dict[str, Callable[[Battle, Tank, Boss], list[Direction]]] = {
    Kind.JUGGERNAUT: _rear,
    Kind.LEVIATHAN: _hatch,
    Kind.CITADEL: _wandering_core,
}
