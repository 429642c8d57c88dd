"""What is odd about a stage that can still be played."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

from shared.text.i18n import _
from tanks.stages.stage import (
    ARENA,
    BOSS,
    BRICK,
    DESTROY,
    EMPTY,
    ESCORT,
    FACTORIES,
    HOLD,
    MAX_BASES,
    SIZE,
    STEEL,
    WATER,
    Cell,
    Stage,
    footprint,
    wall_around,
)

FEW_ENEMIES = 10
HEADINGS = ((0, -1), (0, 1), (-1, 0), (1, 0))


@dataclass(frozen=True)
class Oddity:
    text: str
    points: tuple[Cell, ...] = ()
    """The top-left cells of the spawn points, or the base, that it is about."""
    lanes: frozenset[Cell] = frozenset()
    """The cells of the lines of fire that it is about."""


def stage_warnings(stage: Stage) -> list[str]:
    return list(dict.fromkeys([*stage.notes, *(oddity.text for oddity in oddities(stage))]))


def oddities(stage: Stage) -> list[Oddity]:
    cleared = stage.cleared()
    return [
        *covered_spawns(stage),
        *(oddity for base in stage.bases for oddity in _base_oddities(cleared, base)),
        *_goal_oddities(cleared),
        *_other_oddities(stage),
    ]


def open_lanes(stage: Stage) -> Iterator[Oddity]:
    """Advice for an author: the base's own wall is shot away before a player can get there."""
    stage, text = stage.cleared(), _("An enemy point has an open lane to the base: {points}.")
    for base in stage.bases:
        bricks = [cell for cell in wall_around(base) if stage.at(cell) == BRICK]
        if not _lanes(text, stage, base) and (found := _lanes(text, stage, base, bricks)):
            yield found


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


def cut_off_points(stage: Stage, base: Cell | None = None) -> list[Cell]:
    """The spawn points with no route to a base: by default, the first."""
    if not stage.bases:
        return []
    by_land = reachable(stage, base or stage.bases[0])
    return [point for point in stage.spawn_points if point not in by_land]


def _lane(stage: Stage, point: Cell, base: Cell, shot_away: Collection[Cell] = ()) -> list[Cell]:
    """The cells over which a tank at `point` can shoot the base, if it has a line to it."""
    for dx, dy in HEADINGS:
        (x, y), cells = point, list[Cell]()
        while 0 <= x < SIZE - 1 and 0 <= y < SIZE - 1:
            under = footprint((x, y))
            if any(stage.at(cell) in (BRICK, STEEL) and cell not in shot_away for cell in under):
                break
            if not set(footprint(base)).isdisjoint(under):
                return sorted({*cells} or {*under})
            cells += under
            x, y = x + dx, y + dy
    return []


def _about(text: str, points: list[Cell]) -> Oddity:
    listed = ", ".join(f"({column},{row})" for column, row in points)
    return Oddity(text.format(points=listed), tuple(points))


def _base_oddities(stage: Stage, base: Cell) -> Iterator[Oddity]:
    cut_off = cut_off_points(stage, base)
    if len(cut_off) == len(stage.spawn_points):
        yield Oddity(_("The base is walled off: no tank has a route to it."), (base,))
    elif cut_off:
        yield _about(_("A spawn point has no route to the base: {points}."), cut_off)
    if shot := _lanes(_("An enemy point has an open shot at the base: {points}."), stage, base):
        yield shot
    elif any(stage.at(cell) not in (BRICK, STEEL) for cell in wall_around(base)):
        yield Oddity(_("The base's wall has a gap."), (base,))


def _lanes(text: str, stage: Stage, base: Cell, shot_away: Collection[Cell] = ()) -> Oddity | None:
    found = {
        at: cells for at in stage.used_enemy_points if (cells := _lane(stage, at, base, shot_away))
    }
    lanes = frozenset(cell for cells in found.values() for cell in cells)
    return replace(_about(text, list(found)), lanes=lanes) if found else None


def _goal_oddities(stage: Stage) -> Iterator[Oddity]:
    if stage.playable_goal != stage.goal:
        lacking = {
            ESCORT: _("The truck needs a start and an exit."),
            FACTORIES: _("There is no factory to knock out."),
            HOLD: _("There is no time to hold out for."),
            BOSS: _("There is no boss."),
        }
        yield Oddity(lacking[stage.goal])
    elif stage.goal == ESCORT:
        on_the_road = reachable(stage, stage.route[0])
        if stranded := [point for point in stage.route if point not in on_the_road]:
            yield _about(_("The truck has no route to {points}."), stranded)
    elif stage.goal == ARENA and len(stage.bases) < MAX_BASES:
        yield Oddity(_("Teams need two bases; without them they play for kills."))


def _other_oddities(stage: Stage) -> Iterator[Oddity]:
    areas = [*((point, 2) for point in stage.spawn_points), *stage.fixtures]
    pairs = combinations(areas, 2)
    if shared := sorted({a[0] for a, b in pairs if set(footprint(*a)) & set(footprint(*b))}):
        yield _about(_("Spawn points overlap: {points}."), shared)
    if stage.playable_goal == DESTROY and len(stage.enemies) < FEW_ENEMIES:
        yield Oddity(_("Few enemies: {count}, where 20 is usual.").format(count=len(stage.enemies)))
