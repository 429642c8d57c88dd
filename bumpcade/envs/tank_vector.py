"""Tank Battle as a vector. Places are measured from the agent's tank, in 64 px.

The names are listed here, and not read from the game, so that a new upgrade moves no number.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bumpcade.envs.layout import Layout, Numbers, Vector, one_hot, packer
from shared.commands import DIRECTIONS, Direction
from tanks.kinds import KINDS, Kind
from tanks.rules import terrain
from tanks.rules.sight import SeenTank, Sight
from tanks.rules.terrain import HALF, Terrain
from tanks.rules.tuning import BULLET_SIZE, CELL, HIT_RANGE, TANK_SIZE
from tanks.stages.stage import SIZE

# fmt: off
TWISTS = ("ricochet", "ice", "darkness", "mines", "crossfire", "shields", "goldrush")
GOALS = ("destroy", "escort", "factories", "hold", "boss", "arena")
PRIZES = ("star", "grenade", "helmet", "clock", "shovel", "tank", "boat", "pistol")
UPGRADES = (
    "twin", "rear", "ricochet", "pierce", "blast", "rapid", "frost", "turret", "mines", "wall",
    "plating", "engine", "spare", "arc", "compass", "railgun", "blizzard", "beacon", "blades",
    "repairs", "star", "bounty",
)
# fmt: on
FIELD = SIZE * CELL  # px
_SIDE = SIZE + 1  # cells of the map: the field, and one line of its edge

LAYOUT = Layout(
    ground=(_SIDE, _SIDE),
    lanes=(4, 8),
    me=(1, 22),
    enemies=(12, 22),
    partners=(3, 22),
    allies=(4, 22),
    bullets=(16, 7),
    bases=(2, 5),
    powerups=(2, 3 + len(PRIZES)),
    offers=(3, 3 + len(UPGRADES)),
    mines=(12, 5),
    shells=(6, 6),
    warnings=(4, 5),
    twinkles=(4, 3),
    route=(3, 3),
    hud=(1, 12 + len(GOALS) + len(TWISTS)),
    players=(4, 4),
    upgrades=(1, len(UPGRADES)),
)

_UNIT = 64.0  # px
_UP, _RIGHT, _DOWN, _LEFT = range(4)  # places in `DIRECTIONS`
_NO_POWERUP = (0.0,) * LAYOUT.blocks["powerups"][1]

# A cell's worth on the map, in hundredths. The more of a brick is left, the more it is worth.
_GROUNDS = {terrain.TREES: -60, terrain.ICE: -30, terrain.WATER: 70, terrain.BASE: 85}
_GROUNDS |= {terrain.STEEL: 100, terrain.EDGE: 100}
_GROUNDS |= zip(sorted(terrain.BRICKS, key=int.bit_count), range(22, 52, 2), strict=True)
_WORTHS = np.array([_GROUNDS.get(code, 0) for code in range(256)], np.float32)
# The map fades with distance, so that the 700 far cells do not drown out the few that matter.
_RINGS = np.abs(np.arange(_SIDE) - (SIZE - 1) / 2)
_FADE = (
    (np.minimum(1, 1.5 / np.maximum.outer(_RINGS, _RINGS)) ** 2 / 100).astype(np.float32).ravel()
)


def encode(seen: Sight) -> Vector:
    me, team, tick = seen.me, seen.team, seen.tick
    x, y = (me.x, me.y) if me else (FIELD // 2, FIELD // 2)

    def at(thing: Any) -> tuple[float, ...]:
        return 1.0, (thing.x - x) / _UNIT, (thing.y - y) / _UNIT

    def distance(thing: Any) -> Any:
        return abs(thing.x - x) + abs(thing.y - y)

    numbers = _hud(seen)
    numbers["ground"] = _ground(seen.terrain, (x + CELL // 2) // CELL, (y + CELL // 2) // CELL)
    if me:
        numbers["me"], numbers["lanes"] = _tanks([me], FIELD // 2, FIELD // 2), _lanes(seen, me)
    numbers["enemies"] = _tanks(sorted(seen.enemies, key=distance), x, y)
    bullets: list[float] = []
    for b in sorted(seen.bullets, key=distance):
        bullets += (*at(b), b.heading.dx, b.heading.dy, b.speed / 4, b.team != team)
    bases: list[float] = []
    for base in sorted(seen.bases, key=lambda base: base.team != team):
        bases += (*at(base), base.team != team, base.hits / 4)
    numbers["bullets"], numbers["bases"] = bullets, bases
    if seen.partners or seen.allies:
        numbers["partners"] = _tanks(seen.partners, x, y)
        numbers["allies"] = _tanks(sorted(seen.allies, key=distance), x, y)
    if seen.powerup or seen.next_powerup:
        numbers["powerups"] = _flat(
            (*at(it), *one_hot(it.kind, PRIZES)) if it else _NO_POWERUP
            for it in (seen.powerup, seen.next_powerup)
        )
    if seen.offers:
        numbers["offers"] = _flat((*at(o), *one_hot(o.upgrade, UPGRADES)) for o in seen.offers)
    if seen.mines or seen.shells or seen.warnings:
        mines, shells = sorted(seen.mines, key=distance), sorted(seen.shells, key=distance)
        numbers["mines"] = _flat((*at(m), m.team != team, tick > m.armed) for m in mines)
        numbers["shells"] = _flat(
            (*at(s), s.size / _UNIT, (s.lands - tick) / 60, s.seat != seen.seat) for s in shells
        )
        numbers["warnings"] = _flat(
            (1.0, *(px / _UNIT for px in (w.left - x, w.right - x, w.bottom - y, w.top - y)))
            for w in seen.warnings
        )
    for name, spots in (("twinkles", seen.twinkles), ("route", seen.route)):
        if spots:
            numbers[name] = _flat((1.0, (a - x) / _UNIT, (b - y) / _UNIT) for a, b in spots)
    return LAYOUT.fill(numbers)


def _flat(slots: Iterable[Iterable[float]]) -> list[float]:
    return [number for slot in slots for number in slot]


@lru_cache(maxsize=64)
def _ground(terrain: Terrain, column: int, row: int) -> bytes:
    cells = np.frombuffer(terrain.cells, np.uint8).take(_cells_around(column, row))
    return bytes((_WORTHS.take(cells) * _FADE).data)


@cache
def _cells_around(column: int, row: int) -> NDArray[np.intp]:
    """Places in `Terrain.cells`, top first. The map wraps round, with that corner in its middle."""
    steps = np.arange(_SIDE) - SIZE // 2
    columns, rows = (column + 1 + steps) % _SIDE, (row - steps) % _SIDE
    return np.add.outer(rows * (SIZE + 2), columns).ravel()


@cache
def _nature(kind: Kind, boost: int, weak: tuple[Direction, ...]) -> bytes:
    """How a tank differs from a basic one, so that an agent can read a mod's tank too."""
    m, guards = KINDS[kind], (side not in weak for side in DIRECTIONS)
    sizes = m.bullet_speed / 2 - 1, 1 - 1 / m.hits, m.size / 16 - 1
    tricks = m.lays_mines, m.weapon == "mortar", m.steals
    return packer(11)((m.speed + boost) / 60, *guards, *sizes, *tricks)


def _tanks(tanks: list[SeenTank], x: int, y: int) -> bytes:
    numbers, pack = b"", packer(11)
    for t in tanks:
        numbers += pack(
            1.0, (t.x - x) / _UNIT, (t.y - y) / _UNIT, t.facing.dx, t.facing.dy, t.driving,
            2 * t.hits / (t.hits + 4), t.shield and 0.5 + t.shield / 600, t.stunned, t.afloat,
            t.carrier,
        ) + _nature(t.kind, t.boost, t.weak)  # fmt: skip
    return numbers


def _lane_of(across: int, up: int, reach: int) -> tuple[int, int] | None:
    """The way in which something lies straight ahead, if it does, and how far off it is."""
    if abs(across) < reach and abs(across) <= abs(up):
        return (_UP, up) if up > 0 else (_DOWN, -up)
    if abs(up) < reach:
        return (_RIGHT, across) if across > 0 else (_LEFT, -across)
    return None


def _lanes(seen: Sight, me: SeenTank) -> list[float]:
    """What lies each way, which a player takes in at a glance and a small network cannot.

    A way has: faced, blocked, a wall's nearness, whether it is brick; then the nearness of a foe
    in the clear, a foe behind the wall, a bullet that is coming, and one's own base.
    """
    x, y, ground, team = me.x, me.y, seen.terrain, seen.team
    # A tank that turns is put on the nearest line of the grid.
    on_x, on_y = (x + CELL // 2) // CELL * CELL, (y + CELL // 2) // CELL * CELL
    numbers: list[float] = []
    walls = []
    for way in DIRECTIONS:
        to_x, to_y = (x + way.dx, on_y) if way.dx else (on_x, y + way.dy)
        wall, distance = ground.line_of_fire(to_x, to_y, way)
        blocked = ground.stops_tank(to_x - HALF, to_y - HALF, TANK_SIZE, me.afloat)
        nearness, is_brick = 16 / (16 + distance), wall == terrain.BRICK
        numbers += (way is me.facing, blocked, nearness, is_brick, 0.0, 0.0, 0.0, 0.0)
        walls.append(distance)

    def mark(way: int, distance: int, place: int) -> None:
        numbers[8 * way + place] = max(numbers[8 * way + place], 2 - distance / 128)

    for foe in seen.enemies:
        if lane := _lane_of(foe.x - x, foe.y - y, (foe.size + BULLET_SIZE) // 2):
            mark(*lane, 4 if lane[1] - foe.size // 2 <= walls[lane[0]] else 5)
    for bullet in seen.bullets:
        if bullet.team != team and (lane := _lane_of(bullet.x - x, bullet.y - y, HIT_RANGE)):
            side, distance = lane
            if bullet.heading is DIRECTIONS[side - 2] and distance <= walls[side]:
                mark(side, distance, 6)
    for base in seen.bases:
        if base.team == team and (lane := _lane_of(base.x - x, base.y - y, HIT_RANGE + CELL)):
            mark(*lane, 7)
    return numbers


def _hud(seen: Sight) -> dict[str, Numbers]:
    gun, (done, total), mine = seen.gun, seen.progress, seen.players[seen.seat]
    flying = len([b for b in seen.bullets if b.seat == seen.seat and not b.extra])
    hud = [
        flying < gun.slots, gun.slots / 2, gun.speed / 4, gun.heavy, len(gun.turns) - 1,
        len(gun.barrels) - 1, gun.bounces / 2, done / max(1, total), seen.enemies_left / 20,
        seen.clock / 600, seen.shovel / 600, seen.time_left / 3600,
        *one_hot(seen.goal, GOALS), *one_hot(seen.twist, TWISTS),
    ]  # fmt: skip
    high_score = 15 if seen.rules.endless_lives else 20_000
    players: list[float] = []
    for p in (mine, *seen.players[: seen.seat], *seen.players[seen.seat + 1 :]):
        side = 1 if p.team == mine.team else -1
        players += (side, p.lives / 4, p.stars / 4, p.score / high_score)
    numbers: dict[str, Numbers] = {"hud": hud, "players": players}
    if mine.upgrades:
        numbers["upgrades"] = [mine.upgrades.get(name, 0) / 2 for name in UPGRADES]
    return numbers
