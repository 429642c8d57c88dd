"""Tiled's JSON maps, tilesets and templates, turned into the elements that its XML would have."""

from xml.etree.ElementTree import Element, SubElement

from shared.text.i18n import _
from tanks.stages.json_tree import Node
from tanks.stages.xml_tree import XmlTree

_LAYER_TAGS = {"tilelayer": "layer"}
# The keys that hold a list of parts, and each part's tag.
_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "layers": ""}
_SINGLES = ("tileset", "object", "tileoffset", "text")


def tree_of(root: Node, tag: str) -> XmlTree:
    offsets: dict[Element, int] = {}
    return XmlTree(root.source, _element(root, tag, offsets), offsets)


def _element(node: Node, tag: str, offsets: dict[Element, int]) -> Element:
    members = node.members()
    element = Element(tag, {key: _text(value) for key, value in members.items() if _text(value)})
    offsets[element] = node.offset

    def add(parent: Element, child_tag: str, at: Node, **attributes: str) -> Element:
        child = SubElement(parent, child_tag, attributes)
        offsets[child] = at.offset
        return child

    for key, part_tag in _LISTS.items():
        for part in node.items(key):
            kind = part_tag or part.need("type").text().lower()
            element.append(_element(part, _LAYER_TAGS.get(kind, kind), offsets))
    for key in _SINGLES:
        if (single := node.find(key)) and isinstance(single.value, dict):
            element.append(_element(single, key, offsets))
    for key in ("polygon", "polyline"):
        if corners := node.items(key):
            pairs = (
                f"{corner.need('x').number()},{corner.need('y').number()}" for corner in corners
            )
            add(element, key, corners[0], points=" ".join(pairs))
    if found := node.find("properties"):
        properties = add(element, "properties", found)
        for name, value in _properties(found):
            add(properties, "property", value, name=name, value=_text(value))
    if data := node.find("data"):
        if isinstance(data.value, str):
            packing = {"encoding": "base64", "compression": element.get("compression", "")}
            add(element, "data", data, **packing).text = data.value
        else:
            tiles = add(element, "data", data)
            for tile in data.items():
                add(tiles, "tile", tile, gid=_text(tile))
    return element


def _properties(node: Node) -> list[tuple[str, Node]]:
    if isinstance(node.value, dict):  # before Tiled 1.2
        return list(node.value.items())
    if not isinstance(node.value, list):
        raise node.expected(_("a list in [ ]"))
    return [(entry.need("name").text(), entry.find("value") or entry) for entry in node.value]


def _text(node: Node) -> str:
    """As XML would have it. Empty for what XML holds in no attribute."""
    match node.value:
        case bool(flag):
            return str(int(flag))
        case float(number):
            return str(int(number) if number.is_integer() else number)
        case str(text):
            return text
    return ""
