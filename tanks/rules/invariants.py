"""What must hold of a battle between any two ticks. A restore, the tests and the sweeps check it.

The checks use neither the space nor the blocking rule, so that they can catch either being wrong.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Protocol

from tanks.kinds import KINDS
from tanks.rules import terrain as ground
from tanks.rules.battle import Battle
from tanks.rules.brains import BRAINS
from tanks.rules.state import ENEMIES, PLAYER_KINDS, PLAYERS, SOLID, Bullet, Phase, Tank
from tanks.rules.terrain import HALF, Terrain
from tanks.rules.tuning import CELL, CHIP
from tanks.rules.variant import TankVariant

_WIDEST = 64  # px: no two tanks overlap from farther apart


class _World(Protocol):
    battle: Battle
    variant: TankVariant


def check(world: _World) -> None:
    """Raises `AssertionError`, naming the first thing that is wrong."""
    arena, tick = world.battle.arena, world.battle.state.tick
    for problem in problems(world.battle, world.variant):
        raise AssertionError(f"tick {tick}: {problem}")
    things: list[Tank | Bullet] = [*arena.tanks.values(), *arena.bullets.values()]
    bodies = {id: tuple(body.position) for id, body in arena.space.bodies.items()}
    hulls = {id: hull.rect.centre for id, hull in arena.hulls.items()}
    if not {thing.id: (thing.x, thing.y) for thing in things} == bodies == bodies | hulls:
        raise AssertionError(f"tick {tick}: the bodies are not where the rules have them")


def problems(battle: Battle, variant: TankVariant) -> Iterator[str]:
    """Stop at the first: each check counts on those before it."""
    yield from _misplaced(battle, variant)
    solid = [tank for tank in battle.arena.tanks.values() if tank.phase is SOLID]
    yield from _overlaps(battle.arena.terrain, solid)
    yield from _miscounted(battle)
    yield from _misseated(battle)
    yield from _misbuilt(battle)
    yield from variant.problems(battle)


def _misplaced(battle: Battle, variant: TankVariant) -> Iterator[str]:
    state, terrain, tanks = battle.state, battle.arena.terrain, battle.arena.tanks.values()
    if any(len(tank.mind.path) > len(terrain.cells) for tank in tanks):
        yield "a path is longer than the field has room for"
    spots = [*state.player_spots, *state.enemy_spots, *state.route]
    spots += [spot for tank in tanks for spot in (tank.mind.goal, *tank.mind.path) if spot]
    things = (state.powerup, *state.mines, *state.shells, *battle.bases)
    spots += [(thing.x, thing.y) for thing in things if thing] + variant.pads(battle)
    squares = [(x, y, HALF) for x, y in spots] + [(t.x, t.y, t.model.size // 2) for t in tanks]
    for x, y, half in squares:
        if not terrain.holds(x, y, half):
            yield f"({x}, {y}) is over the edge of the field"
    for bullet in battle.arena.bullets.values():
        if not terrain.holds(bullet.x, bullet.y, 0):
            yield f"bullet {bullet.id} is off the field"
        across, size = (
            (bullet.y, terrain.height) if bullet.heading.dx else (bullet.x, terrain.width)
        )
        if not CHIP <= across <= size - CHIP:
            yield f"bullet {bullet.id} is where no tank could have fired it"
    if any(base.x % CELL or base.y % CELL for base in battle.bases):
        yield "a base is off the grid"
    if state.unbuilt_wall and not set(state.unbuilt_wall) <= set(terrain.base_wall()):
        yield "a cell that is not of the base's wall waits to be built"


def _overlaps(terrain: Terrain, solid: list[Tank]) -> Iterator[str]:
    solid.sort(key=lambda tank: tank.x)
    for index, tank in enumerate(solid):
        size = tank.model.size
        stops = ground.STOPS_BOATS if tank.afloat else ground.STOPS_TANKS
        if any(terrain.cells[cell] in stops for cell in terrain.under(tank.x, tank.y, size)):
            yield f"tank {tank.id} overlaps solid terrain"
        for other in solid[index + 1 :]:
            if other.x - tank.x >= _WIDEST:
                break
            if max(other.x - tank.x, abs(other.y - tank.y)) < (size + other.model.size) // 2:
                yield f"tanks {tank.id} and {other.id} overlap"


def _miscounted(battle: Battle) -> Iterator[str]:
    state, tanks, bullets = battle.state, battle.arena.tanks, battle.arena.bullets
    if not all(0 < id <= state.last_id < 1 << 31 for id in (*tanks, *bullets)):
        yield "an id is out of range"
    if not 0 <= state.rng.state < 1 << 64:
        yield "the random state is out of range"
    if any(kind in PLAYER_KINDS or KINDS[kind].fixture for kind in set(state.roster)):
        yield "the roster of enemies is not one"
    if not state.roster if state.endless else state.spawned > len(state.roster):
        yield "more enemies have come than the roster holds"
    if state.roster and not state.enemy_spots:
        yield "the enemies have nowhere to appear"
    called = sum(tank.seat is None and not tank.model.fixture for tank in tanks.values())
    if not called == state.on_field <= state.field_limit:
        yield "the enemies on the field are miscounted"
    flying = Counter(bullet.owner for bullet in bullets.values() if not bullet.extra)
    for tank in tanks.values():
        if tank.flying != flying[tank.id] or tank.flying + len(tank.reloads) > 8:
            yield f"the bullets of tank {tank.id} are miscounted"
        if (tank.hits == 0) != (tank.phase is Phase.EXPLODING) or tank.hits > tank.full_hits:
            yield f"tank {tank.id} is {tank.phase} with {tank.hits} hits left"


def _misseated(battle: Battle) -> Iterator[str]:
    state, tanks = battle.state, battle.arena.tanks.values()
    players = state.players
    if not battle.options.players == len(players) <= len(state.player_spots):
        yield "the number of players differs from the options"
    seated = {tank.id: tank.seat for tank in tanks if tank.seat is not None}
    if seated != {p.tank: seat for seat, p in enumerate(players) if p.tank is not None}:
        yield "the players and their tanks do not match"
    owned = (battle.arena.bullets.values(), state.mines, state.shells)
    seats = [thing.seat for things in owned for thing in things]
    if any((seat or 0) >= len(players) for seat in (*seats, *(tank.patron for tank in tanks))):
        yield "something belongs to an empty seat"
    for tank in tanks:
        if tank.seat != (PLAYER_KINDS.index(tank.kind) if tank.kind in PLAYER_KINDS else None):
            yield f"tank {tank.id} is of the wrong kind for its seat"
        if tank.seat is not None and tank.hits and not players[tank.seat].lives:
            yield f"tank {tank.id} is in play with no life left"
        if tank.team not in (
            (PLAYERS, ENEMIES) if tank.seat is None else (players[tank.seat].team,)
        ):
            yield f"tank {tank.id} is on the wrong team"


def _misbuilt(battle: Battle) -> Iterator[str]:
    for player in battle.state.players:
        if player.stars > battle.rules.max_stars:
            yield "a player has too many stars"
    for tank in battle.arena.tanks.values():
        if tank.mind.brain and tank.mind.brain not in BRAINS:
            yield f"tank {tank.id} has a brain that does not exist"
        if bool(tank.boss) != tank.model.boss or (
            tank.model.fixture and tank.mind.brain != tank.model.brain
        ):
            yield f"tank {tank.id} does not behave as its kind does"
