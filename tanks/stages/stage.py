"""A stage as plain values. Cells are (column, row), counted from 0 at the top left."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from shared.text.names import cut
from shared.world import Difficulty
from tanks.kinds import CLASSIC_KINDS, KINDS, TANK_SIZE, Kind

Cell = tuple[int, int]

SIZE = 26
EMPTY, BRICK, STEEL, WATER, TREES, ICE = TERRAIN = tuple(".#@~%-")
WHOLE = 0b1111
"""A brick cell with all its chips: 1 top left, 2 top right, 4 bottom left, 8 bottom right."""

BOSS_CELLS = {kind.value: 2 * row.size // TANK_SIZE for kind, row in KINDS.items() if row.boss}
BOSS_KINDS = tuple(BOSS_CELLS)
FACTORY_CELLS = 2 * KINDS[Kind.FACTORY].size // TANK_SIZE  # along a side
PRIZES = ("star", "grenade", "helmet", "clock", "shovel", "tank", "boat", "pistol")
DESTROY, ESCORT, FACTORIES, HOLD, BOSS, ARENA = GOALS = (
    *("destroy", "escort", "factories"),
    *("hold", "boss", "arena"),
)

MAX_ENEMIES = 200
MAX_ENEMY_POINTS = 16
MAX_PLAYER_POINTS = 4
MAX_BASES = 2
MAX_FACTORIES = 4
MAX_ROUTE = 16
MAX_PRIZE_POINTS = 8
MAX_PRIZES = 32
MIN_SECONDS, MAX_SECONDS = 10, 600
MAX_NAME_LENGTH = 100

BASE: Cell = (12, 24)
BASE_WALL: tuple[Cell, ...] = (
    *((11, 25), (11, 24), (11, 23), (12, 23)),
    *((13, 23), (14, 23), (14, 24), (14, 25)),
)
STANDARD_ENEMIES = ("basic",) * 20
STANDARD_CARRIERS = (3, 10, 17)
STANDARD_ENEMY_POINTS: tuple[Cell, ...] = ((12, 0), (24, 0), (0, 0))
STANDARD_PLAYER_POINTS: tuple[Cell, ...] = ((8, 24), (16, 24))
STANDARD_BOSS_POINT: Cell = (10, 2)


def footprint(point: Cell, cells: int = 2) -> tuple[Cell, ...]:
    """The cells under a tank, a base or something larger, whose top-left cell is `point`."""
    column, row = point
    return tuple((column + x, row + y) for y in range(cells) for x in range(cells))


BASE_CELLS = frozenset(footprint(BASE))


def is_spawn_point(point: Cell, bases: Iterable[Cell] = (BASE,), cells: int = 2) -> bool:
    """Whether something so many cells across is inside the field there, and off the bases."""
    under = set(footprint(point, cells))
    inside = all(0 <= n <= SIZE - cells for n in point)
    return inside and all(under.isdisjoint(footprint(base)) for base in bases)


def wall_around(base: Cell) -> list[Cell]:
    """The ring of cells round a base, as far as it is inside the field."""
    ring = set(footprint((base[0] - 1, base[1] - 1), 4)).difference(footprint(base))
    return sorted(cell for cell in ring if all(0 <= n < SIZE for n in cell))


def paint(rows: Iterable[str], cells: Mapping[Cell, str]) -> tuple[str, ...]:
    grid = [list(row) for row in rows]
    for (column, row), terrain in cells.items():
        grid[row][column] = terrain
    return tuple("".join(row) for row in grid)


def one_line(name: str) -> str:
    """`name` with nothing in it that could start another line of a file or steer a terminal."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in name)
    return cut("".join(kept).strip(), MAX_NAME_LENGTH).rstrip()


BLANK_ROWS = (EMPTY * SIZE,) * SIZE
WALLED_ROWS = paint(BLANK_ROWS, dict.fromkeys(BASE_WALL, BRICK))


class Clear(NamedTuple):
    seconds: int
    difficulty: Difficulty


@dataclass(frozen=True)
class Stage:
    """Kept in one normal form, so two stages that would be written alike are equal."""

    name: str = ""
    rows: tuple[str, ...] = WALLED_ROWS
    """Top first. The bases' own cells are always empty."""
    chips: tuple[tuple[Cell, int], ...] = ()
    """The brick cells that are not whole, each with the mask of chips that it has left."""
    enemies: tuple[str, ...] = STANDARD_ENEMIES
    carriers: tuple[int, ...] = STANDARD_CARRIERS
    """Indices into `enemies` of those that drop a power-up."""
    enemy_points: tuple[Cell, ...] = STANDARD_ENEMY_POINTS
    """The top-left cell of each, in the order that they are used."""
    player_points: tuple[Cell, ...] = STANDARD_PLAYER_POINTS
    """Two to four. Play works out any more that it needs."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What reading its file had to adjust or leave out."""
    bases: tuple[Cell, ...] = (BASE,)
    goal: str = DESTROY
    seconds: int = 0
    """How long to hold out."""
    route: tuple[Cell, ...] = ()
    """The truck's start, waypoints and exit."""
    factories: tuple[Cell, ...] = ()
    boss: str = ""
    boss_point: Cell = STANDARD_BOSS_POINT
    prize_points: tuple[Cell, ...] = ()
    """Where an arena's power-ups appear."""
    prizes: tuple[str, ...] = ()
    """What the carriers drop, in turn. With none, chance decides."""
    hint: str = ""
    author_time: Clear | None = None
    """The best test play of the stage as it is now."""

    def __post_init__(self) -> None:
        rows = paint(self.rows, dict.fromkeys(self.base_cells, EMPTY))
        chips = {(x, y): mask for (x, y), mask in self.chips if rows[y][x] == BRICK}
        normal = {
            "name": one_line(self.name),
            "hint": one_line(self.hint),
            "boss_point": self.boss_point if self.boss else STANDARD_BOSS_POINT,
            "rows": paint(rows, {cell: EMPTY for cell, mask in chips.items() if not mask}),
            "chips": tuple(sorted(item for item in chips.items() if 0 < item[1] < WHOLE)),
            "carriers": tuple(sorted({n for n in self.carriers if n < len(self.enemies)})),
        }
        for name, value in normal.items():
            object.__setattr__(self, name, value)

    def at(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    @property
    def used_enemy_points(self) -> tuple[Cell, ...]:
        """An arena has no enemies."""
        return () if self.goal == ARENA else self.enemy_points

    @property
    def spawn_points(self) -> tuple[Cell, ...]:
        return self.used_enemy_points + self.player_points

    @property
    def base_cells(self) -> frozenset[Cell]:
        return frozenset(cell for base in self.bases for cell in footprint(base))

    @cached_property
    def playable_goal(self) -> str:
        """`goal`, unless the stage lacks what that needs."""
        needs = {
            ESCORT: len(self.route) > 1,
            FACTORIES: self.factories,
            HOLD: self.seconds,
            BOSS: self.boss,
        }
        return self.goal if needs.get(self.goal, True) else DESTROY

    @property
    def fixtures(self) -> list[tuple[Cell, int]]:
        """What the goal puts on the field, each as its point and its cells along a side."""
        return {
            ESCORT: [(point, 2) for point in self.route[:1]],
            FACTORIES: [(point, FACTORY_CELLS) for point in self.factories],
            BOSS: [(self.boss_point, BOSS_CELLS.get(self.boss, 0))],
        }.get(self.playable_goal, [])

    @property
    def format(self) -> int:
        """The oldest format that can hold it."""
        new = (self.seconds, self.route, self.factories, self.boss, self.prize_points, self.prizes)
        classic = (self.bases, self.goal, len(self.player_points)) == ((BASE,), DESTROY, 2)
        classic = classic and set(self.enemies) <= set(CLASSIC_KINDS)
        return 1 if classic and not any(new) and not self.hint else 2

    def plays_like(self, other: "Stage") -> bool:
        return replace(other, name=self.name, hint=self.hint, author_time=self.author_time) == self

    def painted(self, cells: Mapping[Cell, str]) -> Self:
        """A copy with those cells replaced. Brick that is painted is whole."""
        chips = tuple(item for item in self.chips if item[0] not in cells)
        return replace(self, rows=paint(self.rows, cells), chips=chips)

    def cleared(self) -> Self:
        """A copy with nothing under any spawn point."""
        return self.painted({cell: EMPTY for at in self.spawn_points for cell in footprint(at)})
