"""Block JSON, from feichao93/battle-city: 13 rows of 13 tokens, one for each block."""

import re

import msgspec

from shared.text.i18n import _
from tanks.stages.fields import (
    add_enemies,
    enemy_kind,
    note_moved_base,
    one_of,
    stage_name,
    standard_enemies,
)
from tanks.stages.source import Source, quoted
from tanks.stages.stage import (
    BASE,
    BLANK_ROWS,
    BRICK,
    ICE,
    SIZE,
    STEEL,
    TREES,
    WATER,
    WHOLE,
    Cell,
    Stage,
    footprint,
    paint,
)

BLOCKS = SIZE // 2
_TOKEN = re.compile(r"[xrfs]|ee?|[bt][0-9a-f]|b[0-9a-f]{4}")
_TERRAIN = {"b": BRICK, "t": STEEL, "r": WATER, "f": TREES, "s": ICE}


class BlockFile(msgspec.Struct):
    map: list[str]
    name: str | float = ""
    bots: list[str] = []


def read_block_json(source: Source, file: BlockFile) -> Stage:
    if len(file.map) != BLOCKS:
        raise source.expected("$.map", _("{count} rows").format(count=BLOCKS), str(len(file.map)))
    cells: dict[Cell, str] = {}
    chips: dict[Cell, int] = {}
    for row, line in enumerate(file.map):
        for column, token in enumerate(_tokens(source, f"$.map[{row}]", line)):
            corner = (2 * column, 2 * row)
            if token[0] == "e" and corner != BASE:
                note_moved_base(source)
            for cell, mask in zip(footprint(corner), _chip_masks(token), strict=True):
                if mask:
                    cells[cell], chips[cell] = _TERRAIN[token[0]], mask
    name = stage_name(source, file.name if isinstance(file.name, str) else f"{file.name:g}")
    return Stage(name, paint(BLANK_ROWS, cells), tuple(chips.items()), _enemies(source, file.bots))


def _tokens(source: Source, path: str, line: str) -> list[str]:
    words = line.split()
    for word in words[:BLOCKS]:
        if not _TOKEN.fullmatch(word.lower()):
            raise source.expected(path, one_of("X, B<hex>, T<hex>, R, F, S, E"), quoted(word))
    if len(words) != BLOCKS:
        wanted = _("{count} blocks in the row").format(count=BLOCKS)
        raise source.expected(path, wanted, str(len(words)))
    return [word.lower() for word in words]


def _chip_masks(token: str) -> list[int]:
    """The chips that the token puts in each of its block's four cells."""
    if token[0] not in _TERRAIN:
        return [0] * 4
    digits = [int(digit, 16) for digit in token[1:] or "f"]
    return digits if len(digits) == 4 else [WHOLE * (digits[0] >> bit & 1) for bit in range(4)]


def _enemies(source: Source, groups: list[str]) -> tuple[str, ...]:
    enemies: list[str] = []
    for index, group in enumerate(groups):
        path = f"$.bots[{index}]"
        if not (parts := re.fullmatch(r"(?:(\d{1,9})\s*\*\s*)?(\w+)", group.strip())):
            raise source.expected(path, _("a count and a kind, such as '7*fast'"), quoted(group))
        add_enemies(source, path, enemies, enemy_kind(source, path, parts[2]), int(parts[1] or 1))
    return tuple(enemies) or standard_enemies(source)
