"""Values that every format has to check: the name, enemies and spawn points."""

from dataclasses import replace

from shared.i18n import _
from tanks.stages.source import Source, quoted
from tanks.stages.stage import (
    ENEMY_KINDS,
    MAX_ENEMIES,
    MAX_ENEMY_POINTS,
    MAX_NAME_LENGTH,
    STANDARD_ENEMIES,
    STANDARD_ENEMY_POINTS,
    STANDARD_PLAYER_POINTS,
    Cell,
    Stage,
    is_spawn_point,
)

KIND_NAMES = {kind: kind for kind in ENEMY_KINDS} | {"armor": "armour"}
_FAR_OUTSIDE = 9999  # cells


def one_of(choices: str) -> str:
    return _("one of: {choices}").format(choices=choices)


def enemy_kind(source: Source, offset: int, word: str) -> str:
    if kind := KIND_NAMES.get(word.strip().lower()):
        return kind
    raise source.expected(offset, one_of(", ".join(ENEMY_KINDS)), quoted(word))


def add_enemies(source: Source, offset: int, enemies: list[str], kind: str, count: int) -> None:
    if len(enemies) + count > MAX_ENEMIES:
        wanted = _("at most {count} enemies").format(count=MAX_ENEMIES)
        raise source.expected(offset, wanted, str(len(enemies) + count))
    enemies += [kind] * count


def add_point(source: Source, offset: int, points: list[Cell], point: Cell, *, enemy: bool) -> None:
    if not is_spawn_point(point):
        found = _("column {column}, row {row}").format(column=point[0], row=point[1])
        raise source.expected(offset, _("a spawn point inside the field and off the base"), found)
    limit = MAX_ENEMY_POINTS if enemy else len(STANDARD_PLAYER_POINTS)
    if len(points) == limit:
        wanted = _("at most {count} spawn points").format(count=limit)
        raise source.expected(offset, wanted, _("more"))
    points.append(point)


def with_points(stage: Stage, enemy: list[Cell], player: list[Cell]) -> Stage:
    """The standard points stand in for those that a file leaves out."""
    spare = [point for point in reversed(STANDARD_PLAYER_POINTS) if point not in player]
    players = (*player, *spare)[:2] if player else STANDARD_PLAYER_POINTS
    return replace(stage, enemy_points=tuple(enemy) or STANDARD_ENEMY_POINTS, player_points=players)


def nearest_cell(source: Source, column: float, row: float) -> Cell:
    """For a spawn point that a file gives in pixels."""
    column, row = (min(max(n, -_FAR_OUTSIDE), _FAR_OUTSIDE) for n in (column, row))
    if (cell := (round(column), round(row))) != (column, row):
        source.note(_("A spawn point that is off the grid was moved to the nearest cell."))
    return cell


def stage_name(source: Source, text: str) -> str:
    if len(text.strip()) > MAX_NAME_LENGTH:
        source.note(_("The name was cut to {count} characters.").format(count=MAX_NAME_LENGTH))
    return text


def standard_enemies(source: Source) -> tuple[str, ...]:
    """For a file whose format always lists them."""
    source.note(_("The file lists no enemies, so it has 20 basic ones."))
    return STANDARD_ENEMIES


def note_moved_base(source: Source) -> None:
    source.note(_("The file has a base elsewhere, but it is always at the bottom centre."))


def note_unknown_key(source: Source, key: str) -> None:
    source.note(_("The key {key} is not known, and was ignored.").format(key=quoted(key)))
