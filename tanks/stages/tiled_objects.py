"""A Tiled map's spawn points: which objects they are, and where Tiled itself shows them."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from shared.rules.geometry import Point
from shared.text.i18n import _
from tanks.stages.fields import add_point, nearest_cell, one_of
from tanks.stages.source import quoted
from tanks.stages.stage import SIZE, STANDARD_PLAYER_POINTS, Cell
from tanks.stages.tiled_files import ID_BITS, Document, Tileset, class_of, properties_of
from tanks.stages.xml_tree import XmlTree

_SPAWN_GROUP = "spawn_points"
_ENEMY = "enemy_spawn"
_PLAYERS = ("player_spawn", "player_spawn_2", "player_spawn_3", "player_spawn_4")
_SPAWNS = (_ENEMY, *_PLAYERS)
# Where a tile object's own point lies in it, as a share of its width and of its height.
_ANCHORS = {
    "unspecified": (0, 1),
    **{"topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0)},
    **{"left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5)},
    **{"bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1)},
}


class _Object:
    """An object, with whatever it leaves unsaid taken from its template and then its tile."""

    def __init__(self, map: Document, element: Element) -> None:
        self._parts = [(map, element)]
        if element.get("template"):
            template = map.template_of(element)
            self._parts += [(template, base) for base in template.tree.root.findall("object")[:1]]
        self._gid = int(self._number("gid"))
        # A tile's number counts in the tilesets of the file that gives it.
        self._tileset = self._giver("gid")[0].tileset_of(self._gid) if self._gid else None

    @property
    def labels(self) -> list[str]:
        """Its name and its class, whichever it has."""
        tile = self._tile()
        classes = [class_of(element) for _document, element in self._parts]
        classes.append("" if tile is None else class_of(tile))
        name = self._giver("name")[1].get("name", "").strip()
        return list(filter(None, (name, next(filter(None, classes), ""))))

    @property
    def has_properties(self) -> bool:
        return any(properties_of(document.tree, element) for document, element in self._parts)

    def top_left(self) -> Point:
        """The top left of the object's bounds, in px. It turns clockwise about its own point."""
        turn = math.radians(self._number("rotation") % 360)
        cos, sin = round(math.cos(turn), 9), round(math.sin(turn), 9)
        corners = [(x * cos - y * sin, x * sin + y * cos) for x, y in self._corners()]
        left, top = (min(along) for along in zip(*corners, strict=True))
        return self._number("x") + left, self._number("y") + top

    def _corners(self) -> list[Point]:
        """The object's corners before it is turned, relative to its own point."""
        for document, element in self._parts:
            for shape in element:
                if shape.tag in ("polygon", "polyline"):
                    return _points(document.tree, shape)
        left = top = 0.0
        width, height = self._number("width"), self._number("height")
        if self._tileset:
            left, top, width, height = self._tile_box(self._tileset, width, height)
        elif self._gid:
            top = -height
        return [(x, y) for x in (left, left + width) for y in (top, top + height)]

    def _tile_box(self, tileset: Tileset, width: float, height: float) -> tuple[float, ...]:
        tree, element, tile = tileset.tree, tileset.element, self._tile()
        own = [tree.number(element, f"tile{side}", "0") for side in ("width", "height")]
        if tile is not None and (image := tile.find("image")) is not None:
            own = [tree.number(image, side, "0") for side in ("width", "height")]
        elif tile is not None and "imagewidth" in tile.attrib:
            own = [tree.number(tile, f"image{side}", "0") for side in ("width", "height")]
        width, height = width or own[0], height or own[1]
        alignment = element.get("objectalignment", "unspecified").strip().lower()
        if alignment not in _ANCHORS:
            raise tree.expected(element, one_of(", ".join(_ANCHORS)), quoted(alignment))
        left, top = -_ANCHORS[alignment][0] * width, -_ANCHORS[alignment][1] * height
        if (offset := element.find("tileoffset")) is not None:  # it is stretched with the tile
            left += tree.number(offset, "x", "0") * (width / own[0] if own[0] else 1)
            top += tree.number(offset, "y", "0") * (height / own[1] if own[1] else 1)
        return left, top, width, height

    def _tile(self) -> Element | None:
        return self._tileset.tiles.get(self._gid & ID_BITS) if self._tileset else None

    def _giver(self, attribute: str) -> tuple[Document, Element]:
        return next((part for part in self._parts if attribute in part[1].attrib), self._parts[0])

    def _number(self, attribute: str) -> float:
        document, element = self._giver(attribute)
        return document.tree.number(element, attribute, "0")


def spawn_points(map: Document, tiles_across: int) -> tuple[list[Cell], list[Cell]]:
    """The enemies', and the players'."""
    tree, source = map.tree, map.tree.source
    across, down = (
        max(1, tree.number(tree.root, f"tile{side}")) * tiles_across / SIZE
        for side in ("width", "height")
    )
    found: dict[str, list[Cell]] = {name: [] for name in _SPAWNS}
    for group, (right, lower) in _object_layers(tree, tree.root, (0, 0)):
        for element in group.findall("object"):
            marker = _Object(map, element)
            if not (role := _role(tree, group, element, marker.labels)):
                continue
            if found[role] and role != _ENEMY:
                raise tree.expected(element, _("one {name}").format(name=role), _("more"))
            if marker.has_properties:
                source.note(_("The properties of {name} were not read.").format(name=quoted(role)))
            x, y = marker.top_left()
            point = nearest_cell(source, (x + right) / across, (y + lower) / down)
            add_point(source, tree.offset(element), found[role], point)
    enemy, first, second, *others = found.values()
    later = [point for points in others for point in points]
    spare = [point for point in STANDARD_PLAYER_POINTS if point not in first + second + later]
    if (second or later) and not first:
        first = spare[:1]
    if later and not second:
        second = [point for point in spare if point not in first][-1:]
    return enemy, first + second + later


def _role(tree: XmlTree, group: Element, element: Element, labels: list[str]) -> str | None:
    roles = {label.lower() for label in labels}.intersection(_SPAWNS)
    name = quoted(", ".join(labels))
    # A class may say only that it is a player's, and the name whose.
    if len(roles) > 1 and _ENEMY not in roles:
        roles.discard(_PLAYERS[0])
    if len(roles) == 1:
        return roles.pop()
    if roles or group.get("name", "").strip().lower() == _SPAWN_GROUP:
        raise tree.expected(element, one_of(", ".join(_SPAWNS)), name)
    note = _("The object {name} is not a spawn point, and was left out.")
    tree.source.note(note.format(name=name if labels else element.get("id", "?")[:9]))
    return None


def _object_layers(tree: XmlTree, parent: Element, at: Point) -> Iterator[tuple[Element, Point]]:
    """Each object layer with its offset, which includes those of the groups that it is in."""
    for child in parent:
        if child.tag in ("objectgroup", "group"):
            x, y = (tree.number(child, name, "0") for name in ("offsetx", "offsety"))
            moved = at[0] + x, at[1] + y
            if child.tag == "group":
                yield from _object_layers(tree, child, moved)
            else:
                yield child, moved


def _points(tree: XmlTree, shape: Element) -> list[Point]:
    text = shape.get("points", "")
    try:
        points = [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]
    except ValueError:
        points = []
    if not points or not all(math.isfinite(x + y) for x, y in points):
        raise tree.expected(shape, _("a number"), quoted(text))
    return points
