"""What is odd about a stage that can still be played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from shared.i18n import _
from tanks.stages.stage import (
    BASE,
    BASE_CELLS,
    BASE_WALL,
    BRICK,
    EMPTY,
    SIZE,
    STEEL,
    WATER,
    Cell,
    Stage,
    footprint,
)

FEW_ENEMIES = 10
HEADINGS = ((0, -1), (0, 1), (-1, 0), (1, 0))


@dataclass(frozen=True)
class Oddity:
    text: str
    points: tuple[Cell, ...] = ()
    """The top-left cells of the spawn points, or the base, that it is about."""


def stage_warnings(stage: Stage) -> list[str]:
    return list(dict.fromkeys([*stage.notes, *(oddity.text for oddity in oddities(stage))]))


def oddities(stage: Stage) -> list[Oddity]:
    return [*covered_spawns(stage), *_base_oddities(stage.cleared()), *_other_oddities(stage)]


def covered_spawns(stage: Stage) -> Iterator[Oddity]:
    covered = [at for at in stage.spawn_points if any(stage.at(c) != EMPTY for c in footprint(at))]
    if covered:
        yield _about(_("Terrain on a spawn point is cleared: {points}."), covered)


def reachable(stage: Stage, start: Cell) -> set[Cell]:
    """Everywhere that a tank can get to from `start`, shooting its way through brick."""
    unvisited = set(product(range(SIZE - 1), repeat=2))
    for row, cells in enumerate(stage.rows):
        for column, cell in enumerate(cells):
            if cell in (STEEL, WATER):
                unvisited.difference_update(footprint((column - 1, row - 1)))
    seen = [start]
    for x, y in seen:
        for dx, dy in HEADINGS:
            if (step := (x + dx, y + dy)) in unvisited:
                unvisited.remove(step)
                seen.append(step)
    return set(seen)


def cut_off_points(stage: Stage) -> list[Cell]:
    """The spawn points with no route to the base."""
    around_base = reachable(stage, BASE)
    return [point for point in stage.spawn_points if point not in around_base]


def has_open_shot(stage: Stage, point: Cell) -> bool:
    """Whether a tank at `point` can hit the base with its first bullet."""
    for dx, dy in HEADINGS:
        x, y = point
        while 0 <= x < SIZE - 1 and 0 <= y < SIZE - 1:
            if any(stage.at(cell) in (BRICK, STEEL) for cell in footprint((x, y))):
                break
            if not BASE_CELLS.isdisjoint(footprint((x, y))):
                return True
            x, y = x + dx, y + dy
    return False


def _about(text: str, points: list[Cell]) -> Oddity:
    listed = ", ".join(f"({column},{row})" for column, row in points)
    return Oddity(text.format(points=listed), tuple(points))


def _base_oddities(stage: Stage) -> Iterator[Oddity]:
    cut_off = cut_off_points(stage)
    if len(cut_off) == len(stage.spawn_points):
        yield Oddity(_("The base is walled off: no tank has a route to it."), (BASE,))
    elif cut_off:
        yield _about(_("A spawn point has no route to the base: {points}."), cut_off)
    if snipers := [point for point in stage.enemy_points if has_open_shot(stage, point)]:
        yield _about(_("An enemy point has an open shot at the base: {points}."), snipers)
    elif any(stage.at(cell) not in (BRICK, STEEL) for cell in BASE_WALL):
        yield Oddity(_("The base's wall has a gap."), (BASE,))


def _other_oddities(stage: Stage) -> Iterator[Oddity]:
    pairs = combinations(stage.spawn_points, 2)
    if shared := sorted({a for a, b in pairs if set(footprint(a)) & set(footprint(b))}):
        yield _about(_("Spawn points overlap: {points}."), shared)
    if len(stage.enemies) < FEW_ENEMIES:
        yield Oddity(_("Few enemies: {count}, where 20 is usual.").format(count=len(stage.enemies)))
