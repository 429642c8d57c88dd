"""What screens draw on: 1280x720, y up, redrawn from scratch on every frame."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import wraps
from itertools import pairwise
from math import cos, floor, hypot, sin, tau
from typing import Any, Literal, TypeVar, cast

import arcade
from PIL import Image

from resources import palette, sheets
from resources.palette import Colour
from shared.desktop.viewport import HEIGHT, WIDTH
from shared.draw import typeset
from shared.draw.batch import (
    WHOLE,
    Batch,
    Clear,
    Clip,
    Light,
    Mark,
    MarkKind,
    Region,
    Renderer,
    Shift,
    Step,
    joined,
    overlap,
    quad,
    turned_quad,
    upright_quad,
)
from shared.rules.geometry import Point, Rect

SCREEN = Rect(0, 0, WIDTH, HEIGHT)
UNTINTED: Colour = (255, 255, 255, 255)
Align = Literal["left", "centre", "right"]

_WORTH_A_CLEAR = 20_000  # px²; software GL clears a large area far faster than it fills one
_GENERATION = 16  # frames; a remembered drawing lasts between one and two of them unused
_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0, "top": 0.0, "middle": 0.5, "bottom": 1.0}


@dataclass(frozen=True)
class Hotspot:
    box: Rect
    click: Callable[[], object]
    hover: Callable[[], object] | None


@dataclass(frozen=True)
class DrawnText:
    text: str
    fits: bool


Drawing = TypeVar("Drawing", bound=Callable[..., None])


def remembered(draw: Drawing) -> Drawing:
    """For a function `(canvas, ...)` whose picture follows from its hashable arguments alone.

    If a recent frame made the same call in the same place, its steps are used again. It must set
    no hotspot.
    """

    @wraps(draw)
    def draw_or_repeat(canvas: "Canvas", *arguments: Hashable, **options: Hashable) -> None:
        if canvas.audit is not None:
            return draw(canvas, *arguments, **options)
        key = (draw, canvas._view, canvas.large_text, canvas.marking, arguments, *options.items())
        if (made := canvas._recent.get(key)) is None:
            return canvas._remember(key, lambda: draw(canvas, *arguments, **options))
        canvas._batch.steps += made[0]
        return None

    return cast(Drawing, draw_or_repeat)


def _image(source: str | Image.Image) -> Image.Image:
    return sheets.picture(source) if isinstance(source, str) else source


def _is_faded(colour: Colour) -> bool:
    return len(colour) == 4 and colour[3] < 255


class Canvas:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._batch = renderer, Batch(renderer)
        # Most of a frame is as the ones before it, so its steps are kept for a while.
        self._recent: dict[Hashable, tuple[list[Step], list[Hotspot]]] = {}
        self._older = self._recent.copy()
        self._frames = self._remembering = 0
        self._x = self._y = 0.0
        self._clip: Region = (0, 0, WIDTH, HEIGHT)
        self._view: tuple[float, ...] = ()
        """All that `zoomed` has changed."""
        self.light = 1.0
        self.scale = 1.0
        """Screen pixels for each unit of the present `zoomed` block."""
        self.large_text = False
        """The player has asked for it. See `body_size`."""
        self.hotspots: list[Hotspot] = []
        self.field: Rect | None = None
        """The part of the frame that is played on, which a phone shows whole and large."""
        self.hud_height = HEIGHT
        """How much of a game's side panels is in sight, from their top. A phone has less."""
        self.marking = False
        """Whether the steps also say what is drawn. See `Mark`."""
        self.audit: list[DrawnText] | None = None
        """Set it to a list to collect every text drawn, and whether it fitted its box."""

    @contextmanager
    def frame(self) -> Iterator[None]:
        self._frames += 1
        if self._frames % _GENERATION == 0:
            self._older, self._recent = self._recent, {}
        if self._batch.atlas.nearly_full:
            self._batch.atlas.empty()
            self.forget_drawings()
        self._batch.steps.clear()
        self.field = None
        self._batch.steps.append(Shift())  # An error may have ended the last frame in a shake.
        self._set_clip((0, 0, WIDTH, HEIGHT))
        self.set_light(1.0)
        yield
        self._renderer.play(self._batch)

    def forget_textures(self) -> None:
        """The renderer has lost them, so each is made again when it is next drawn."""
        self._batch = Batch(self._renderer)
        self.forget_drawings()

    def forget_drawings(self) -> None:
        self._recent.clear()
        self._older.clear()

    def kept(self, version: Hashable, draw: Callable[[], None]) -> None:
        """For what need not change on every frame: `draw` is called only for a new `version`.

        None is always new. Unlike a `remembered` function, it may set hotspots.
        """
        if version is None or self.audit is not None:
            draw()
        else:
            self._remember((version, self._view, self.light, self.marking), draw)

    def _remember(self, key: Hashable, draw: Callable[[], None]) -> None:
        steps = self._batch.steps
        if (made := self._recent.get(key) or self._older.get(key)) is None:
            start, first_spot = len(steps), len(self.hotspots)
            self._remembering += 1
            try:
                draw()
            finally:
                self._remembering -= 1
            made = joined(steps[start:]), self.hotspots[first_spot:]
            steps[start:] = made[0]
        else:
            steps += made[0]
            self.hotspots += made[1]
        self._recent[key] = made

    def set_light(self, light: float) -> None:
        """Dims whatever is drawn next, at no cost: 0 is black."""
        self.light = light
        self._batch.steps.append(Light(light))

    @contextmanager
    def zoomed(self, origin: Point, scale: float, clip: Rect | None = None) -> Iterator[None]:
        """Inside, (0, 0) is at `origin` and everything is `scale` times as large. Blocks nest."""
        before, clip_before = (self._x, self._y, self.scale, self._view), self._clip
        marking = self.marking
        if clip:
            self.mark("view", clip)
            self.marking = False
            self._set_clip(overlap(self._on_screen(clip), self._clip))
        self._x, self._y = self.to_screen(origin)
        self.scale *= scale
        self._view = (self._x, self._y, self.scale, *self._clip)
        try:
            yield
        finally:
            self._x, self._y, self.scale, self._view = before
            self.marking = marking
            if clip:
                self._set_clip(clip_before)

    @contextmanager
    def shaken(self, dx: int, dy: int) -> Iterator[None]:
        """Inside, the picture is moved by so many screen pixels, and the present clip is not."""
        self._batch.steps.append(Shift(dx, dy, self._clip))
        try:
            yield
        finally:
            self._batch.steps += Shift(), Clip(self._clip)

    @contextmanager
    def unmarked(self) -> Iterator[None]:
        """For decoration, which a phone's layout leaves out."""
        marking, self.marking = self.marking, False
        try:
            yield
        finally:
            self.marking = marking

    def as_one_picture(self, box: Rect) -> AbstractContextManager[None]:
        """For a scene of many parts, which a phone's layout must keep together."""
        self.mark("view", box)
        return self.unmarked()

    def mark(self, kind: MarkKind, box: Rect, colour: Colour = UNTINTED, size: float = 0) -> None:
        if self.marking:
            self._batch.steps.append(Mark(kind, self._on_screen(box), colour, size=size))

    def to_screen(self, point: Point) -> Point:
        return self._x + point[0] * self.scale, self._y + point[1] * self.scale

    def hotspot(
        self, box: Rect, click: Callable[[], object], hover: Callable[[], object] | None = None
    ) -> None:
        """Lets the mouse act on this part of the frame."""
        left, bottom, right, top = self._on_screen(box)
        self.hotspots.append(Hotspot(Rect(left, bottom, right - left, top - bottom), click, hover))

    def rect(self, box: Rect, colour: Colour) -> None:
        left, bottom, right, top = region = self._on_screen(box)
        batch = self._batch
        if (right - left) * (top - bottom) > _WORTH_A_CLEAR and not _is_faded(colour):
            batch.steps.append(Clear(overlap(region, self._clip), colour))
        else:
            batch.steps.append(upright_quad(left, bottom, right, top, batch.atlas.solid, colour))

    @remembered
    def outline(self, box: Rect, colour: Colour, thickness: int = 2) -> None:
        """Inside the box. Here and below, `thickness` is in screen pixels at any zoom."""
        left, bottom, right, top = self._on_screen(box)
        for side in (
            (left, bottom, right, bottom + thickness),
            (left, top - thickness, right, top),
            (left, bottom + thickness, left + thickness, top - thickness),
            (right - thickness, bottom + thickness, right, top - thickness),
        ):
            self._batch.steps.append(upright_quad(*side, self._batch.atlas.solid, colour))

    def line(self, points: Sequence[Point], colour: Colour, thickness: float = 2) -> None:
        self._strokes([self.to_screen(point) for point in points], colour, thickness)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        """A filled convex shape."""
        self._fan([self.to_screen(corner) for corner in corners], colour)

    @remembered
    def circle(self, centre: Point, radius: float, colour: Colour, thickness: float = 0) -> None:
        """Filled, unless it has a thickness."""
        (x, y), radius = self.to_screen(centre), radius * self.scale
        sides = max(12, min(64, int(radius * 0.6)))
        turns = [tau * side / sides for side in range(sides + 1)]
        rim = [(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns]
        if thickness:
            self._strokes(rim, colour, thickness)
        else:
            self._fan(rim, colour)

    def picture(
        self,
        source: str | Image.Image,
        centre: Point,
        scale: float | Point = 1,
        *,
        angle: float = 0,
        tint: Colour = UNTINTED,
    ) -> None:
        """A built picture by name, or an image that is never changed once it has been drawn.

        `scale` may be (across, up), and a negative one flips. `angle` is radians, anticlockwise.
        """
        batch, zoom, shared = self._batch, self.scale, None
        if isinstance(source, str):
            atlas = batch.atlas
            shared = atlas.pictures.get(source) or atlas.add_picture(source, sheets.picture(source))
        width, height, uv = shared or (*_image(source).size, WHOLE)
        across, up = scale if isinstance(scale, tuple) else (scale, scale)
        if self.marking:
            self.mark("picture", Rect.around(*centre, width * abs(across), height * abs(up)))
        x, y = self._x + centre[0] * zoom, self._y + centre[1] * zoom
        w, h = width * across * zoom, height * up * zoom
        if angle:
            data = turned_quad(x, y, w / 2, h / 2, angle, uv, tint)
        else:
            left, bottom = floor(x - w / 2 + 0.5), floor(y - h / 2 + 0.5)
            data = upright_quad(left, bottom, left + w, bottom + h, uv, tint)
        if shared:
            batch.steps.append(data)
        else:
            batch.add_alone(_image(source), data, faded=_is_faded(tint))

    def tiled(
        self,
        source: str | Image.Image,
        box: Rect,
        scale: float = 1,
        *,
        offset: Point = (0, 0),
        tint: Colour = UNTINTED,
    ) -> None:
        """Fills the box with a repeating picture, slid by `offset`. Opaque ones cost least."""
        image = _image(source)
        left, bottom, right, top = region = self._on_screen(box)
        width, height = image.width * scale * self.scale, image.height * scale * self.scale
        u, v = -round(offset[0] * self.scale) / width, round(offset[1] * self.scale) / height
        uv = (u, v, u + (right - left) / width, v - (top - bottom) / height)
        self._batch.add_alone(image, upright_quad(*region, uv, tint), faded=_is_faded(tint))

    def sprites(self, sprites: arcade.SpriteList[Any]) -> None:
        origin = self._x, self._y
        if self._remembering:
            self._batch.add_sprites(sprites, origin, self.scale)
        else:
            self._renderer.sprites(self._batch, sprites, origin, self.scale, self.light)

    def body_size(self, texts: Iterable[tuple[str, Rect]]) -> int:
        """The size for texts that go together: larger if that is wanted and each fits its box."""
        fits = (
            typeset.height(len(typeset.wrap(text, box.width, 3)), 3) <= box.height
            and all(typeset.width(word, 3) <= box.width for word in text.split() if word.isascii())
            for text, box in texts
        )
        return 3 if self.large_text and all(fits) else 2

    @remembered
    def text(
        self,
        text: str,
        box: Rect,
        colour: Colour = palette.WHITE,
        size: int = 2,
        *,
        align: Align = "left",
        valign: Literal["top", "middle", "bottom"] = "middle",
        shorten: bool = False,
        shadow: bool = True,
    ) -> None:
        """Wrapped in its box. A line needs 9 x `size` px, and each further one 12 x `size`.

        Size 2 is the smallest that reads in a small window. `shorten` is for a player's own text.
        """
        left, bottom, right, top = self._on_screen(box)
        size, room = max(1, round(size * self.scale)), right - left
        lines = (typeset.shorten(text, room, size),) if shorten else typeset.wrap(text, room, size)
        spare = top - bottom - typeset.height(len(lines), size)
        if self.audit is not None:
            inside = left >= 0 and right <= WIDTH and bottom >= 0 and top <= HEIGHT
            self.audit.append(DrawnText(text, spare >= 0 and inside))
        # Descenders are left out of the centring, or capitals would sit high.
        drop = (spare + size * typeset.DESCENT * (valign == "middle")) * _ALIGN[valign]
        baseline = top - drop - typeset.CAP_HEIGHT * size
        if self.marking:
            widest = max(typeset.width(line, size) for line in lines)
            start, high = left + (room - widest) * _ALIGN[align], typeset.height(len(lines), size)
            ink = (start, top - drop - high, start + widest, top - drop)
            self._batch.steps.append(Mark("text", ink, colour, text, size, align == "centre"))
        for line in lines:
            start = left + (room - typeset.width(line, size)) * _ALIGN[align]
            self._letters(line, round(start), round(baseline), colour, size, shadow)
            baseline -= typeset.LINE_PITCH * size

    @remembered
    def label(
        self,
        text: str,
        at: Point,
        colour: Colour = palette.WHITE,
        size: float = 2,
        *,
        align: Align = "centre",
    ) -> None:
        """One line at a point, for what floats over a field. Anything else belongs in a box."""
        (x, y), size = self.to_screen(at), max(1, round(size * self.scale))
        if self.audit is not None:
            self.audit.append(DrawnText(text, fits=True))
        x -= typeset.width(text, size) * _ALIGN[align]
        if self.marking:
            ink = (x, y - 4 * size, x + typeset.width(text, size), y + 4 * size)
            self._batch.steps.append(Mark("text", ink, colour, text, size, align == "centre"))
        self._letters(text, round(x), round(y - typeset.CAP_HEIGHT * size / 2), colour, size, True)

    def _letters(self, text: str, x: int, y: int, colour: Colour, size: int, shadow: bool) -> None:
        for letter in text:
            glyph = typeset.glyph(letter, size)
            if letter != " ":
                glyph = typeset.shadowed(glyph, size) if shadow else glyph
                uv = self._batch.atlas.region(glyph, glyph.image)
                right = x + glyph.image.width * glyph.scale
                top = y - glyph.drop + glyph.image.height * glyph.scale
                self._batch.steps.append(upright_quad(x, y - glyph.drop, right, top, uv, colour))
            x += glyph.advance

    def _strokes(self, points: list[Point], colour: Colour, thickness: float) -> None:
        for (ax, ay), (bx, by) in pairwise(points):
            if length := hypot(bx - ax, by - ay):
                nx, ny = (ay - by) * thickness / 2 / length, (bx - ax) * thickness / 2 / length
                ends = (
                    (ax - nx, ay - ny),
                    (bx - nx, by - ny),
                    (bx + nx, by + ny),
                    (ax + nx, ay + ny),
                )
                self._batch.steps.append(quad(ends, self._batch.atlas.solid, colour))

    def _fan(self, rim: list[Point], colour: Colour) -> None:
        solid, last = self._batch.atlas.solid, len(rim) - 1
        self._batch.steps += (
            quad((rim[0], rim[n], rim[n + 1], rim[min(n + 2, last)]), solid, colour)
            for n in range(1, last, 2)
        )

    def _on_screen(self, box: Rect) -> Region:
        scale = self.scale
        left, bottom = self._x + box.left * scale + 0.5, self._y + box.bottom * scale + 0.5
        right, top = left + box.width * scale, bottom + box.height * scale
        return floor(left), floor(bottom), floor(right), floor(top)

    def _set_clip(self, clip: Region) -> None:
        self._clip = clip
        self._batch.steps.append(Clip(clip))
