"""Tiled maps (TMX), as StefanBS/battle-city-clone has them and as our template makes them."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from pytiled_parser.parsers.tmx.tiled_object import parse as parse_object

from shared.i18n import _
from tanks.stages.fields import (
    KIND_NAMES,
    add_enemies,
    add_point,
    nearest_cell,
    note_unknown_key,
    one_of,
    stage_name,
    with_points,
)
from tanks.stages.source import Source, quoted
from tanks.stages.stage import (
    BLANK_ROWS,
    ENEMY_KINDS,
    MAX_ENEMIES,
    SIZE,
    STANDARD_CARRIERS,
    STANDARD_ENEMIES,
    STANDARD_PLAYER_POINTS,
    Cell,
    Stage,
    paint,
)
from tanks.stages.tiled_tiles import layers, properties_of, read_terrain
from tanks.stages.xml_tree import XmlTree

_SPAWN_GROUP = "spawn_points"
_SPAWN_NAMES = ("enemy_spawn", "player_spawn", "player_spawn_2")


def read_tiled(source: Source, folder: Path) -> Stage:
    """`folder` is where the map's tileset is looked for."""
    tree = XmlTree(source)
    root = tree.root
    if root.tag != "map":
        raise tree.expected(root, _("a Tiled <map>"), quoted(f"<{root.tag}>"))
    tree.require(root, "orientation", "orthogonal", _("an orthogonal map"))
    tree.require(root, "infinite", "0", _("a map of fixed size"))
    for side in ("width", "height"):
        tree.require(root, side, str(SIZE), _("26 x 26 tiles"))
    cells, chips = read_terrain(tree, folder)
    properties = properties_of(tree, root)
    enemies = _enemies(tree, properties)
    stage = Stage(
        name=stage_name(source, properties.get("name", "")),
        rows=paint(BLANK_ROWS, cells),
        chips=tuple(chips.items()),
        enemies=enemies,
        carriers=_carriers(tree, properties.get("powerup_carriers", ""), len(enemies)),
    )
    return with_points(stage, *_spawn_points(tree))


def _offset_of(tree: XmlTree, name: str) -> int:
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
        if not name.startswith("enemy_"):
            continue
        if kind := KIND_NAMES.get(name.removeprefix("enemy_")):
            count = _whole_number(tree, name, text or "0")
            add_enemies(tree.source, _offset_of(tree, name), enemies, kind, count)
        else:
            note_unknown_key(tree.source, name)
    return tuple(sorted(enemies, key=ENEMY_KINDS.index)) or STANDARD_ENEMIES


def _carriers(tree: XmlTree, text: str, enemy_count: int) -> tuple[int, ...]:
    if text.lower() == "none":
        return ()
    words = re.findall(r"[^\s,，;\[\]]+", text)
    if len(words) > MAX_ENEMIES:
        wanted = _("at most {count} enemies").format(count=MAX_ENEMIES)
        raise tree.source.expected(_offset_of(tree, "powerup_carriers"), wanted, str(len(words)))
    carriers = tuple(_whole_number(tree, "powerup_carriers", word) for word in words)
    if any(index >= enemy_count for index in carriers):
        tree.source.note(_("Carriers past the last enemy were left out."))
    return carriers or STANDARD_CARRIERS


def _spawn_points(tree: XmlTree) -> tuple[list[Cell], list[Cell]]:
    found: dict[str, list[Cell]] = {name: [] for name in _SPAWN_NAMES}
    for group in layers(tree, tree.root, "objectgroup"):
        for marker in group.findall("object"):
            name = (marker.get("name") or marker.get("class") or marker.get("type") or "").strip()
            if (points := found.get(name.lower())) is None:
                if group.get("name", "").strip().lower() == _SPAWN_GROUP:
                    raise tree.expected(marker, one_of(", ".join(_SPAWN_NAMES)), quoted(name))
            elif points and points is not found["enemy_spawn"]:
                raise tree.expected(marker, _("one {name}").format(name=name), _("more"))
            else:
                point = _top_left(tree, marker)
                add_point(tree.source, tree.offset(marker), points, point, enemy=True)
    enemy, first, second = found.values()
    if second and not first:
        first = [point for point in STANDARD_PLAYER_POINTS if point not in second][:1]
    return enemy, first + second


def _top_left(tree: XmlTree, marker: Element) -> Cell:
    sizes = {name: str(tree.number(marker, name, "0")) for name in ("width", "height")}
    place = {name: str(tree.number(marker, name)) for name in ("x", "y")}
    shape = parse_object(Element("object", {"id": "0", **sizes, **place}), "utf-8")
    x, y = shape.coordinates
    if "gid" in marker.attrib:  # Tiled places an object that shows a tile by its bottom edge.
        y -= shape.size.height
    across, down = (max(1, tree.number(tree.root, f"tile{side}")) for side in ("width", "height"))
    return nearest_cell(tree.source, x / across, y / down)
