"""Tiled maps, as StefanBS/battle-city-clone has them and as our template makes them."""

import re
from pathlib import Path

from shared.text.i18n import _
from tanks.kinds import enemy_kinds
from tanks.stages.fields import (
    SIZES,
    add_enemies,
    kind_named,
    note_unknown_key,
    stage_name,
    with_points,
)
from tanks.stages.legend import Legend
from tanks.stages.source import Place, quoted
from tanks.stages.stage import (
    BLANK_ROWS,
    MAX_ENEMIES,
    STANDARD_CARRIERS,
    STANDARD_ENEMIES,
    Stage,
    paint,
)
from tanks.stages.tiled_files import Document, properties_of
from tanks.stages.tiled_objects import spawn_points
from tanks.stages.tiled_tiles import read_terrain
from tanks.stages.xml_tree import XmlTree

_NAME, _CARRIERS = "name", "powerup_carriers"


def read_tiled(tree: XmlTree, folder: Path | None, legend: Legend) -> Stage:
    """`folder` is where the map's tilesets and templates are looked for."""
    root = tree.root
    if root.tag != "map":
        raise tree.expected(root, _("a Tiled <map>"), quoted(f"<{root.tag}>"))
    tree.require(root, "orientation", "orthogonal", _("an orthogonal map"))
    tree.require(root, "infinite", "0", _("a map of fixed size"))
    size = next((n for n in SIZES if root.get("width", "").strip() == str(n)), SIZES[0])
    for side in ("width", "height"):
        tree.require(root, side, str(size), _("26 x 26 tiles, or 13 x 13"))
    map = Document(tree, folder, {})
    cells, chips = read_terrain(map, size, legend)
    properties = properties_of(tree, root)
    enemies = _enemies(tree, properties)
    stage = Stage(
        name=stage_name(tree.source, properties.get(_NAME, "")),
        rows=paint(BLANK_ROWS, cells),
        chips=tuple(chips.items()),
        enemies=enemies,
        carriers=_carriers(tree, properties.get(_CARRIERS, ""), len(enemies)),
    )
    return with_points(stage, *spawn_points(map, size))


def _offset_of(tree: XmlTree, name: str) -> Place:
    """Where the map's property of that name is written."""
    entries = tree.root.findall("properties/property")
    return next(tree.offset(e) for e in entries if e.get("name", "").strip().lower() == name)


def _whole_number(tree: XmlTree, name: str, text: str) -> int:
    if not (number := re.fullmatch(r"(\d{1,9})(?:\.0)?", text)):
        raise tree.source.expected(_offset_of(tree, name), _("a whole number"), quoted(text))
    return int(number[1])


def _enemies(tree: XmlTree, properties: dict[str, str]) -> tuple[str, ...]:
    enemies: list[str] = []
    for name, text in properties.items():
        if name.startswith("enemy_") and (kind := kind_named(name.removeprefix("enemy_"))):
            count = _whole_number(tree, name, text or "0")
            add_enemies(tree.source, _offset_of(tree, name), enemies, kind, count)
        elif name not in (_NAME, _CARRIERS):
            note_unknown_key(tree.source, name)
    return tuple(sorted(enemies, key=enemy_kinds().index)) or STANDARD_ENEMIES


def _carriers(tree: XmlTree, text: str, enemy_count: int) -> tuple[int, ...]:
    if text.lower() == "none":
        return ()
    words = re.findall(r"[^\s,，;\[\]]+", text)
    if len(words) > MAX_ENEMIES:
        wanted = _("at most {count} enemies").format(count=MAX_ENEMIES)
        raise tree.source.expected(_offset_of(tree, _CARRIERS), wanted, str(len(words)))
    carriers = tuple(_whole_number(tree, _CARRIERS, word) for word in words)
    if any(index >= enemy_count for index in carriers):
        tree.source.note(_("Carriers past the last enemy were left out."))
    return carriers or STANDARD_CARRIERS
