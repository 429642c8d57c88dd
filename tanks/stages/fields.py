"""Values that every format has to check: the name, enemies and spawn points."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from shared.text.i18n import _
from tanks.kinds import enemy_kinds
from tanks.stages.source import Place, Source, quoted
from tanks.stages.stage import (
    MAX_ENEMIES,
    MAX_ENEMY_POINTS,
    MAX_NAME_LENGTH,
    SIZE,
    STANDARD_ENEMIES,
    STANDARD_ENEMY_POINTS,
    STANDARD_PLAYER_POINTS,
    Cell,
    Stage,
    footprint,
    is_spawn_point,
)

T = TypeVar("T")

SIZES = (SIZE, SIZE // 2)
"""The sizes of another game's grid: a symbol for each cell, or for each block of four."""
_FAR_OUTSIDE = 9999  # cells


def one_of(choices: str) -> str:
    return _("one of: {choices}").format(choices=choices)


def kind_named(word: str) -> str | None:
    return ({kind: kind for kind in enemy_kinds()} | {"armor": "armour"}).get(word)


def enemy_kind(source: Source, offset: Place, word: str) -> str:
    if kind := kind_named(word.strip().lower()):
        return kind
    raise source.expected(offset, one_of(", ".join(enemy_kinds())), quoted(word))


def add_enemies(source: Source, offset: Place, enemies: list[str], kind: str, count: int) -> None:
    if len(enemies) + count > MAX_ENEMIES:
        wanted = _("at most {count} enemies").format(count=MAX_ENEMIES)
        raise source.expected(offset, wanted, str(len(enemies) + count))
    enemies += [kind] * count


def add_point(
    source: Source, offset: Place, points: list[Cell], point: Cell, limit: int = MAX_ENEMY_POINTS
) -> None:
    if not is_spawn_point(point):
        found = _("column {column}, row {row}").format(column=point[0], row=point[1])
        raise source.expected(offset, _("a spawn point inside the field and off the base"), found)
    if len(points) == limit:
        wanted = _("at most {count} spawn points").format(count=limit)
        raise source.expected(offset, wanted, _("more"))
    points.append(point)


def with_points(stage: Stage, enemy: list[Cell], player: list[Cell]) -> Stage:
    """The standard points stand in for those that a file leaves out."""
    spare = [point for point in reversed(STANDARD_PLAYER_POINTS) if point not in player]
    players = (*player, *spare)[: max(2, len(player))] if player else STANDARD_PLAYER_POINTS
    return replace(stage, enemy_points=tuple(enemy) or STANDARD_ENEMY_POINTS, player_points=players)


def nearest_cell(source: Source, column: float, row: float) -> Cell:
    """The cell nearest a spawn point that a file gives in pixels."""
    column, row = (n if abs(n) < _FAR_OUTSIDE else _FAR_OUTSIDE for n in (column, row))
    if (cell := (round(column), round(row))) != (column, row):
        source.note(_("A spawn point that is off the grid was moved to the nearest cell."))
    return cell


def spread(grid: Mapping[Cell, T], size: int) -> dict[Cell, T]:
    """A grid of one of `SIZES`, by the field's cells."""
    span = SIZE // size
    return {
        c: value for (x, y), value in grid.items() for c in footprint((x * span, y * span), span)
    }


def stage_name(source: Source, text: str) -> str:
    if len(text.strip()) > MAX_NAME_LENGTH:
        source.note(_("The name was cut to {count} characters.").format(count=MAX_NAME_LENGTH))
    return text


def standard_enemies(source: Source) -> tuple[str, ...]:
    """For a file whose format always lists them."""
    source.note(_("The file lists no enemies, so it has 20 basic ones."))
    return STANDARD_ENEMIES


def note_moved_base(source: Source) -> None:
    source.note(_("The file has a base elsewhere. It was moved to the bottom centre."))


def note_unknown_key(source: Source, key: str) -> None:
    source.note(_("The key {key} is not known, and was ignored.").format(key=quoted(key)))
