"""Other games' grids: 13 x 13 or 26 x 26 symbols, spaced, separated or solid, among other lines."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice, product
from typing import NamedTuple

from shared.text.i18n import _
from tanks.stages.fields import SIZES, note_moved_base, spread, stage_name
from tanks.stages.legend import (
    BASE_NAME,
    MEANINGS,
    SPACE,
    Legend,
    LegendNeededError,
    refuse_steel_chips,
    terrain_of,
)
from tanks.stages.source import Source, quoted
from tanks.stages.stage import BASE_CELLS, BLANK_ROWS, SIZE, Cell, Stage, paint

_MOST_LINES = 2_000
_LONGEST_LINE = 700  # letters
_OWN_SYMBOLS = 3  # that a line must have to itself, to count as a title and not as a row
# A row is a line; or, as in JSON or a program's source, what stands between brackets or quotes.
_ROWS = (
    re.compile(r"[^\n]+"),
    re.compile(r"(?<=[\[{(])[^\[\]{}()]+(?=[\]})])"),
    re.compile(r"""(["']).*?\1"""),
)
_SYMBOL = re.compile(r"""(["']?)(-?\w{1,12}|\S| )\1""")
_DECIMAL = re.compile(
    r"(?i)-?[0-9]+(\.[0-9]+|(\.[0-9]+)?e[+-][0-9]+)"
)  # as numpy or Excel saves a 1
_QUOTED = re.compile(r"""\s*\[?\s*(["'])((?:(?!\1).)*)\1[\s,\];]*""")
_OWN_KEY = re.compile(r'"\w{1,20}" ?:[\s\[]{1,80}\Z')  # under which JSON has the rows
_NAME = re.compile(r"""(?im)^[#/; ]*name *[:=] *(.+)$|"name" *: *("(?:\\.|[^"\\\n])*+")""")


class _Row(NamedTuple):
    start: int
    end: int
    symbols: list[str]


@dataclass(frozen=True)
class Grid:
    start: int
    end: int
    cells: dict[Cell, str]
    """The symbol in each of the field's cells."""
    size: int


def find_grid(source: Source) -> Grid | None:
    """Raises `StageError` if there are several, or the rows are too many or too few."""
    nearly: list[_Row] = []
    for pattern, split, size in product(_ROWS, _SPLITTERS, SIZES):
        if split is _solid_with_blanks and len(nearly) >= SIZE:
            continue  # The blanks separate 13 symbols, in too many rows.
        runs = [_without_titles(run, size) for run in _runs(source, pattern, split, size)]
        grids = [run for run in runs if len(run) == size]
        if len(grids) > 1:
            raise source.expected(grids[1][0].start, _("one stage in a file"), _("more"))
        if grids:
            return _grid_of(grids[0])
        nearly = max([nearly, *(run for run in runs if len(run) > size // 2)], key=len)
    if len(nearly) < SIZE and (rows := _trimmed_rows(source, full_width=bool(nearly))):
        source.note(_("Short rows were filled with blanks on the right."))
        return _grid_of(rows)
    # Our own reader has more to say about rows of our own symbols.
    if nearly and not set(nearly[0].symbols) <= set(MEANINGS.values()):
        size = len(nearly[0].symbols)
        if len(nearly) < size and (line := _spoilt_row(source, nearly)):
            wanted = _("a row of {count} symbols").format(count=size)
            raise source.expected(line.start(), wanted, quoted(line[0]))
        wanted = _("{count} rows of {count} symbols").format(count=size)
        raise source.expected(nearly[-1].end, wanted, str(len(nearly)))
    return None


def read_grid(source: Source, grid: Grid, legend: Legend) -> Stage:
    if any(s not in legend for cell, s in grid.cells.items() if cell not in BASE_CELLS):
        raise LegendNeededError(source, grid.start, grid.cells, legend, grid.size)
    names = {cell: legend[s] for cell, s in grid.cells.items() if cell not in BASE_CELLS}
    if BASE_NAME in names.values():
        note_moved_base(source)
    around = _OWN_KEY.sub("", source.text[: grid.start]) + "\n" + source.text[grid.end :]
    name = _NAME.search(around)
    if unread := re.search(r"\w.*", around.replace(name[0], "", 1) if name else around):
        note = _("What stands around the grid was not read, starting with {text}.")
        source.note(note.format(text=quoted(unread[0].strip())))
    refuse_steel_chips(source, grid.start, names.values(), grid.size)
    cells, chips = terrain_of(names, grid.size)
    rows = paint(BLANK_ROWS, cells)
    return Stage(
        stage_name(source, name[1] or _unescaped(name[2])) if name else "",
        rows,
        tuple(chips.items()),
    )


def _spoilt_row(source: Source, run: list[_Row]) -> re.Match[str] | None:
    """The line just before or after these rows, if it is mostly made as they are."""
    first, last = run[0], run[-1]
    letters = set(source.text[first.start : last.end])
    before = [*_ROWS[0].finditer(source.text, 0, first.start)][-1:]
    for line in (*islice(_ROWS[0].finditer(source.text, last.end), 1), *before):
        if sum(letter in letters for letter in line[0]) > 0.75 * (first.end - first.start):
            return line
    return None


def _unescaped(json_string: str) -> str:
    with suppress(ValueError):
        return str(json.loads(json_string))
    return json_string[1:-1]


def _grid_of(rows: list[_Row]) -> Grid:
    symbols = {(x, y): s for y, row in enumerate(rows) for x, s in enumerate(row.symbols)}
    return Grid(rows[0].start, rows[-1].end, spread(symbols, len(rows)), len(rows))


def _trimmed_rows(source: Source, full_width: bool) -> list[_Row]:
    """Solid rows with blanks, after an editor cut those at their ends.

    A blank row is then an empty line, so the grid's edges are known only if it is the whole file.
    With `full_width` the file looks like another kind of grid, so one row must be of full length.
    """
    lines = list(islice(re.finditer(r".*\n|.+", source.text), max(SIZES) + 1))
    size = len(lines)
    texts = [_without_surplus(line[0].removesuffix("\n"), size) for line in lines]
    widths = range(size if full_width else size // 2 + 1, size + 1)
    if size not in SIZES or max(map(len, texts)) not in widths or " " not in "".join(texts):
        return []
    if set("".join(texts)) <= {" ", *MEANINGS.values()}:
        return []  # ours, with a slip
    return [
        _Row(*line.span(), _solid_with_blanks(text.ljust(size)))
        for line, text in zip(lines, texts, strict=True)
    ]


def _separated(line: str) -> list[str]:
    words = [word.strip() for word in re.split(r"[,;，]", line)]
    # A program may end each row with a comma, and a spreadsheet may have empty columns.
    return _symbols(",".join(words).strip(",").split(","))


def _spaced(line: str) -> list[str]:
    return _symbols(line.split())


def _symbols(words: list[str]) -> list[str]:
    found = [_SYMBOL.fullmatch(f"{float(w):g}" if _DECIMAL.fullmatch(w) else w) for w in words]
    return [match[2].strip() or SPACE for match in found if match] if all(found) else []


def _solid(line: str) -> list[str]:
    return [] if len(line.split()) > 1 else list(line.strip())


def _solid_with_blanks(line: str) -> list[str]:
    return [letter.strip() or SPACE for letter in line]


_SPLITTERS = (_separated, _spaced, _solid, _solid_with_blanks)


def _without_surplus(line: str, size: int) -> str:
    """Blanks past the end of a row are not cells."""
    return line[:size] + line[size:].rstrip()


def _symbols_of(line: str, split: Callable[[str], list[str]], size: int) -> list[str]:
    if not size <= len(line) <= _LONGEST_LINE:
        return []
    if in_quotes := _QUOTED.fullmatch(line):
        line = in_quotes[2]
    return split(_without_surplus(line, size))


def _runs(
    source: Source, pattern: re.Pattern[str], split: Callable[[str], list[str]], size: int
) -> Iterator[list[_Row]]:
    """Each stretch of rows that have so many symbols. Blank lines do not end one."""
    lines = islice(pattern.finditer(source.text), _MOST_LINES)
    rows = (
        _Row(*line.span(), _symbols_of(line[0], split, size))
        for line in lines
        if line[0].strip() or (split is _solid_with_blanks and len(line[0]) >= size)
    )
    for fits, run in groupby(rows, key=lambda row: len(row.symbols) == size):
        if fits:
            yield list(run)


def _without_titles(run: list[_Row], size: int) -> list[_Row]:
    """A title, a rule or the columns' numbers may be as long as a row, by chance or for looks."""
    used = {symbol for row in run[-size:] for symbol in row.symbols}
    for row in run[:-size]:
        own = set(row.symbols) - used
        if len(own) < _OWN_SYMBOLS and own != set(row.symbols):
            return run
    return run[-size:]
