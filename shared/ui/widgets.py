"""The panels, buttons and key caps that every screen is made of, so that all look alike."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import cache, lru_cache, partial
from itertools import accumulate

from resources import palette
from resources.palette import Colour
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas, remembered
from shared.rules.geometry import Point, Rect
from shared.rules.rng import Rng

HINT_BAR = Rect(0, 0, SCREEN.width, 40)
HEADER = Rect(0, 644, SCREEN.width, 76)
BODY = Rect(40, 60, 1200, 564)
"""What is left for a page between its header and its hints."""

SEAT_COLOURS = (
    (palette.GOLD, palette.CREAM),
    (palette.SKY, palette.ICE),
    (palette.LIME, palette.CREAM),
    (palette.PINK, palette.CORAL),
)
"""A fill and its lit edge, for each seat."""

KEY_CAP_HEIGHT = 28
_CAP_GAP = 4
_CONTROL_ROW = 34
_HINT_GAP = 28

Control = tuple[Sequence[str], str]
"""Key caps, and what they do."""


@remembered
def plate(canvas: Canvas, box: Rect, colour: Colour, corner: int = 2) -> None:
    """A rect with its corners clipped."""
    canvas.mark("panel", box, colour)
    canvas.rect(box.inset(0, corner), colour)
    for bottom in (box.bottom, box.top - corner):
        canvas.rect(Rect(box.left + corner, bottom, box.width - 2 * corner, corner), colour)


@remembered
def frame(canvas: Canvas, box: Rect, colour: Colour, thickness: int = 2) -> None:
    """A border with clipped corners, just inside the box."""
    canvas.mark("frame", box, colour)
    across, up = box.width - 2 * thickness, box.height - 2 * thickness
    for bottom in (box.bottom, box.top - thickness):
        canvas.rect(Rect(box.left + thickness, bottom, across, thickness), colour)
    for left in (box.left, box.right - thickness):
        canvas.rect(Rect(left, box.bottom + thickness, thickness, up), colour)


@remembered
def panel(
    canvas: Canvas, box: Rect, fill: Colour = palette.DUSK, edge: Colour = palette.SLATE
) -> None:
    """A raised panel, lit from the top left. Keep its contents 16 px in."""
    canvas.mark("panel", box, fill)
    canvas.rect(box.inset(2), fill)
    with canvas.unmarked():
        frame(canvas, box, palette.INK)
    canvas.rect(Rect(box.left + 4, box.top - 4, box.width - 8, 2), edge)
    canvas.rect(Rect(box.left + 2, box.bottom + 6, 2, box.height - 10), edge)
    canvas.rect(
        Rect(box.left + 2, box.bottom + 2, box.width - 4, 4), palette.faded(palette.INK, 0.4)
    )


@remembered
def button(canvas: Canvas, box: Rect, label: str, *, focused: bool = False) -> None:
    if focused:
        panel(canvas, box, palette.GOLD, palette.CREAM)
    else:
        panel(canvas, box, palette.SLATE, palette.STONE)
    colour = palette.INK if focused else palette.WHITE
    face = box.inset(10, 0).moved(0, 1)
    size = canvas.body_size([(label, face)])
    canvas.text(label, face, colour, size, align="centre", shadow=not focused)


def seat_banner(canvas: Canvas, box: Rect, name: str, colour: int | None) -> None:
    """The name at the top of a seat's card. `colour` is its number, or None for a free seat."""
    panel(canvas, box, *(() if colour is None else SEAT_COLOURS[colour]))
    ink = palette.ASH if colour is None else palette.INK
    size = 3 if typeset.width(name, 3) <= box.width - 24 else 2
    canvas.text(name, box.inset(12, 0), ink, size, align="centre", shadow=False, shorten=True)


@remembered
def meter(canvas: Canvas, box: Rect, fraction: float, colour: Colour = palette.GOLD) -> None:
    canvas.mark("meter", box, colour, fraction)
    with canvas.unmarked():
        plate(canvas, box, palette.INK)
    inside = box.inset(2)
    filled = inside.width * min(1.0, max(0.0, fraction))
    canvas.rect(Rect(inside.left, inside.bottom, filled, inside.height), colour)
    canvas.rect(Rect(inside.left, inside.top - 2, filled, 2), palette.faded(palette.WHITE, 0.45))


def key_caps_width(caps: Sequence[str]) -> int:
    return sum(max(KEY_CAP_HEIGHT, typeset.width(cap) + 14) + _CAP_GAP for cap in caps)


def key_caps(canvas: Canvas, caps: Sequence[str], left_middle: Point) -> None:
    left, middle = left_middle
    for cap in caps:
        width = key_caps_width([cap]) - _CAP_GAP
        _key_cap(canvas, cap, Rect(left, middle - KEY_CAP_HEIGHT / 2, width, KEY_CAP_HEIGHT))
        left += width + _CAP_GAP


@remembered
def _key_cap(canvas: Canvas, cap: str, box: Rect) -> None:
    face = Rect(box.left, box.bottom + 4, box.width, box.height - 4)
    with canvas.unmarked():
        plate(canvas, box, palette.STONE)
        plate(canvas, face, palette.MIST)
        canvas.text(cap, face, palette.INK, align="centre", shadow=False)


def hint_bar(canvas: Canvas, hints: tuple[Control, ...]) -> tuple[Rect, ...]:
    """Draws the bar at the foot of a menu. Returns each hint's box."""
    size = 2
    if canvas.large_text:
        room = HINT_BAR.width - sum(key_caps_width(caps) + 20 for caps, _label in hints)
        words = "".join(label for _caps, label in hints)
        size = canvas.body_size([(words, Rect(0, 0, room, HINT_BAR.height))])
    boxes = _hint_boxes(hints, size)
    _draw_hints(canvas, hints, boxes, size)
    return boxes


@lru_cache(maxsize=16)
def _hint_boxes(hints: tuple[Control, ...], size: int) -> tuple[Rect, ...]:
    widths = [key_caps_width(caps) + 4 + typeset.width(label, size) for caps, label in hints]
    spare = HINT_BAR.width - sum(widths)
    gap = min(_HINT_GAP, max(8, spare // (len(hints) + 1)))
    first = (spare - gap * (len(hints) - 1)) // 2
    lefts = accumulate((width + gap for width in widths), initial=first)
    return tuple(
        Rect(x, 0, width, HINT_BAR.height) for x, width in zip(lefts, widths, strict=False)
    )


@remembered
def _draw_hints(
    canvas: Canvas, hints: tuple[Control, ...], boxes: tuple[Rect, ...], size: int
) -> None:
    canvas.rect(HINT_BAR, palette.INK)
    for (caps, label), box in zip(hints, boxes, strict=True):
        key_caps(canvas, caps, (box.left, box.centre[1]))
        keys = key_caps_width(caps) + 4
        canvas.text(
            label, Rect(box.left + keys, 0, box.width - keys, box.height), palette.MIST, size
        )


def controls_height(controls: Sequence[Control]) -> int:
    return _CONTROL_ROW * len(controls)


def controls(canvas: Canvas, controls: Sequence[Control], box: Rect) -> None:
    """Lists controls from the top of the box: each label on the left, its keys on the right."""
    _draw_controls(canvas, box, *((tuple(caps), label) for caps, label in controls))


@remembered
def _draw_controls(canvas: Canvas, box: Rect, *controls: Control) -> None:
    for line, (caps, label) in enumerate(controls, 1):
        keys = key_caps_width(caps) - _CAP_GAP
        row = Rect(box.left, box.top - line * _CONTROL_ROW, max(0, box.width - keys), _CONTROL_ROW)
        with canvas.unmarked() if caps else nullcontext():
            canvas.text(label, row, palette.MIST)
        key_caps(canvas, caps, (box.right - keys, row.centre[1]))


@cache
def _stars() -> list[tuple[str, Point]]:
    rng = Rng.seeded(7)
    return [
        (f"ui/star_{rng.below(4)}", (x + 2 * rng.below(50), y + 2 * rng.below(40)))
        for x in range(0, 1280, 116)
        for y in range(40, 720, 96)
    ]


@remembered
def backdrop(canvas: Canvas) -> None:
    canvas.rect(SCREEN, palette.NIGHT)
    with canvas.unmarked():
        for name, centre in _stars():
            canvas.picture(name, centre, 2)


@remembered
def page(canvas: Canvas, title: str, subtitle: str = "") -> None:
    """The backdrop and header of a full-screen page. Its contents go in `BODY`."""
    backdrop(canvas)
    canvas.rect(HEADER, palette.INK)
    canvas.tiled("ui/trim", Rect(0, HEADER.bottom - 4, SCREEN.width, 8), 2)
    canvas.text(title, HEADER.inset(40, 0), palette.GOLD, 4, shorten=True)
    taken = min(HEADER.width - 80, typeset.width(title, 4) + 40)
    beside = Rect(40 + taken, HEADER.bottom, HEADER.width - 80 - taken, HEADER.height)
    if subtitle:
        canvas.text(subtitle, beside, palette.ASH, align="right")


def header_buttons(
    canvas: Canvas, buttons: Mapping[str, Callable[[], object]], lit: str = ""
) -> None:
    """Draws tabs or buttons, by their labels, at the right of a page's header."""
    right = BODY.right
    for label, do in reversed(list(buttons.items())):
        width = typeset.width(label) + 40
        box = Rect(right - width, HEADER.bottom + 18, width, 42)
        button(canvas, box, label, focused=label == lit)
        canvas.hotspot(box, do)
        right -= width + 8


def heading(canvas: Canvas, text: str, box: Rect, gap: int = 16) -> Rect:
    """Draws a heading at the top of a box, and returns the room that is left under it."""
    canvas.text(text, Rect(box.left, box.top - 36, box.width, 36), palette.GOLD, 3, shorten=True)
    return Rect(box.left, box.bottom, box.width, box.height - 36 - gap)


def arrows(
    canvas: Canvas,
    box: Rect,
    width: int,
    colour: Colour,
    change: Callable[[int], object],
    hover: Callable[[], object] | None = None,
) -> None:
    """Draws an arrow in each end of a box. A click on one calls `change` with -1 or 1."""
    for step, sign, left in ((-1, "◀", box.left), (1, "▶", box.right - width)):
        end = Rect(left, box.bottom, width, box.height)
        canvas.text(sign, end, colour, align="centre", shadow=False)
        canvas.hotspot(end, partial(change, step), hover)


def note(canvas: Canvas, text: str, box: Rect) -> None:
    """Draws explanatory text from the top of a box, as large as the settings and the box allow."""
    canvas.text(text, box, palette.MIST, canvas.body_size([(text, box)]), valign="top")


def scroll_bar(canvas: Canvas, track: Rect, first: int, shown: int, total: int) -> None:
    """Draws a scroll bar, unless every row is shown."""
    if total > shown:
        share, after = track.height / total, total - first - shown
        for rows, y in ((shown * (first > 0), track.top), (-shown * (after > 0), track.bottom)):
            if rows:
                canvas.mark("scroll", Rect(track.left, y, track.width, 0), size=rows)
        canvas.rect(track, palette.INK)
        bottom = track.top - (first + shown) * share
        canvas.rect(Rect(track.left, bottom, track.width, shown * share), palette.ASH)
