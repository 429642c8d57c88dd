"""What a Tiled map draws on: its tilesets and templates, inside it or in files of their own."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from shared.text.i18n import _
from tanks.stages.json_source import parse_json
from tanks.stages.source import StageError, load_source
from tanks.stages.tiled_json import tree_of
from tanks.stages.xml_tree import XmlTree, parse_xml

MAX_PARTS = 16  # tilesets, templates, and tile layers
ID_BITS = (1 << 28) - 1  # of a tile's number; the rest say how it is flipped


def properties_of(tree: XmlTree, element: Element) -> dict[str, str]:
    """The properties as they were typed, by lower-case name."""
    found = {}
    for entry in element.findall("properties/property"):
        if "name" not in entry.attrib:
            raise tree.expected(entry, _("a property with a name"), _("nothing"))
        found[entry.attrib["name"].strip().lower()] = entry.get("value", entry.text or "").strip()
    return found


def class_of(element: Element) -> str:
    """Tiled 1.9 wrote "class"; the versions on either side of it write "type"."""
    return (element.get("class") or element.get("type") or "").strip()


def bounded(tree: XmlTree, parts: list[Element]) -> list[Element]:
    if len(parts) > MAX_PARTS:
        wanted = _("at most {count} of <{tag}>").format(count=MAX_PARTS, tag=parts[0].tag)
        raise tree.expected(parts[MAX_PARTS], wanted, str(len(parts)))
    return parts


@dataclass(frozen=True)
class Tileset:
    first: int
    tree: XmlTree
    element: Element
    tiles: dict[int, Element]
    """The tiles that it describes, by their number in the map."""


class Document:
    """A map or a template, with the files that it names."""

    def __init__(self, tree: XmlTree, folder: Path | None, opened: dict[Path, XmlTree]) -> None:
        """`opened` is shared by a map and its templates, to bound what they read between them."""
        self.tree, self._folder, self._opened = tree, folder, opened
        self._templates: dict[Path, Document] = {}
        self._tilesets = [self._tileset(e) for e in bounded(tree, tree.root.findall("tileset"))]

    def tileset_of(self, gid: int) -> Tileset | None:
        below = [tileset for tileset in self._tilesets if tileset.first <= gid & ID_BITS]
        return max(below, key=lambda tileset: tileset.first, default=None)

    def template_of(self, marker: Element) -> "Document":
        path, tree = self._open(marker, "template", "template")
        if path not in self._templates:
            try:
                self._templates[path] = Document(tree, path.parent, self._opened)
            except StageError as problem:
                raise self._unusable(marker, "template", "template", problem.detail) from None
        return self._templates[path]

    def _tileset(self, element: Element) -> Tileset:
        tree, first = self.tree, int(self.tree.number(element, "firstgid"))
        if "source" in element.attrib:
            _path, tree = self._open(element, "source", "tileset")
            element = tree.root
        tiles = {first + int(tree.number(tile, "id")): tile for tile in element.findall("tile")}
        return Tileset(first, tree, element, tiles)

    def _open(self, element: Element, attribute: str, tag: str) -> tuple[Path, XmlTree]:
        name = element.attrib[attribute].replace("\\", "/")
        try:
            # A map may be a stranger's, so it cannot send us to a network share, pipe or device.
            if not self._folder or name.startswith("//") or not (self._folder / name).is_file():
                raise FileNotFoundError
            path = self._folder / name
            if path not in self._opened:
                self._opened[path] = self._load(path, tag)
        except OSError:
            raise self._unusable(element, attribute, tag, _("there is no such file")) from None
        except StageError as problem:
            raise self._unusable(element, attribute, tag, problem.detail) from None
        if self._opened[path].root.tag != tag:
            raise self._unusable(element, attribute, tag, _("it is another kind of file"))
        return path, self._opened[path]

    def _load(self, path: Path, tag: str) -> XmlTree:
        if len(self._opened) == 2 * MAX_PARTS:
            raise StageError("", _("the map names too many files"))
        source = load_source(path)
        source.values = self.tree.source.values  # one allowance for a map and all that it names
        if source.text.lstrip().startswith("{"):
            root = parse_json(source)
            tree = tree_of(source, root, str(root.get("type", tag)).lower())
        else:
            tree = parse_xml(source)
        self.tree.source.values = source.values
        return tree

    def _unusable(self, element: Element, attribute: str, tag: str, cause: str) -> StageError:
        reason = _("expected a <{tag}> at '{name}', but: {cause}")
        reason = reason.format(tag=tag, name=element.attrib[attribute][:200], cause=cause)
        return self.tree.source.error(self.tree.offset(element), reason)
