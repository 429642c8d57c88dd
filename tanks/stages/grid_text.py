"""Our format: optional `key: value` lines, then 26 rows of 26 cells. See docs/stages.md."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby
from typing import NamedTuple

from shared.i18n import _
from tanks.stages.fields import (
    add_enemies,
    add_point,
    enemy_kind,
    note_unknown_key,
    one_of,
    stage_name,
    with_points,
)
from tanks.stages.source import MAX_BYTES, Source, quoted, too_large
from tanks.stages.stage import (
    BASE_CELLS,
    BRICK,
    SIZE,
    STANDARD_CARRIERS,
    STANDARD_ENEMIES,
    TERRAIN,
    Cell,
    Stage,
)

FORMAT = 1
KEYS = ("format", "name", "enemies", "carriers", "enemy points", "player points", "chips")

_LINE = re.compile(r"\S(?:.*\S)?")
_HEADER = re.compile(r"([^\W\d][\w\s-]{0,40})[:：]\s*(.*)")
_ITEM = re.compile(r"[^\s,，、;](?:[^,，、;]*[^\s,，、;])?")


class Span(NamedTuple):
    offset: int
    text: str


def stage_text(stage: Stage) -> str:
    """The stage in our format, leaving out what is standard."""
    standard = Stage(enemies=stage.enemies)
    runs = (f"{len(list(run))} {kind}" for kind, run in groupby(stage.enemies))
    header = {"format": str(FORMAT), "name": stage.name, "enemies": ", ".join(runs)}
    if stage.carriers != standard.carriers:
        header["carriers"] = ", ".join(str(index + 1) for index in stage.carriers) or "none"
    if stage.enemy_points != standard.enemy_points:
        header["enemy points"] = ", ".join(f"{x} {y}" for x, y in stage.enemy_points)
    if stage.player_points != standard.player_points:
        header["player points"] = ", ".join(f"{x} {y}" for x, y in stage.player_points)
    header["chips"] = ", ".join(f"{x} {y} {mask:x}" for (x, y), mask in stage.chips)
    lines = [f"{key}: {value}" for key, value in header.items() if value]
    return "\n".join([*lines, *stage.rows, ""])


def parse_stage(text: str, file: str = "stage") -> Stage:
    """Reads our format alone, so text from a stranger can never name another file to open."""
    if len(text) > MAX_BYTES:
        raise too_large(file)
    return read_grid_text(Source(file, text))


def read_grid_text(source: Source) -> Stage:
    header: dict[str, Span] = {}
    rows: list[str] = []
    for line in _LINE.finditer(source.text):
        if not rows and (entry := _HEADER.fullmatch(line[0])):
            value = Span(line.start() + entry.start(2), entry[2])
            _add_header(source, header, Span(line.start(), entry[1].strip()), value)
        else:
            rows.append(_row(source, Span(line.start(), line[0]), len(rows)))
    if len(rows) < SIZE:
        wanted = _("{count} rows").format(count=SIZE)
        raise source.expected(len(source.text.rstrip()), wanted, str(len(rows)))

    def value_of(key: str) -> Span:
        return header.get(key, Span(0, ""))

    enemies = _enemies(source, value_of("enemies"))
    stage = Stage(
        name=stage_name(source, value_of("name").text),
        rows=tuple(rows),
        chips=_chips(source, value_of("chips"), rows),
        enemies=enemies,
        carriers=_carriers(source, value_of("carriers"), len(enemies)),
    )
    enemy_points = _points(source, value_of("enemy points"), enemy=True)
    player_points = _points(source, value_of("player points"), enemy=False)
    return replace(with_points(stage, enemy_points, player_points), notes=tuple(source.notes))


def _add_header(source: Source, header: dict[str, Span], key: Span, value: Span) -> None:
    name = " ".join(re.split(r"[\s_-]+", key.text.lower()))
    if name in header:
        raise source.expected(key.offset, _("each key once"), quoted(key.text))
    if name == "format":
        _check_format(source, value)
    elif name not in KEYS:
        # A slip in a key that matters would change the stage; a key like "author" would not.
        if len(header) > 2 * len(KEYS) or get_close_matches(name, KEYS, cutoff=0.65):
            raise source.expected(key.offset, one_of(", ".join(KEYS)), quoted(key.text))
        note_unknown_key(source, key.text)
    header[name] = value


def _check_format(source: Source, value: Span) -> None:
    number = re.fullmatch(r"(\d{1,9})(?:\.0)?", value.text)
    if number and int(number[1]) > FORMAT:
        reason = _("format {number} needs a newer Bumpcade; this one reads format {known}")
        raise source.error(value.offset, reason.format(number=number[1], known=FORMAT))
    if not number or int(number[1]) != FORMAT:
        raise source.expected(value.offset, f"'format: {FORMAT}'", quoted(value.text))


def _row(source: Source, line: Span, row: int) -> str:
    if row == SIZE:
        raise source.expected(line.offset, _("the end, after 26 rows"), quoted(line.text))
    for column, cell in enumerate(line.text[:SIZE]):
        if cell not in TERRAIN and (column, row) not in BASE_CELLS:
            if row == column == 0:
                wanted = _("a 'key: value' line or a row of cells (. # @ ~ % -)")
                raise source.expected(line.offset, wanted, quoted(line.text))
            raise source.expected(line.offset + column, one_of(" ".join(TERRAIN)), quoted(cell))
    if len(line.text) != SIZE:
        wanted = _("{count} cells in the row").format(count=SIZE)
        raise source.expected(line.offset + min(len(line.text), SIZE), wanted, str(len(line.text)))
    return line.text


def _items(
    source: Source, value: Span, pattern: str, wanted: str
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each item of a list with commas between: where it is, and how it matches `pattern`."""
    for item in _ITEM.finditer(value.text):
        offset = value.offset + item.start()
        source.count_value(offset)
        if not (parts := re.fullmatch(pattern, " ".join(item[0].split()), re.IGNORECASE)):
            raise source.expected(offset, wanted, quoted(item[0]))
        yield offset, parts


def _enemies(source: Source, value: Span) -> tuple[str, ...]:
    enemies: list[str] = []
    wanted = _("a count and a kind, such as '18 basic'")
    for offset, parts in _items(source, value, r"(?:(\d{1,9}) ?[*x×]? ?)?([^\W\d]+)", wanted):
        kind = enemy_kind(source, offset + parts.start(2), parts[2])
        add_enemies(source, offset, enemies, kind, int(parts[1] or 1))
    if value.text and not enemies:
        raise source.expected(value.offset, _("at least one enemy"), quoted(value.text))
    return tuple(enemies) or STANDARD_ENEMIES


def _carriers(source: Source, value: Span, enemy_count: int) -> tuple[int, ...]:
    if value.text.lower() == "none":
        return ()
    carriers = []
    wanted = _("a number from {low} to {high}").format(low=1, high=enemy_count)
    for offset, number in _items(source, value, r"\d{1,9}", wanted):
        if not 1 <= int(number[0]) <= enemy_count:
            raise source.expected(offset, wanted, number[0])
        carriers.append(int(number[0]) - 1)
    return tuple(carriers) or STANDARD_CARRIERS


def _points(source: Source, value: Span, *, enemy: bool) -> list[Cell]:
    points: list[Cell] = []
    wanted = _("a column and a row, such as '12 0'")
    for offset, parts in _items(source, value, r"(\d{1,9}) (\d{1,9})", wanted):
        add_point(source, offset, points, (int(parts[1]), int(parts[2])), enemy=enemy)
    return points


def _chips(source: Source, value: Span, rows: list[str]) -> tuple[tuple[Cell, int], ...]:
    chips: dict[Cell, int] = {}
    wanted = _("a brick cell's column, row and hex mask, such as '4 6 c'")
    for offset, parts in _items(source, value, r"(\d\d?) (\d\d?) ([0-9a-f])", wanted):
        column, row = int(parts[1]), int(parts[2])
        if max(column, row) >= SIZE or rows[row][column] != BRICK or (column, row) in chips:
            raise source.expected(offset, wanted, quoted(parts[0]))
        chips[column, row] = int(parts[3], 16)
    return tuple(chips.items())
