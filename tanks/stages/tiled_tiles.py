"""The terrain of a Tiled map: its tile layers, laid one over another.

They are decoded here, since a library would inflate whatever a stranger's map holds.
"""

import base64
import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from shared.text.i18n import _
from tanks.stages.fields import note_moved_base, one_of, spread
from tanks.stages.legend import (
    BASE_NAME,
    NAMES,
    PARTS,
    Legend,
    LegendNeededError,
    part_of,
    refuse_steel_chips,
    terrain_of,
)
from tanks.stages.source import Place, quoted
from tanks.stages.stage import BASE_CELLS, WHOLE, Cell
from tanks.stages.tiled_files import ID_BITS, Document, bounded, properties_of
from tanks.stages.xml_tree import XmlTree

_FLIP_ACROSS, _FLIP_DOWN, _FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
# Where each of a cell's four chips goes, in the order that Tiled applies the flips.
_FLIPS = ((_FLIP_DIAGONAL, (0, 2, 1, 3)), (_FLIP_ACROSS, (1, 0, 3, 2)), (_FLIP_DOWN, (2, 3, 0, 1)))
_TILE_TYPES = {name: name for name in (*NAMES, BASE_NAME)} | {
    "bush": "trees",
    "base_destroyed": BASE_NAME,
}
_BRICK_VARIANTS = {"full": WHOLE} | PARTS


class _Placed(NamedTuple):
    gid: int
    data: Element
    place: int
    """The tile's position in that layer's data."""

    @property
    def symbol(self) -> str:
        return str(self.gid & ID_BITS)


def read_terrain(
    map: Document, size: int, legend: Legend
) -> tuple[dict[Cell, str], dict[Cell, int]]:
    """Each cell's terrain, and the chips that it has if that is brick."""
    tree, placed = map.tree, spread(_topmost(map.tree, size), size)
    placed = {cell: tile for cell, tile in placed.items() if cell not in BASE_CELLS}
    examples = {tile.symbol: tile for tile in reversed(placed.values())}
    properties = {symbol: _properties(map, tile.gid) for symbol, tile in examples.items()}
    typed = {s: _TILE_TYPES.get(own.get("tile_type", "").lower()) for s, own in properties.items()}
    known = dict(legend) | {symbol: name for symbol, name in typed.items() if name}
    for tile in placed.values():
        if tile.symbol not in known:
            symbols = {cell: tile.symbol for cell, tile in placed.items()}
            wanted = _("tile {id} to have a {name} that is {known}").format(
                id=tile.symbol, name="tile_type", known=one_of(", ".join(_TILE_TYPES))
            )
            found, place = quoted(properties[tile.symbol].get("tile_type", "")), _place(tree, tile)
            needed = LegendNeededError(tree.source, place, symbols, known, size)
            raise needed.after(tree.source.expected(place, wanted, found))
    if any(known[symbol] == BASE_NAME for symbol in examples):
        note_moved_base(tree.source)
    names = {cell: known[tile.symbol] for cell, tile in placed.items()}
    masks = {c: _mask(tree, tile, properties[tile.symbol], names[c]) for c, tile in placed.items()}
    refuse_steel_chips(tree.source, tree.offset(tree.root), names.values(), size)
    return terrain_of(names, size, masks)


def _topmost(tree: XmlTree, size: int) -> dict[Cell, _Placed]:
    layers = bounded(tree, list(_tile_layers(tree, tree.root, [])))
    if not layers:
        raise tree.expected(tree.root, _("a visible tile layer"), _("nothing"))
    placed = {}
    for layer in layers:
        if (data := layer.find("data")) is None:
            raise tree.expected(layer, "<data>", _("nothing"))
        for side in ("width", "height"):
            tree.require(layer, side, str(size), _tiles(size))
        for index, gid in enumerate(_tile_ids(tree, data, size)):
            if gid & ID_BITS:
                placed[index % size, index // size] = _Placed(gid, data, index)
    return placed


def _tile_layers(tree: XmlTree, parent: Element, groups: list[Element]) -> Iterator[Element]:
    """The tile layers from the bottom up, including those in groups."""
    for child in parent:
        name = quoted(child.get("name", ""))
        if child.tag == "group":
            yield from _tile_layers(tree, child, [*groups, child])
        elif child.tag == "imagelayer":
            tree.source.note(_("The image layer {name} was left out.").format(name=name))
        elif child.tag == "layer" and any(e.get("visible") == "0" for e in (*groups, child)):
            tree.source.note(_("The hidden layer {name} was left out.").format(name=name))
        elif child.tag == "layer":
            for element in (*groups, child):
                for offset in ("offsetx", "offsety"):
                    tree.require(element, offset, "0", _("a layer with no offset"))
            yield child


def _properties(map: Document, gid: int) -> dict[str, str]:
    tileset = map.tileset_of(gid)
    tile = tileset.tiles.get(gid & ID_BITS) if tileset else None
    return properties_of(tileset.tree, tile) if tileset and tile is not None else {}


def _tiles(size: int) -> str:
    return _("{size} x {size} tiles").format(size=size)


def _tile_ids(tree: XmlTree, data: Element, size: int) -> list[int]:
    match data.get("encoding", "xml").lower():
        case "base64":
            return _inflated(tree, data, size)
        case "csv":
            return _numbers(tree, data, (data.text or "").split(","), size)
        case "xml":
            return _numbers(tree, data, [tile.get("gid", "0") for tile in data], size)
        case other:
            raise tree.expected(data, one_of("csv, base64"), quoted(other))


def _numbers(tree: XmlTree, data: Element, words: list[str], size: int) -> list[int]:
    ids = [word.strip() for word in words]
    if ids and not ids[-1]:
        ids.pop()
    for index, word in enumerate(ids[: size * size]):
        if not re.fullmatch(r"[0-9]{1,10}", word) or int(word) >> 32:
            place = _place(tree, _Placed(0, data, index))
            raise tree.source.expected(place, _("a tile number"), quoted(word))
    if len(ids) != size * size:
        raise tree.expected(data, _tiles(size), str(len(ids)))
    return [int(word) for word in ids]


def _inflated(tree: XmlTree, data: Element, size: int) -> list[int]:
    """Inflating stops one byte past the size of a whole layer."""
    layer = struct.Struct(f"<{size * size}I")
    compression = data.get("compression", "").lower()
    if compression not in ("", "zlib", "gzip"):
        raise tree.expected(data, _("zlib, gzip or no compression"), quoted(compression))
    try:
        raw = base64.b64decode("".join((data.text or "").split()), validate=True)
        if compression:
            inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            raw = inflater.decompress(raw, layer.size + 1)
            if len(raw) <= layer.size and not inflater.eof:
                raise zlib.error
    except (ValueError, zlib.error):
        raise tree.expected(data, _tiles(size), _("damaged data")) from None
    if len(raw) != layer.size:
        found = _("data that inflates past that") if len(raw) > layer.size else str(len(raw) // 4)
        raise tree.expected(data, _tiles(size), found)
    return list(layer.unpack(raw))


def _place(tree: XmlTree, tile: _Placed) -> Place:
    """Where a layer's tile is written, as nearly as its encoding lets us say."""
    data, place = tile.data, tree.offset(tile.data)
    if data.get("encoding", "").lower() != "csv" or isinstance(place, str):
        return tree.offset(data[tile.place] if tile.place < len(data) else data)
    start = tree.source.text.index(">", place) + 1
    earlier = re.compile(rf"(?:[^,<]*,){{{tile.place}}}\s*").match(tree.source.text, start)
    return earlier.end() if earlier else start


def _mask(tree: XmlTree, tile: _Placed, properties: dict[str, str], name: str) -> int:
    variant = properties.get("brick_variant", "").lower() or "full"
    if variant not in _BRICK_VARIANTS:
        wanted = _("tile {id} to have a {name} that is {known}").format(
            id=tile.symbol, name="brick_variant", known=one_of(", ".join(_BRICK_VARIANTS))
        )
        raise tree.source.expected(_place(tree, tile), wanted, quoted(variant))
    mask = _BRICK_VARIANTS[variant] & part_of(name)
    for flip, places in _FLIPS:
        if tile.gid & flip:
            mask = sum((mask >> bit & 1) << place for bit, place in enumerate(places))
    return mask
