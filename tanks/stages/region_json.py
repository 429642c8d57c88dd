"""Region JSON, from dogballs/cattle-bity: rectangles of terrain, at four times our scale."""

import math
from typing import Annotated

from msgspec import Meta, Struct

from shared.text.i18n import _
from tanks.kinds import CLASSIC_KINDS
from tanks.stages.fields import (
    add_enemies,
    add_point,
    nearest_cell,
    one_of,
    stage_name,
    standard_enemies,
    with_points,
)
from tanks.stages.source import Source, quoted
from tanks.stages.stage import (
    BASE_WALL,
    BLANK_ROWS,
    BRICK,
    EMPTY,
    ICE,
    MAX_ENEMY_POINTS,
    MAX_PLAYER_POINTS,
    SIZE,
    STANDARD_CARRIERS,
    STEEL,
    TREES,
    WATER,
    Cell,
    Stage,
    footprint,
    paint,
)

CELL, CHIP = 32, 16  # in the file's pixels
_TERRAIN = {"brick": BRICK, "steel": STEEL, "jungle": TREES, "water": WATER, "ice": ICE}
# The game names an enemy's kind by "tier", and a fork of it by "type".
_KINDS = {
    "tier": dict(zip("abcd", CLASSIC_KINDS, strict=True)),
    "type": dict(zip(("basic", "fast", "medium", "heavy"), CLASSIC_KINDS, strict=True)),
}
_Position = Annotated[float, Meta(ge=-1e300, le=1e300)]  # which leaves out NaN
_Length = Annotated[float, Meta(ge=0, le=1e300)]


class _Point(Struct):
    x: _Position
    y: _Position


class _Region(_Point):
    type: str
    width: _Length
    height: _Length


class _Terrain(Struct):
    regions: list[_Region]


class _Enemy(Struct):
    tier: str = ""
    type: str = ""
    drop: bool | Annotated[str, Meta(pattern="(?i)^random$")] = False


class _Side(Struct, frozen=True):
    locations: tuple[_Point, ...] = ()
    list: tuple[_Enemy, ...] = ()


class _Spawn(Struct, frozen=True):
    enemy: _Side = _Side()
    player: _Side = _Side()


class RegionFile(Struct):
    terrain: _Terrain
    spawn: _Spawn = _Spawn()
    name: str = ""


def read_region_json(source: Source, file: RegionFile) -> Stage:
    cells, chips = _terrain(source, file.terrain.regions)
    stage = Stage(
        stage_name(source, file.name),
        paint(BLANK_ROWS, cells),
        tuple(chips.items()),
        *_enemies(source, file.spawn.enemy),
    ).painted(dict.fromkeys(BASE_WALL, BRICK))
    enemy = _points(source, "enemy", file.spawn.enemy, MAX_ENEMY_POINTS)
    return with_points(
        stage, enemy, _points(source, "player", file.spawn.player, MAX_PLAYER_POINTS)
    )


def _terrain(source: Source, regions: list[_Region]) -> tuple[dict[Cell, str], dict[Cell, int]]:
    """Laid chip by chip, later regions over earlier ones."""
    laid = [[EMPTY] * 2 * SIZE for _row in range(2 * SIZE)]
    for index, region in enumerate(regions):
        name = region.type.strip().lower()
        if not (terrain := _TERRAIN.get("brick" if "brick" in name else name)):
            path = f"$.terrain.regions[{index}]"
            raise source.expected(path, one_of(", ".join(_TERRAIN)), quoted(region.type))
        grain = CHIP if terrain == BRICK else CELL
        columns = _chips_along(source, region.x, region.width, grain)
        for row in laid[_chips_along(source, region.y, region.height, grain)]:
            row[columns] = [terrain] * len(row[columns])
    cells: dict[Cell, str] = {}
    chips: dict[Cell, int] = {}
    for cell in ((column, row) for row in range(SIZE) for column in range(SIZE)):
        quarters = [laid[y][x] for x, y in footprint((2 * cell[0], 2 * cell[1]))]
        chips[cell] = sum(1 << bit for bit, quarter in enumerate(quarters) if quarter == BRICK)
        cells[cell] = BRICK if chips[cell] else quarters[0]
    return cells, chips


def _chips_along(source: Source, start: float, length: float, grain: int) -> slice:
    """The chips that one side of a region covers, widened to whole grains."""
    ends = (start, start + length)
    low, high = (min(max(end, 0), SIZE * CELL) for end in ends)
    if (low, high) != ends:
        source.note(_("Terrain outside the field was left out."))
    if low == high:
        return slice(0)
    if low % grain or high % grain:
        source.note(_("Terrain that is off the grid was widened to fit it."))
    return slice(math.floor(low / grain) * grain // CHIP, math.ceil(high / grain) * grain // CHIP)


def _enemies(source: Source, side: _Side) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Their kinds, and which of them carry a power-up."""
    if not side.list:
        return standard_enemies(source), STANDARD_CARRIERS
    enemies: list[str] = []
    for index, enemy in enumerate(side.list):
        path, word = f"$.spawn.enemy.list[{index}]", enemy.tier or enemy.type
        kinds = _KINDS["type" if enemy.type and not enemy.tier else "tier"]
        if not (kind := kinds.get(word.strip().lower())):
            raise source.expected(path, one_of(", ".join(kinds)), quoted(word))
        add_enemies(source, path, enemies, kind, 1)
    return tuple(enemies), tuple(index for index, enemy in enumerate(side.list) if enemy.drop)


def _points(source: Source, name: str, side: _Side, limit: int) -> list[Cell]:
    points: list[Cell] = []
    for index, place in enumerate(side.locations):
        point = nearest_cell(source, place.x / CELL, place.y / CELL)
        add_point(source, f"$.spawn.{name}.locations[{index}]", points, point, limit)
    return points
