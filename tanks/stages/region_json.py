"""Region JSON, from dogballs/cattle-bity: rectangles of terrain, at four times our scale."""

import math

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
from tanks.stages.json_tree import Node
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


def read_region_json(root: Node) -> Stage:
    cells, chips = _terrain(root.need("terrain").need("regions").items())
    enemies, carriers = _enemies(root)
    name = root.find("name")
    stage = Stage(
        name=stage_name(root.source, name.text()) if name else "",
        rows=paint(BLANK_ROWS, cells),
        chips=tuple(chips.items()),
        enemies=enemies,
        carriers=carriers,
    ).painted(dict.fromkeys(BASE_WALL, BRICK))
    return with_points(
        stage, _points(root, "enemy", MAX_ENEMY_POINTS), _points(root, "player", MAX_PLAYER_POINTS)
    )


def _terrain(regions: list[Node]) -> tuple[dict[Cell, str], dict[Cell, int]]:
    """Laid chip by chip, later regions over earlier ones."""
    laid = [[EMPTY] * 2 * SIZE for _row in range(2 * SIZE)]
    for region in regions:
        terrain = _type(region.need("type"))
        grain = CHIP if terrain == BRICK else CELL
        columns = _chips_along(region.need("x"), region.need("width"), grain)
        for row in laid[_chips_along(region.need("y"), region.need("height"), grain)]:
            row[columns] = [terrain] * len(row[columns])
    cells: dict[Cell, str] = {}
    chips: dict[Cell, int] = {}
    for cell in ((column, row) for row in range(SIZE) for column in range(SIZE)):
        quarters = [laid[y][x] for x, y in footprint((2 * cell[0], 2 * cell[1]))]
        chips[cell] = sum(1 << bit for bit, quarter in enumerate(quarters) if quarter == BRICK)
        cells[cell] = BRICK if chips[cell] else quarters[0]
    return cells, chips


def _type(node: Node) -> str:
    name = node.text().strip().lower()
    if terrain := _TERRAIN.get("brick" if "brick" in name else name):
        return terrain
    raise node.expected(one_of(", ".join(_TERRAIN)))


def _chips_along(start: Node, length: Node, grain: int) -> slice:
    """The chips that one side of a region covers, widened to whole grains."""
    if length.number() < 0:
        raise length.expected(_("a size of 0 or more"))
    ends = (start.number(), start.number() + length.number())
    low, high = (min(max(end, 0), SIZE * CELL) for end in ends)
    if (low, high) != ends:
        start.source.note(_("Terrain outside the field was left out."))
    if low == high:
        return slice(0)
    if low % grain or high % grain:
        start.source.note(_("Terrain that is off the grid was widened to fit it."))
    return slice(math.floor(low / grain) * grain // CHIP, math.ceil(high / grain) * grain // CHIP)


def _enemies(root: Node) -> tuple[tuple[str, ...], tuple[int, ...]]:
    enemies: list[str] = []
    carriers = []
    for index, enemy in enumerate(root.items("spawn", "enemy", "list")):
        key = "type" if enemy.find("type") and not enemy.find("tier") else "tier"
        if not (kind := _KINDS[key].get(enemy.need(key).text().strip().lower())):
            raise enemy.need(key).expected(one_of(", ".join(_KINDS[key])))
        add_enemies(root.source, enemy.offset, enemies, kind, 1)
        if (drop := enemy.find("drop")) and (str(drop.value).lower() == "random" or drop.flag()):
            carriers.append(index)
    if not enemies:
        return standard_enemies(root.source), STANDARD_CARRIERS
    return tuple(enemies), tuple(carriers)


def _points(root: Node, side: str, limit: int) -> list[Cell]:
    points: list[Cell] = []
    for place in root.items("spawn", side, "locations"):
        x, y = place.need("x").number(), place.need("y").number()
        point = nearest_cell(root.source, x / CELL, y / CELL)
        add_point(root.source, place.offset, points, point, limit)
    return points
