"""Block JSON, from feichao93/battle-city: 13 rows of 13 tokens, one for each block."""

import re
from itertools import islice

from shared.text.i18n import _
from tanks.stages.fields import (
    add_enemies,
    enemy_kind,
    note_moved_base,
    one_of,
    stage_name,
    standard_enemies,
)
from tanks.stages.json_tree import Node
from tanks.stages.source import quoted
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


def read_block_json(root: Node) -> Stage:
    rows = root.items("map")
    if len(rows) != BLOCKS:
        wanted = _("{count} rows").format(count=BLOCKS)
        raise root.source.expected(root.need("map").offset, wanted, str(len(rows)))
    cells: dict[Cell, str] = {}
    chips: dict[Cell, int] = {}
    for row, line in enumerate(rows):
        for column, token in enumerate(_tokens(line)):
            corner = (2 * column, 2 * row)
            if token[0] == "e" and corner != BASE:
                note_moved_base(root.source)
            for cell, mask in zip(footprint(corner), _chip_masks(token), strict=True):
                if mask:
                    cells[cell], chips[cell] = _TERRAIN[token[0]], mask
    return Stage(_name(root), paint(BLANK_ROWS, cells), tuple(chips.items()), _enemies(root))


def _tokens(line: Node) -> list[str]:
    words = line.text().lower().split()
    for word in islice(re.finditer(r"\S+", line.text()), BLOCKS):
        if not _TOKEN.fullmatch(word[0].lower()):
            wanted = one_of("X, B<hex>, T<hex>, R, F, S, E")
            raise line.source.expected(line.offset + 1 + word.start(), wanted, quoted(word[0]))
    if len(words) != BLOCKS:
        wanted = _("{count} blocks in the row").format(count=BLOCKS)
        raise line.source.expected(line.offset, wanted, str(len(words)))
    return words


def _chip_masks(token: str) -> list[int]:
    """The chips that the token puts in each of its block's four cells."""
    if token[0] not in _TERRAIN:
        return [0] * 4
    digits = [int(digit, 16) for digit in token[1:] or "f"]
    return digits if len(digits) == 4 else [WHOLE * (digits[0] >> bit & 1) for bit in range(4)]


def _name(root: Node) -> str:
    if not (name := root.find("name")):
        return ""
    return stage_name(root.source, f"{name.value:g}" if type(name.value) is float else name.text())


def _enemies(root: Node) -> tuple[str, ...]:
    enemies: list[str] = []
    for group in root.items("bots"):
        if not (parts := re.fullmatch(r"(?:(\d{1,9})\s*\*\s*)?(\w+)", group.text().strip())):
            raise group.expected(_("a count and a kind, such as '7*fast'"))
        kind = enemy_kind(root.source, group.offset + 1 + parts.start(2), parts[2])
        add_enemies(root.source, group.offset, enemies, kind, int(parts[1] or 1))
    return tuple(enemies) or standard_enemies(root.source)
