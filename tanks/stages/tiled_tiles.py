"""The terrain of a Tiled map: its tilesets, and its tile layers laid one over another.

pytiled-parser is handed only cleaned, bounded elements, so it never opens or inflates anything
that has not been checked.
"""

import base64
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from pytiled_parser import TileLayer
from pytiled_parser.parsers.tmx.layer import parse as parse_layer
from pytiled_parser.parsers.tmx.properties import parse as parse_properties

from shared.i18n import _
from tanks.stages.fields import note_moved_base, one_of
from tanks.stages.source import StageError, load_source, quoted
from tanks.stages.stage import BASE_CELLS, BRICK, EMPTY, ICE, SIZE, STEEL, TREES, WATER, WHOLE, Cell
from tanks.stages.xml_tree import XmlTree

MAX_PARTS = 16  # tilesets, and tile layers
LAYER_BYTES = 4 * SIZE * SIZE

_FLIP_ACROSS, _FLIP_DOWN, _FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
_ID_BITS = (1 << 28) - 1
# Where each of a cell's four chips goes, in the order that Tiled applies the flips.
_FLIPS = ((_FLIP_DIAGONAL, (0, 2, 1, 3)), (_FLIP_ACROSS, (1, 0, 3, 2)), (_FLIP_DOWN, (2, 3, 0, 1)))
_TERRAIN = {
    **{"brick": BRICK, "steel": STEEL, "water": WATER, "bush": TREES, "trees": TREES, "ice": ICE},
    **{"empty": EMPTY, "base": EMPTY, "base_destroyed": EMPTY},
}
_BRICK_VARIANTS = {"full": WHOLE, "top": 0b0011, "bottom": 0b1100, "left": 0b0101, "right": 0b1010}

Tiles = dict[int, dict[str, str]]
"""The properties of each tile, by its id in the map."""


def properties_of(tree: XmlTree, element: Element) -> dict[str, str]:
    """As text, by lower-case name."""
    cleaned = Element("properties")
    for entry in element.findall("properties/property"):
        if "name" not in entry.attrib:
            raise tree.expected(entry, _("a property with a name"), _("nothing"))
        # With no type, a value stays as it was typed instead of being rounded or parsed.
        untyped = {name: value for name, value in entry.items() if name != "type"}
        SubElement(cleaned, "property", untyped).text = entry.text
    found = parse_properties(cleaned)
    return {name.strip().lower(): str(value).strip() for name, value in found.items()}


def layers(tree: XmlTree, parent: Element, tag: str) -> Iterator[Element]:
    """The layers of one kind, from the bottom up, through any groups."""
    for child in parent:
        if child.tag not in (tag, "group"):
            continue
        if tag == "layer" and child.get("visible") == "0":
            note = _("The hidden layer {name} was left out.")
            tree.source.note(note.format(name=quoted(child.get("name", ""))))
            continue
        for offset in ("offsetx", "offsety"):
            tree.require(child, offset, "0", _("a layer with no offset"))
        yield from layers(tree, child, tag) if child.tag == "group" else [child]


def read_terrain(tree: XmlTree, folder: Path) -> tuple[dict[Cell, str], dict[Cell, int]]:
    tile_layers = _bounded(tree, list(layers(tree, tree.root, "layer")))
    if not tile_layers:
        raise tree.expected(tree.root, _("a visible tile layer"), _("nothing"))
    tiles: Tiles = {}
    for tileset in _bounded(tree, tree.root.findall("tileset")):
        tiles |= _tileset(tree, tileset, folder)
    cells: dict[Cell, str] = {}
    chips: dict[Cell, int] = {}
    for layer in tile_layers:
        for index, gid in enumerate(_tile_ids(tree, layer)):
            if gid & _ID_BITS:
                cell = (index % SIZE, index // SIZE)
                cells[cell], chips[cell] = _meaning(tree, layer, cell, gid, tiles)
    return cells, chips


def _bounded(tree: XmlTree, parts: list[Element]) -> list[Element]:
    if len(parts) > MAX_PARTS:
        wanted = _("at most {count} of <{tag}>").format(count=MAX_PARTS, tag=parts[0].tag)
        raise tree.expected(parts[MAX_PARTS], wanted, str(len(parts)))
    return parts


def _tileset(tree: XmlTree, tileset: Element, folder: Path) -> Tiles:
    first = int(tree.number(tileset, "firstgid"))
    if (name := tileset.get("source")) is not None:
        tree = _external_tileset(tree, tileset, folder, name.replace("\\", "/"))
        tileset = tree.root
    tiles = tileset.findall("tile")
    return {first + int(tree.number(tile, "id")): properties_of(tree, tile) for tile in tiles}


def _external_tileset(tree: XmlTree, tileset: Element, folder: Path, name: str) -> XmlTree:
    def unusable(cause: str) -> StageError:
        reason = _("expected the tileset at '{name}', but: {cause}").format(name=name, cause=cause)
        return tree.source.error(tree.offset(tileset), reason)

    # A map may be a stranger's, so it cannot send us to a network share, a pipe or a device.
    try:
        is_there = not name.startswith("//") and (folder / name).is_file()
    except OSError:
        is_there = False
    if not is_there:
        raise unusable(_("there is no such file"))
    try:
        external = XmlTree(load_source(folder / name))
    except StageError as problem:
        raise unusable(problem.detail) from None
    if external.root.tag != "tileset":
        raise unusable(_("it is not a .tsx tileset"))
    return external


def _tile_ids(tree: XmlTree, layer: Element) -> list[int]:
    if (data := layer.find("data")) is None:
        raise tree.expected(layer, "<data>", _("nothing"))
    for side in ("width", "height"):
        tree.require(layer, side, str(SIZE), _("26 x 26 tiles"))
    cleaned = Element("layer", width=str(SIZE), height=str(SIZE))
    match data.get("encoding", "xml").lower():
        case "base64":
            SubElement(cleaned, "data", encoding="base64").text = _inflated(tree, data)
        case "csv":
            SubElement(cleaned, "data").text = _csv(tree, data, (data.text or "").split(","))
        case "xml":
            SubElement(cleaned, "data").text = _csv(tree, data, [t.get("gid", "0") for t in data])
        case other:
            raise tree.expected(data, one_of("csv, base64"), quoted(other))
    parsed = parse_layer(cleaned, "utf-8")
    assert isinstance(parsed, TileLayer) and parsed.data
    return [gid for row in parsed.data for gid in row]


def _csv(tree: XmlTree, data: Element, words: list[str]) -> str:
    ids = [word.strip() for word in words]
    if ids and not ids[-1]:
        ids.pop()
    for index, word in enumerate(ids[: SIZE * SIZE]):
        if not re.fullmatch(r"[0-9]{1,10}", word) or int(word) >> 32:
            raise tree.source.expected(_place(tree, data, index), _("a tile number"), quoted(word))
    if len(ids) != SIZE * SIZE:
        raise tree.expected(data, _("26 x 26 tiles"), str(len(ids)))
    return ",".join(ids)


def _inflated(tree: XmlTree, data: Element) -> str:
    """The layer as plain base64. Inflating stops one byte past the size of a whole layer."""
    compression = data.get("compression", "").lower()
    if compression not in ("", "zlib", "gzip"):
        raise tree.expected(data, _("zlib, gzip or no compression"), quoted(compression))
    try:
        raw = base64.b64decode("".join((data.text or "").split()), validate=True)
        if compression:
            inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            raw = inflater.decompress(raw, LAYER_BYTES + 1)
            if len(raw) <= LAYER_BYTES and not inflater.eof:
                raise zlib.error
    except (ValueError, zlib.error):
        raise tree.expected(data, _("26 x 26 tiles"), _("damaged data")) from None
    if len(raw) != LAYER_BYTES:
        found = _("data that inflates past that") if len(raw) > LAYER_BYTES else str(len(raw) // 4)
        raise tree.expected(data, _("26 x 26 tiles"), found)
    return base64.b64encode(raw).decode()


def _place(tree: XmlTree, data: Element, index: int) -> int:
    """Where a layer's tile is written, as nearly as its encoding lets us say."""
    if data.get("encoding", "").lower() != "csv":
        return tree.offset(data)
    start = tree.source.text.index(">", tree.offset(data)) + 1
    earlier = re.compile(rf"(?:[^,<]*,){{{index}}}\s*").match(tree.source.text, start)
    return earlier.end() if earlier else start


def _meaning(tree: XmlTree, layer: Element, cell: Cell, gid: int, tiles: Tiles) -> tuple[str, int]:
    """A tile's terrain, and the chips that it has if that is brick."""
    tile = tiles.get(gid & _ID_BITS, {})
    kind, variant = tile.get("tile_type", "").lower(), tile.get("brick_variant", "").lower()
    if cell in BASE_CELLS:
        return EMPTY, WHOLE
    for name, value, known in (
        ("tile_type", kind, _TERRAIN),
        ("brick_variant", variant or "full", _BRICK_VARIANTS),
    ):
        if value not in known:
            wanted = _("tile {id} to have a {name} that is {known}")
            wanted = wanted.format(id=gid & _ID_BITS, name=name, known=one_of(", ".join(known)))
            place = _place(tree, layer.findall("data")[0], cell[1] * SIZE + cell[0])
            raise tree.source.expected(place, wanted, quoted(value))
    if kind.startswith("base"):
        note_moved_base(tree.source)
    mask = _BRICK_VARIANTS[variant or "full"]
    for flip, places in _FLIPS:
        if gid & flip:
            mask = sum((mask >> bit & 1) << place for bit, place in enumerate(places))
    return _TERRAIN[kind], mask
