"""What is placed on the field and not painted. No change here makes a stage that cannot be read."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from tanks.stages import stage as model
from tanks.stages.stage import (
    ARENA,
    BOSS,
    BOSS_CELLS,
    BOSS_KINDS,
    BRICK,
    DESTROY,
    EMPTY,
    ESCORT,
    FACTORIES,
    HOLD,
    SIZE,
    Cell,
    Stage,
    footprint,
    is_spawn_point,
    wall_around,
)

USUAL_SECONDS = 90
_LATER_SEATS: tuple[Cell, ...] = ((4, 24), (20, 24))
_ARENA_BASE: Cell = (12, 0)
_ARENA_SEATS: tuple[Cell, ...] = ((8, 24), (16, 0), (16, 24), (8, 0))  # 1 and 3 against 2 and 4


class Marker(Enum):
    """A player's value is its index in `Stage.player_points`."""

    PLAYER1 = 0
    PLAYER2 = 1
    PLAYER3 = 2
    PLAYER4 = 3
    ENEMY = auto()
    BASE = auto()
    ROUTE = auto()
    FACTORY = auto()
    BOSS = auto()
    PRIZE = auto()


PLAYERS = tuple(Marker)[: model.MAX_PLAYER_POINTS]


class _Points(NamedTuple):
    """A kind of marker that a stage has a list of."""

    field: str
    least: int
    most: int
    goal: str | None = None
    """The goal that placing one sets."""


_LISTS = {
    Marker.ENEMY: _Points("enemy_points", 1, model.MAX_ENEMY_POINTS),
    Marker.BASE: _Points("bases", 0, model.MAX_BASES),
    Marker.ROUTE: _Points("route", 0, model.MAX_ROUTE, ESCORT),
    Marker.FACTORY: _Points("factories", 0, model.MAX_FACTORIES, FACTORIES),
    Marker.PRIZE: _Points("prize_points", 0, model.MAX_PRIZE_POINTS, ARENA),
}
_GOAL_FIELDS = {
    ESCORT: ("route",),
    FACTORIES: ("factories",),
    HOLD: ("seconds",),
    BOSS: ("boss",),
    ARENA: ("prize_points",),
}


def cells_of(marker: Marker, stage: Stage) -> int:
    """How many cells the marker covers along each side."""
    if marker is Marker.BOSS:
        return BOSS_CELLS[stage.boss or BOSS_KINDS[0]]
    return model.FACTORY_CELLS if marker is Marker.FACTORY else 2


def placed(stage: Stage, marker: Marker, start: Cell, end: Cell) -> Stage | None:
    """Drags the one at `start`, or on open ground adds one. None if it cannot stand at `end`."""
    cells = cells_of(marker, stage)
    end = min(end[0], SIZE - cells), min(end[1], SIZE - cells)
    if marker in PLAYERS:
        points = [*stage.player_points]
        points += (
            _free(stage, point)
            for point in _LATER_SEATS[len(points) - 2 : max(0, marker.value - 1)]
        )
        points[marker.value] = end
        return _if_sound(replace(stage, player_points=tuple(points)))
    if marker is Marker.BOSS:
        return _if_sound(replace(with_goal(stage, BOSS), boss_point=end))
    kind = _LISTS[marker]
    if kind.goal or (marker is Marker.ENEMY and stage.goal == ARENA):
        stage = with_goal(stage, kind.goal or DESTROY)
    points = [*getattr(stage, kind.field)]
    if (held := _under(points, start, cells)) is not None:
        points[held] = end
    elif len(points) < kind.most:
        points.append(end)
    return _if_sound(_with_points(stage, kind, points))


def erased(stage: Stage, marker: Marker, at: Cell) -> Stage:
    """Removing a goal's last marker resets the goal to `destroy`."""
    if marker is Marker.BOSS:
        return with_goal(stage, DESTROY) if stage.goal == BOSS else stage
    if marker in PLAYERS:
        later = (point for n, point in enumerate(stage.player_points[2:], 2) if n != marker.value)
        return replace(stage, player_points=(*stage.player_points[:2], *later))
    kind = _LISTS[marker]
    points = [*getattr(stage, kind.field)]
    if (held := _under(points, at, cells_of(marker, stage))) is None or len(points) == kind.least:
        return stage
    del points[held]
    stage = _with_points(stage, kind, points)
    return with_goal(stage, DESTROY) if not points and stage.goal == kind.goal != ARENA else stage


def with_goal(stage: Stage, goal: str) -> Stage:
    """Sets the goal and clears other goals' fields, so that nothing unseen stays in the file."""
    blank = Stage()
    unused = (name for other, names in _GOAL_FIELDS.items() if other != goal for name in names)
    stage = replace(stage, goal=goal, **{name: getattr(blank, name) for name in unused})
    if goal == HOLD:
        stage = replace(stage, seconds=stage.seconds or USUAL_SECONDS)
    elif goal == BOSS:
        stage = with_boss(stage, stage.boss or BOSS_KINDS[0])
    return _clear_of_bases(stage)


def with_boss(stage: Stage, kind: str) -> Stage:
    return replace(stage, boss=kind, boss_point=_free(stage, stage.boss_point, BOSS_CELLS[kind]))


def as_team_arena(stage: Stage) -> Stage:
    """A base at each end, with two players beside each."""
    stage = replace(with_goal(stage, ARENA), player_points=_ARENA_SEATS)
    stage = _with_points(stage, _LISTS[Marker.BASE], [model.BASE, _ARENA_BASE])
    spots = (spot for spot in stage.prize_points if is_spawn_point(spot, stage.bases))
    return replace(stage, prize_points=tuple(spots)).cleared()


def _with_points(stage: Stage, kind: _Points, points: Sequence[Cell]) -> Stage:
    changes: dict[str, Any] = {kind.field: tuple(points)}
    changed = replace(stage, **changes)
    if changed.bases == stage.bases:
        return changed
    # A base takes its wall along.
    gone, new = (set(a.bases) - set(b.bases) for a, b in ((stage, changed), (changed, stage)))
    changed = _walled(_walled(changed, gone, BRICK, EMPTY), new, EMPTY, BRICK)
    return _clear_of_bases(changed) if changed.goal == ARENA else changed


def _walled(stage: Stage, bases: set[Cell], old: str, new: str) -> Stage:
    taken = {cell for point in stage.spawn_points for cell in footprint(point)}
    ring = (cell for base in bases for cell in wall_around(base) if cell not in taken)
    return stage.painted({cell: new for cell in ring if stage.at(cell) == old})


def _clear_of_bases(stage: Stage) -> Stage:
    """An arena does not show its enemy points, so a base may have been put on one."""
    return replace(stage, enemy_points=tuple(_free(stage, at) for at in stage.enemy_points))


def _free(stage: Stage, wanted: Cell, cells: int = 2) -> Cell:
    """The nearest place that is inside the field and off the bases."""
    if is_spawn_point(wanted, stage.bases, cells):
        return wanted
    places = [(x, y) for x in range(SIZE - cells + 1) for y in range(SIZE - cells + 1)]
    places.sort(key=lambda place: abs(place[0] - wanted[0]) + abs(place[1] - wanted[1]))
    return next(place for place in places if is_spawn_point(place, stage.bases, cells))


def _under(points: Sequence[Cell], cursor: Cell, cells: int) -> int | None:
    covered = set(footprint(cursor))
    return next((n for n, at in enumerate(points) if covered & set(footprint(at, cells))), None)


def _if_sound(stage: Stage) -> Stage | None:
    things = [
        *((point, 2) for point in (*stage.spawn_points, *stage.route, *stage.prize_points)),
        *((point, model.FACTORY_CELLS) for point in stage.factories),
        *[(stage.boss_point, cells_of(Marker.BOSS, stage))] * bool(stage.boss),
    ]
    apart = all(is_spawn_point(base, stage.bases[:n]) for n, base in enumerate(stage.bases))
    clear = all(is_spawn_point(point, stage.bases, cells) for point, cells in things)
    return stage if apart and clear else None
