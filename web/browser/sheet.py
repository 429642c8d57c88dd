"""Takes a screen apart, from what it drew, so that a phone can flow it to fit.

Panels and hotspots hold whatever lies inside them. Each group is then cut, again and again, along
the gaps that run right across it, which gives rows and columns in reading order. So a screen has
one layout, and needs no second one for phones.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct

from resources import palette
from resources.palette import Colour
from shared.draw.batch import Mark, Region

_SLACK = 5  # px by which a part may stick out of what holds it
_RIM = 24  # px by which a part may stick out of the field, and still be on it
_CAPTION = 20  # px between a picture and the name beneath it
_BACKGROUND = 100_000  # px²; a picture this large with text on it is only a backdrop
_SWATCH = 600  # px²; an empty panel this small shows a colour or a state, and is kept
_CARD = 240  # px; panels this wide may wrap, and narrower ones are cells of a table
_NEIGHBOURS = 12  # px between two buttons of a group
_ACROSS, _UP = 0, 1


class Part(Struct, omit_defaults=True):
    """`web/page/sheet.js` has the same fields."""

    kind: str
    box: Region
    parts: list[Part] = []
    text: str = ""
    size: float = 0
    colour: str = ""
    edge: str = ""
    centred: bool = False
    scroll: int = 0

    def walk(self) -> Iterator[Part]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def texts(self) -> list[str]:
        return [part.text for part in self.walk() if part.text]

    @property
    def focused(self) -> bool:
        """Focus is gold on every screen."""
        return self.kind != "text" and _FOCUS in (self.edge, self.kind != "meter" and self.colour)


def _css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


_FOCUS, _DARK = _css(palette.GOLD), _css(palette.INK)


def take_apart(marks: Sequence[Mark], hotspots: Iterable[Region], field: Region | None) -> Part:
    """What lies on the field is left out, unless it can be pressed: the field is shown itself."""
    texts = [mark.region for mark in marks if mark.kind == "text"]
    holders = [Part("button", box) for box in dict.fromkeys(hotspots)]
    leaves, scrolls = [], []
    for kind, region, colour, text, size, centred in marks:
        box = _whole(region)
        if kind in ("panel", "frame"):
            _add_holder(holders, box, **{"colour" if kind == "panel" else "edge": _css(colour)})
        elif kind == "text" and text.strip():
            leaves.append(Part("text", box, [], text, size, _css(colour), centred=centred))
        elif kind == "meter":
            leaves.append(Part("meter", box, size=round(size, 2), colour=_css(colour)))
        elif kind == "scroll":
            scrolls.append((box, int(size)))
        elif kind == "view" or (kind == "picture" and not _is_backdrop(box, texts)):
            _add_picture(leaves, box)
    root = Part("column", (0, 0, 0, 0))
    if field:
        root.parts += _buttons_on(field, holders, leaves)
        holders = [h for h in holders if not (_holds(h.box, field) or _holds(field, h.box, _RIM))]
        leaves = [
            leaf for leaf in leaves if leaf.kind == "meter" or not _holds(field, leaf.box, _RIM)
        ]
    holders.sort(key=_rank)
    for place, part in (*enumerate(holders, 1), *((0, leaf) for leaf in leaves)):
        next((h for h in holders[place:] if _holds(h.box, part.box)), root).parts.append(part)
    for box, rows in scrolls:
        holder = next((h for h in holders if h.kind == "panel" and _holds(h.box, box)), root)
        holder.parts.append(_scroll_button(holder, box, rows))
    _tidy(root, in_button=False, lit=False)
    return root


def _buttons_on(field: Region, holders: list[Part], leaves: list[Part]) -> list[Part]:
    """Those are too small for a finger, so each comes again with its words, in a row of them."""
    buttons = [part for part in holders if part.kind == "button" and _holds(field, part.box, _RIM)]
    for button in buttons:
        button.parts = [leaf for leaf in leaves if leaf.text and _holds(button.box, leaf.box)]
        fills = (holder for holder in holders if holder.colour and _holds(button.box, holder.box))
        button.colour = max(fills, key=_rank, default=button).colour
    worded = [button for button in buttons if button.parts]
    return [Part("grid", field, worded)] if worded else []


def _whole(region: Region) -> Region:
    left, bottom, right, top = map(round, region)
    return left, bottom, right, top


def _area(box: Region) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _holds(outer: Region, inner: Region, slack: int = _SLACK) -> bool:
    return (
        outer[0] - slack <= inner[0]
        and outer[1] - slack <= inner[1]
        and inner[2] <= outer[2] + slack
        and inner[3] <= outer[3] + slack
    )


def _overlap(a: Region, b: Region) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _bounds(boxes: Iterable[Region]) -> Region:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _rank(holder: Part) -> float:
    return _area(holder.box)


def _add_holder(holders: list[Part], box: Region, **look: str) -> None:
    """A panel, its frame and its hotspot are one thing."""
    same = next((h for h in holders if _holds(h.box, box) and _holds(box, h.box)), None)
    if not same:
        holders.append(same := Part("panel", box))
    for name, value in look.items():
        setattr(same, name, value)


def _is_backdrop(box: Region, texts: list[Region]) -> bool:
    return _area(box) > _BACKGROUND and any(_holds(box, text) for text in texts)


def _add_picture(leaves: list[Part], box: Region) -> None:
    """Pictures that overlap are one picture."""
    for other in [leaf for leaf in leaves if leaf.kind == "picture"]:
        if _overlap(other.box, box):
            leaves.remove(other)
            box = _bounds([box, other.box])
    leaves.append(Part("picture", box))


def _scroll_button(holder: Part, track: Region, rows: int) -> Part:
    """Above or below the rows of a list that has more."""
    left, _bottom, right, _top = holder.box if holder.kind == "panel" else track
    y = track[1] + (2 if rows > 0 else -2)
    arrow = Part("text", (left, y, right, y), text="▲" if rows > 0 else "▼", size=2)
    return Part("button", arrow.box, [arrow], scroll=rows)


def _tidy(holder: Part, *, in_button: bool, lit: bool) -> None:
    """Drops what is empty, and puts the rest in rows and columns."""
    lit = holder.colour[1] > "8" or holder.colour[3] > "8" if holder.colour else lit
    in_button |= holder.kind == "button"
    kept, leaves = [], [part for part in holder.parts if part.kind == "text"]
    for part in holder.parts:
        if part.kind in ("panel", "button"):
            _tidy(part, in_button=in_button, lit=lit)
            if part.kind == "panel" and not part.parts:
                if _area(part.box) > _SWATCH or not part.colour:
                    continue
                part = Part("picture", part.box)
            elif not part.parts and not any(_overlap(part.box, o.box) for o in leaves):
                if in_button:
                    continue
                part.parts = [Part("picture", part.box)]  # It is over something with no mark.
        elif part.colour == _DARK and part.kind == "text" and not lit:
            part.colour = _css(palette.WHITE)  # What it was written on has no mark.
        kept.append(part)
    _take_in_captions(kept)
    flowed = _flow(kept) if kept else None
    holder.parts = [] if not flowed else flowed.parts if flowed.kind == "column" else [flowed]


def _take_in_captions(parts: list[Part]) -> None:
    """A name beneath a button with a picture goes inside it, or the two would wrap apart."""
    pictured = [p for p in parts if p.kind == "button" and p.parts and p.parts[0].kind == "picture"]
    for text in [part for part in parts if part.centred]:
        for button in pictured:
            left, bottom, right, _top = button.box
            if _holds((left, bottom - _CAPTION, right, bottom), (*text.box[::3], *text.box[2:])):
                button.parts.append(text)
                parts.remove(text)
                break


def _flow(parts: list[Part]) -> Part:
    if len(parts) == 1:
        return parts[0]
    box = _bounds(part.box for part in parts)
    rows, columns = _split(parts, _UP), _keep_grids(_split(parts, _ACROSS))
    if len(rows) > 1:
        return Part("column", box, _as_grids([_flow(row) for row in reversed(rows)]))
    if len(columns) > 1:
        return Part("row", box, _grouped([_flow(column) for column in columns]))
    if all(abs(part.box[1] + part.box[3] - box[1] - box[3]) < 2 * _SLACK for part in parts):
        return Part("row", box, sorted(parts, key=lambda part: part.box[0] + part.box[2]))
    return Part("column", box, sorted(parts, key=lambda part: (-part.box[3], part.box[0])))


def _as_grids(rows: list[Part]) -> list[Part]:
    """Rows of like things become one grid, or each would wrap by itself and leave a ragged end."""
    joined: list[Part] = []
    for row in rows:
        above = joined[-1] if joined else None
        cells = row.parts if row.kind == "row" else [row]
        if above and above.kind in ("row", "grid") and _are_alike(above.parts + cells):
            joined[-1] = Part("grid", _bounds([above.box, row.box]), above.parts + cells)
        else:
            joined.append(Part("grid", row.box, cells) if cells[5:] and _are_alike(cells) else row)
    return joined


def _are_alike(parts: list[Part]) -> bool:
    widths = [part.box[2] - part.box[0] for part in parts]
    kinds = {part.kind for part in parts}
    wraps = kinds == {"button"} or (kinds == {"panel"} and min(widths) >= _CARD)
    return wraps and max(widths) - min(widths) <= 2 * _SLACK


def _grouped(row: list[Part]) -> list[Part]:
    """Tabs beside a heading wrap as one."""
    tabs = list(takewhile(lambda part: part.kind == "button", reversed(row)))[::-1]
    close = all(right.box[0] - left.box[2] <= _NEIGHBOURS for left, right in pairwise(tabs))
    if not (close and 1 < len(tabs) < len(row) and row[0].kind == "text"):
        return row
    return [*row[: -len(tabs)], Part("row", _bounds(tab.box for tab in tabs), tabs)]


def _keep_grids(columns: list[list[Part]]) -> list[list[Part]]:
    """Joins neighbouring columns whose rows line up, so that a grid is read along its rows."""
    joined = columns[:1]
    for column in columns[1:]:
        left, right, both = (len(_split(p, _UP)) for p in (joined[-1], column, joined[-1] + column))
        if min(left, right) > 1 and both >= max(left, right):
            joined[-1] = joined[-1] + column
        else:
            joined.append(column)
    return joined


def _split(parts: list[Part], axis: int) -> list[list[Part]]:
    """Into the groups that have a gap between them along this axis."""
    groups: list[list[Part]] = []
    reach = float("-inf")
    for part in sorted(parts, key=lambda part: part.box[axis]):
        if part.box[axis] >= reach - 2:
            groups.append([])
        groups[-1].append(part)
        reach = max(reach, part.box[axis + 2])
    return groups
