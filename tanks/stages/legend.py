"""What the symbols in another game's stage stand for. Games disagree, so it is never guessed."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from shared.errors import UsageError, printable
from shared.text.i18n import _
from tanks.stages.source import Place, Source, StageError, load_source
from tanks.stages.stage import EMPTY, SIZE, STEEL, TERRAIN, WHOLE, Cell

Legend = Mapping[str, str]
"""Maps a symbol to a key of `MEANINGS`."""

BASE_NAME = "base"
NAMES = ("empty", "brick", "steel", "water", "trees", "ice")
PARTS = {
    **{"top": 0b0011, "bottom": 0b1100, "left": 0b0101, "right": 0b1010},
    **{"top-left": 0b0001, "top-right": 0b0010, "bottom-left": 0b0100, "bottom-right": 0b1000},
}
"""The quarters of its square that a symbol such as `brick-top` fills."""
MEANINGS = dict(zip(NAMES, TERRAIN, strict=True)) | {BASE_NAME: TERRAIN[0]}
MEANINGS |= {f"{wall}-{part}": MEANINGS[wall] for wall in ("brick", "steel") for part in PARTS}
SPACE = "space"
"""The symbol for a blank in a row with no separators."""
FOLDER_LEGEND = ".legend"

_MOST_LISTED = 40
_LISTED_NAMES = ", ".join((*NAMES, BASE_NAME, "brick-top", "steel-bottom-left", "..."))
_ENTRY = re.compile(
    r"\s*(\S[^\s=]{0,20})\s*=\s*([a-zA-Z]+(?:[-–_ ][a-zA-Z]+){0,2})\s*(?:[,;，\n]|$)"
)


class LegendNeededError(StageError):
    """The file is a stage, once somebody says what its symbols are."""

    def __init__(
        self, source: Source, offset: Place, cells: Mapping[Cell, str], known: Legend, size: int
    ) -> None:
        self.cells, self.known, self.size = cells, known, size
        """The symbol in each cell, those that need no asking, and how many make a row."""
        self.missing = in_order(set(cells.values()) - set(known))
        listed = self.missing[:_MOST_LISTED]
        self._advice = _(
            "these symbols are not known: {symbols}. Say what each is with "
            '--legend "{example}", from: {names}'
        ).format(
            symbols=" ".join(listed) + " ..." * (listed != self.missing),
            example=",".join(f"{symbol}=?" for symbol in listed),
            names=_LISTED_NAMES,
        )
        place = source.error(offset, "")
        super().__init__(source.file, self._advice, place.line, place.column)

    def after(self, other: StageError) -> "LegendNeededError":
        """Puts another error's explanation in front of this one's advice."""
        both = _("{one}. If the file is another game's, {other}")
        super().__init__(self.file, both.format(one=other.detail, other=self._advice))
        self.line, self.column = other.line, other.column
        return self


def part_of(name: str) -> int:
    return PARTS.get(name.partition("-")[2], WHOLE)


def terrain_of(
    names: Mapping[Cell, str], size: int, parts: Mapping[Cell, int] | None = None
) -> tuple[dict[Cell, str], dict[Cell, int]]:
    """Each cell's terrain and its chips, from a grid with `size` symbols to a row."""
    cells = {cell: MEANINGS[name] for cell, name in names.items()}
    parts = parts or {cell: part_of(name) for cell, name in names.items()}
    if size == SIZE:
        return cells, dict(parts)
    # A symbol is four cells, so each of its quarters is a whole cell.
    bare = ((x, y) for (x, y), part in parts.items() if not part >> (x % 2 + 2 * (y % 2)) & 1)
    return cells | dict.fromkeys(bare, EMPTY), {}


def refuse_steel_chips(source: Source, place: Place, names: Iterable[str], size: int) -> None:
    for name in names if size == SIZE else ():
        if MEANINGS[name] == STEEL and part_of(name) != WHOLE:
            reason = _("{name} needs a 13 x 13 grid, since a cell of steel cannot be divided")
            raise source.error(place, reason.format(name=name))


def in_order(symbols: Iterable[str]) -> list[str]:
    """Numbers by their value, then the rest."""
    return sorted(symbols, key=lambda s: (0, int(s), s) if _is_number(s) else (1, 0, s))


def parse_legend(text: str) -> dict[str, str]:
    """Parses text such as "B=brick,-1=empty". Raises `UsageError`."""
    legend: dict[str, str] = {}
    text, at = re.sub(r"(^|,) =", rf"\1{SPACE}=", text).rstrip(), 0
    while at < len(text) or not legend:
        if not (entry := _ENTRY.match(text, at)):
            found = printable(text[at : at + 30])
            raise UsageError(f"--legend takes pairs such as \"B=brick,0=empty\", not '{found}'.")
        symbol, name, at = entry[1], re.sub("[–_ ]", "-", entry[2].lower()), entry.end()
        if name not in MEANINGS:
            raise UsageError(f"--legend knows no '{name[:30]}'; it has {_LISTED_NAMES}")
        if legend.setdefault(symbol, name) != name:
            raise UsageError(f"--legend gives '{printable(symbol)}' two meanings.")
    return legend


def legend_text(legend: Legend) -> str:
    return "".join(f"{symbol}={legend[symbol]}\n" for symbol in in_order(legend))


def own_legend_path(stage_path: Path) -> Path:
    return stage_path.with_name(f".{stage_path.name}{FOLDER_LEGEND}")


def legend_beside(stage_path: Path) -> Legend:
    """The file's own legend, or else its folder's. An unusable one is asked for again."""
    for path in (own_legend_path(stage_path), stage_path.with_name(FOLDER_LEGEND)):
        if os.path.isfile(path):  # noqa: PTH113 - this one never raises
            try:
                return parse_legend(load_source(path).text)
            except (StageError, UsageError):
                break
    return {}


def _is_number(symbol: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+", symbol))
