"""What the symbols in another game's stage stand for. Games disagree, so it is never guessed."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from shared.errors import UsageError, printable
from shared.text.i18n import _
from tanks.stages.source import Source, StageError, load_source
from tanks.stages.stage import TERRAIN, Cell

Legend = Mapping[str, str]
"""From a symbol to one of `MEANINGS`."""

BASE_NAME = "base"
NAMES = ("empty", "brick", "steel", "water", "trees", "ice")
MEANINGS = dict(zip(NAMES, TERRAIN, strict=True)) | {BASE_NAME: TERRAIN[0]}
SPACE = "space"
"""The symbol for a blank in a row with no separators."""
FOLDER_LEGEND = ".legend"

_MOST_LISTED = 40
_ENTRY = re.compile(r"\s*(\S[^\s=]{0,20})\s*=\s*([a-zA-Z]+)\s*(?:[,;，\n]|$)")


class LegendNeededError(StageError):
    """The file is a stage, once somebody says what its symbols are."""

    def __init__(
        self, source: Source, offset: int, cells: Mapping[Cell, str], known: Legend
    ) -> None:
        self.cells, self.known = cells, known
        """The symbol in each cell, and those that need no asking."""
        self.missing = in_order(set(cells.values()) - set(known))
        listed = self.missing[:_MOST_LISTED]
        self._advice = _(
            "these symbols are not known: {symbols}. Say what each is with "
            '--legend "{example}", from: {names}'
        ).format(
            symbols=" ".join(listed) + " ..." * (listed != self.missing),
            example=",".join(f"{symbol}=?" for symbol in listed),
            names=", ".join(MEANINGS),
        )
        place = source.error(offset, "")
        super().__init__(source.file, self._advice, place.line, place.column)

    def after(self, other: StageError) -> "LegendNeededError":
        """With another explanation put first."""
        both = _("{one}. If the file is another game's, {other}")
        super().__init__(self.file, both.format(one=other.detail, other=self._advice))
        self.line, self.column = other.line, other.column
        return self


def in_order(symbols: Iterable[str]) -> list[str]:
    """Numbers by their value, then the rest."""
    return sorted(symbols, key=lambda s: (0, int(s), s) if _is_number(s) else (1, 0, s))


def parse_legend(text: str) -> dict[str, str]:
    """From "B=brick,-1=empty". Raises `UsageError`."""
    legend: dict[str, str] = {}
    text, at = re.sub(r"(^|,) =", rf"\1{SPACE}=", text).rstrip(), 0
    while at < len(text) or not legend:
        if not (entry := _ENTRY.match(text, at)):
            found = printable(text[at : at + 30])
            raise UsageError(f"--legend takes pairs such as \"B=brick,0=empty\", not '{found}'.")
        symbol, name, at = entry[1], entry[2].lower(), entry.end()
        if name not in MEANINGS:
            raise UsageError(f"--legend knows no '{name[:30]}'; it has {', '.join(MEANINGS)}.")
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
