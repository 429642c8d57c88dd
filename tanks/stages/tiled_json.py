"""Tiled's JSON maps, tilesets and templates, turned into the elements that its XML would have."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from tanks.stages.json_source import typed
from tanks.stages.source import MAX_DEPTH, Place, Source
from tanks.stages.xml_tree import XmlTree

Node = dict[str, Any]

# The keys that hold a list of parts, and each part's tag. A layer names its own.
_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "layers": ""}
_SINGLES = ("tileset", "object", "tileoffset", "text")


def tree_of(source: Source, root: Node, tag: str) -> XmlTree:
    places: dict[Element, Place] = {}

    def add(parent: Element, tag: str, path: str, **attributes: str) -> Element:
        places[child := SubElement(parent, tag, attributes)] = path
        return child

    def element_of(node: Node, tag: str, path: str) -> Element:
        def parts(key: str) -> list[Node]:
            return typed(source, node.get(key, []), list[Node], f"{path}.{key}")

        if path.count(".") > MAX_DEPTH:
            raise source.too_deep(path)
        element = Element(tag, {key: _text(value) for key, value in node.items() if _text(value)})
        places[element] = path
        for key, part_tag in _LISTS.items():
            for index, part in enumerate(parts(key)):
                kind = part_tag or _text(part.get("type")).lower().removeprefix("tile") or "layer"
                element.append(element_of(part, kind, f"{path}.{key}[{index}]"))
        for key in _SINGLES:
            if isinstance(node.get(key), dict):
                element.append(element_of(node[key], key, f"{path}.{key}"))
        for key in ("polygon", "polyline"):
            if pairs := [f"{_text(at.get('x'))},{_text(at.get('y'))}" for at in parts(key)]:
                add(element, key, f"{path}.{key}", points=" ".join(pairs))
        properties, named = add(element, "properties", path), node.get("properties")
        if not isinstance(named, dict):  # It was, before Tiled 1.2.
            named = {_text(each.get("name")): each.get("value") for each in parts("properties")}
        for name, value in named.items():
            add(properties, "property", f"{path}.properties.{name}", name=name, value=_text(value))
        if isinstance(data := node.get("data"), str):
            packing = {"encoding": "base64", "compression": element.get("compression", "")}
            add(element, "data", f"{path}.data", **packing).text = data
        elif isinstance(data, list):
            tiles = add(element, "data", f"{path}.data")
            for index, gid in enumerate(data):
                add(tiles, "tile", f"{path}.data[{index}]", gid=_text(gid))
        return element

    return XmlTree(source, element_of(root, tag, "$"), places)


def _text(value: object) -> str:
    """A JSON value as XML would spell it. Empty for what XML holds in no attribute."""
    match value:
        case bool(flag):
            return str(int(flag))
        case float(number):
            return str(int(number) if number.is_integer() else number)
        case str(text):
            return text
    return ""
