"""Our format: optional `key: value` lines, then 26 rows of 26 cells. See docs/stages.md."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby, takewhile
from typing import NamedTuple

from shared.text.i18n import _
from shared.world import Difficulty
from tanks.stages.fields import (
    add_enemies,
    enemy_kind,
    note_unknown_key,
    one_of,
    stage_name,
    with_points,
)
from tanks.stages.source import MAX_BYTES, Source, quoted, too_large
from tanks.stages.stage import (
    BASE,
    BOSS_CELLS,
    BRICK,
    DESTROY,
    FACTORY_CELLS,
    GOALS,
    MAX_BASES,
    MAX_ENEMY_POINTS,
    MAX_FACTORIES,
    MAX_PLAYER_POINTS,
    MAX_PRIZE_POINTS,
    MAX_PRIZES,
    MAX_ROUTE,
    MAX_SECONDS,
    MIN_SECONDS,
    PRIZES,
    SIZE,
    STANDARD_CARRIERS,
    STANDARD_ENEMIES,
    TERRAIN,
    Cell,
    Clear,
    Stage,
    footprint,
    is_spawn_point,
)

FORMAT = 2
"""The newest. A stage is written in the oldest that can hold it."""
_FIRST_KEYS = ("format", "name", "enemies", "carriers", "enemy points", "player points", "chips")
_GOAL_KEYS = ("goal", "bases", "seconds", "route", "factories", "boss", "prize points", "prizes")
KEYS: dict[int, tuple[str, ...]] = {1: _FIRST_KEYS, 2: (*_FIRST_KEYS, *_GOAL_KEYS, "hint")}
_TIME_KEY = "author time"
"""Every format may have this key, since a reader that ignores it plays the same stage."""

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
    header = {
        "format": str(stage.format),
        "name": stage.name,
        "hint": stage.hint,
        "goal": "" if stage.goal == DESTROY else stage.goal,
        "seconds": str(stage.seconds or ""),
        "route": _listed(stage.route),
        "factories": _listed(stage.factories),
        "boss": stage.boss and f"{stage.boss} {_listed([stage.boss_point])}",
        "enemies": ", ".join(runs),
    }
    if time := stage.author_time:
        header[_TIME_KEY] = f"{time.seconds // 60}:{time.seconds % 60:02} on {time.difficulty}"
    if stage.carriers != standard.carriers:
        header["carriers"] = ", ".join(str(index + 1) for index in stage.carriers) or "none"
    header["prizes"] = ", ".join(stage.prizes)
    header["prize points"] = _listed(stage.prize_points)
    if stage.bases != standard.bases:
        header["bases"] = _listed(stage.bases) or "none"
    if stage.enemy_points != standard.enemy_points:
        header["enemy points"] = _listed(stage.enemy_points)
    if stage.player_points != standard.player_points:
        header["player points"] = _listed(stage.player_points)
    header["chips"] = ", ".join(f"{x} {y} {mask:x}" for (x, y), mask in stage.chips)
    lines = [f"{key}: {value}" for key, value in header.items() if value]
    return "\n".join([*lines, *stage.rows, ""])


def _listed(points: Iterable[Cell]) -> str:
    return ", ".join(f"{x} {y}" for x, y in points)


def parse_stage(text: str, file: str = "stage") -> Stage:
    """Reads our format alone, so text from a stranger can never name another file to open."""
    if len(text) > MAX_BYTES:
        raise too_large(file)
    return read_grid_text(Source(file, text))


def read_grid_text(source: Source) -> Stage:
    header, format, start = _header(source)
    bases = _bases(source, header["bases"])
    under_bases = {cell for base in bases for cell in footprint(base)}
    rows: list[str] = []
    for line in _LINE.finditer(source.text, start):
        rows.append(_row(source, Span(line.start(), line[0]), len(rows), under_bases))
    if len(rows) < SIZE:
        wanted = _("{count} rows").format(count=SIZE)
        raise source.expected(len(source.text.rstrip()), wanted, str(len(rows)))

    enemies = _enemies(source, header["enemies"])
    stage = Stage(
        name=stage_name(source, header["name"].text),
        rows=tuple(rows),
        chips=_chips(source, header["chips"], rows),
        enemies=enemies,
        carriers=_carriers(source, header["carriers"], len(enemies)),
        bases=bases,
        author_time=_author_time(source, header[_TIME_KEY]),
    )
    stage = _with_goal(source, header, stage)
    enemy_points = _points(source, header["enemy points"], MAX_ENEMY_POINTS, bases)
    seats = MAX_PLAYER_POINTS if format > 1 else 2
    player_points = _points(source, header["player points"], seats, bases)
    stage = with_points(stage, enemy_points, player_points)
    if not all(is_spawn_point(point, bases) for point in stage.spawn_points):
        wanted = _("bases that are clear of the spawn points")
        raise source.expected(header["bases"].offset, wanted, quoted(header["bases"].text))
    return replace(stage, notes=tuple(source.notes))


def _header(source: Source) -> tuple[Mapping[str, Span], int, int]:
    """Each key's value, which is empty if it is absent; the format; and where the rows start."""
    lines = (_HEADER.fullmatch(source.text, *line.span()) for line in _LINE.finditer(source.text))
    entries = [entry for entry in takewhile(bool, lines) if entry]
    formats = (Span(e.start(2), e[2]) for e in entries if _key(e[1]) == "format")
    format = _format(source, next(formats, Span(0, "1")))
    keys = KEYS[format]
    values: dict[str, Span] = {}
    for entry in entries:
        written, key = entry[1].strip(), _key(entry[1])
        if key in values:
            raise source.expected(entry.start(), _("each key once"), quoted(written))
        if key not in (*keys, _TIME_KEY):
            # A slip in a key that matters would change the stage; a key like "author" would not.
            if len(values) > 2 * len(keys) or get_close_matches(key, keys, cutoff=0.65):
                raise source.expected(entry.start(), one_of(", ".join(keys)), quoted(written))
            if key in KEYS[FORMAT]:
                note = _("The key {key} needs the line 'format: 2', and was ignored.")
                source.note(note.format(key=quoted(written)))
            else:
                note_unknown_key(source, written)
        values[key] = Span(entry.start(2), entry[2])
    known = {key: value for key, value in values.items() if key in (*keys, _TIME_KEY)}
    return defaultdict(lambda: Span(0, ""), known), format, entries[-1].end() if entries else 0


def _key(written: str) -> str:
    return " ".join(re.split(r"[\s_-]+", written.strip().lower()))


def _format(source: Source, value: Span) -> int:
    number = re.fullmatch(r"(\d{1,9})(?:\.0)?", value.text)
    if number and int(number[1]) > FORMAT:
        reason = _("format {number} needs a newer Bumpcade; this one reads format {known}")
        raise source.error(value.offset, reason.format(number=number[1], known=FORMAT))
    if not number or int(number[1]) not in KEYS:
        raise source.expected(value.offset, "'format: 1'", quoted(value.text))
    return int(number[1])


def _bases(source: Source, value: Span) -> tuple[Cell, ...]:
    if value.text.lower() == "none":
        return ()
    bases = _points(source, value, MAX_BASES, ())
    if len(bases) > 1 and not is_spawn_point(bases[1], bases[:1]):
        raise source.expected(value.offset, _("bases that do not overlap"), quoted(value.text))
    return tuple(bases) or (BASE,)


def _with_goal(source: Source, header: Mapping[str, Span], stage: Stage) -> Stage:
    """Reads the rest of what format 2 adds."""
    bases = stage.bases
    if (boss := header["boss"]).text:
        word = boss.text.split()[0]
        if (kind := word.lower()) not in BOSS_CELLS:
            raise source.expected(boss.offset, one_of(", ".join(BOSS_CELLS)), quoted(word))
        place = Span(boss.offset + len(word), boss.text[len(word) :])
        if not _ITEM.search(place.text):
            place = Span(boss.offset, _listed([stage.boss_point]))
        [point] = _points(source, place, 1, bases, BOSS_CELLS[kind])
        stage = replace(stage, boss=kind, boss_point=point)
    return replace(
        stage,
        hint=header["hint"].text,
        goal=next(iter(_words(source, header["goal"], GOALS, 1)), DESTROY),
        seconds=_seconds(source, header["seconds"]),
        route=tuple(_points(source, header["route"], MAX_ROUTE, bases)),
        factories=tuple(_points(source, header["factories"], MAX_FACTORIES, bases, FACTORY_CELLS)),
        prize_points=tuple(_points(source, header["prize points"], MAX_PRIZE_POINTS, bases)),
        prizes=_words(source, header["prizes"], PRIZES, MAX_PRIZES),
    )


def _words(source: Source, value: Span, choices: Collection[str], limit: int) -> tuple[str, ...]:
    found = list(
        _items(source, value, "(?a:" + "|".join(choices) + ")", one_of(", ".join(choices)))
    )
    if len(found) > limit:
        raise source.expected(found[limit][0], _("at most {count}").format(count=limit), _("more"))
    return tuple(word[0].lower() for _offset, word in found)


def _seconds(source: Source, value: Span) -> int:
    number = re.fullmatch(r"\d{1,9}", value.text)
    if value.text and not (number and MIN_SECONDS <= int(number[0]) <= MAX_SECONDS):
        wanted = _("a number from {low} to {high}").format(low=MIN_SECONDS, high=MAX_SECONDS)
        raise source.expected(value.offset, wanted, quoted(value.text))
    return int(value.text or 0)


def _author_time(source: Source, value: Span) -> Clear | None:
    pattern = rf"(\d{{1,4}}):([0-5]\d)(?: on ((?a:{'|'.join(Difficulty)})))?"
    for _offset, time in _items(source, value, pattern, _("a time, such as '1:25 on normal'")):
        level = Difficulty((time[3] or Difficulty.NORMAL).lower())
        return Clear(60 * int(time[1]) + int(time[2]), level)
    return None


def _row(source: Source, line: Span, row: int, under_bases: Collection[Cell]) -> str:
    if row == SIZE:
        raise source.expected(line.offset, _("the end, after 26 rows"), quoted(line.text))
    for column, cell in enumerate(line.text[:SIZE]):
        if cell not in TERRAIN and (column, row) not in under_bases:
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


def _points(
    source: Source, value: Span, limit: int, bases: Iterable[Cell], cells: int = 2
) -> list[Cell]:
    points: list[Cell] = []
    wanted = _("a column and a row, such as '12 0'")
    for offset, parts in _items(source, value, r"(\d{1,9}) (\d{1,9})", wanted):
        column, row = int(parts[1]), int(parts[2])
        if not is_spawn_point((column, row), bases, cells):
            wanted = _("a spawn point inside the field and off the base")
            found = _("column {column}, row {row}").format(column=column, row=row)
            raise source.expected(offset, wanted, found)
        if len(points) == limit:
            wanted = _("at most {count} spawn points").format(count=limit)
            raise source.expected(offset, wanted, _("more"))
        points.append((column, row))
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
