"""A frame as a list of steps, which a `Renderer` plays with OpenGL or in a browser.

On software rendering each of arcade's `draw_*` calls and labels costs as much as a hundred of
these quads, so everything but the bodies' sprites is drawn with them.
"""

from __future__ import annotations

import struct
import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import groupby
from math import cos, radians, sin
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from PIL import Image

from resources.palette import Colour
from shared.desktop.viewport import HEIGHT, WIDTH
from shared.rules.geometry import Point, Rect

if TYPE_CHECKING:
    from arcade import SpriteList

Region = tuple[float, float, float, float]  # left, bottom, right, top

QUAD = struct.Struct("<" + "4f4s" * 4)
"""Four corners, each a position, a place in the texture and a colour."""
WHOLE: Region = (0, 1, 1, 0)
"""Of a texture that holds one image."""
_LARGEST_IN_ATLAS = 256  # px
_ATLAS_WIDTH, _ATLAS_HEIGHT = 1024, 2048


class Texture(Protocol):
    def write(self, data: bytes, *, viewport: tuple[int, int, int, int]) -> None: ...


class Renderer(Protocol):
    def texture(self, size: tuple[int, int], data: bytes | None) -> Texture:
        """RGBA. It repeats, and is sampled without smoothing."""

    def play(self, batch: Batch) -> None:
        """Draws the batch's steps, and empties it."""

    def sprites(
        self, batch: Batch, sprites: SpriteList[Any], origin: Point, scale: float, light: float
    ) -> None:
        """Draws them over the steps that the batch has so far."""

    def show(self, draw: Callable[[], None]) -> None:
        """What `draw` plays goes to the window, scaled to fit."""

    def capture(self, draw: Callable[[], None], part: Rect) -> Image.Image:
        """What `draw` plays goes to a picture."""


@lru_cache(maxsize=1024)
def _rgba(colour: Colour) -> bytes:
    """A colour with no alpha is opaque."""
    return bytes(colour).ljust(4, b"\xff")


def quad(corners: tuple[Point, Point, Point, Point], uv: Region, colour: Colour) -> bytes:
    """Corners run anticlockwise from the picture's bottom left."""
    (a, b, c, d), (u0, v0, u1, v1), rgba = corners, uv, _rgba(colour)
    return QUAD.pack(*a, u0, v0, rgba, *b, u1, v0, rgba, *c, u1, v1, rgba, *d, u0, v1, rgba)


def upright_quad(
    left: float, bottom: float, right: float, top: float, uv: Region, colour: Colour
) -> bytes:
    (u0, v0, u1, v1), c = uv, _rgba(colour)
    return QUAD.pack(
        left, bottom, u0, v0, c, right, bottom, u1, v0, c,
        right, top, u1, v1, c, left, top, u0, v1, c,
    )  # fmt: skip


def turned_quad(
    x: float, y: float, w: float, h: float, angle: float, uv: Region, colour: Colour
) -> bytes:
    """About its centre. `w` and `h` are half its sides, and `angle` is radians, anticlockwise."""
    c, s = cos(angle), sin(angle)
    ax, ay, bx, by = c * w, s * w, -s * h, c * h
    (u0, v0, u1, v1), rgba = uv, _rgba(colour)
    return QUAD.pack(
        x - ax - bx, y - ay - by, u0, v0, rgba, x + ax - bx, y + ay - by, u1, v0, rgba,
        x + ax + bx, y + ay + by, u1, v1, rgba, x - ax + bx, y - ay + by, u0, v1, rgba,
    )  # fmt: skip


class Atlas:
    """One texture for all small pictures and glyphs, filled shelf by shelf as they are met."""

    def __init__(self, renderer: Renderer) -> None:
        self.texture = renderer.texture((_ATLAS_WIDTH, _ATLAS_HEIGHT), None)
        self.empty()

    def empty(self) -> None:
        self._regions: dict[Hashable, Region] = {}
        self.pictures: dict[object, tuple[int, int, Region]] = {}
        """By name: the size and region of each built picture that `add_picture` has put here."""
        self._x = self._y = self._shelf_height = 0
        left, bottom, right, top = self.region("solid", Image.new("RGBA", (3, 3), "white"))
        self.solid: Region = ((left + right) / 2, (bottom + top) / 2) * 2

    @property
    def nearly_full(self) -> bool:
        return self._y > _ATLAS_HEIGHT // 2

    def add_picture(self, name: str, image: Image.Image) -> tuple[int, int, Region] | None:
        """None for one that is too large."""
        if max(image.size) <= _LARGEST_IN_ATLAS:
            self.pictures[name] = (*image.size, self.region(name, image))
        return self.pictures.get(name)

    def region(self, key: Hashable, image: Image.Image) -> Region:
        if region := self._regions.get(key):
            return region
        framed = image.crop((-1, -1, image.width + 1, image.height + 1))
        if self._x + framed.width > _ATLAS_WIDTH:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        self.texture.write(framed.tobytes(), viewport=(self._x, self._y, *framed.size))
        left, top, u, v = self._x + 1, self._y + 1, 1 / _ATLAS_WIDTH, 1 / _ATLAS_HEIGHT
        right, bottom = left + image.width, top + image.height
        self._regions[key] = (left * u, bottom * v, right * u, top * v)
        self._x += framed.width
        self._shelf_height = max(self._shelf_height, framed.height)
        return self._regions[key]


class Clip(NamedTuple):
    region: Region


class Clear(NamedTuple):
    region: Region
    colour: Colour


class Light(NamedTuple):
    light: float


class Shift(NamedTuple):
    """Moves all that follows, inside `frame`. Kept steps then stay good while a field shakes."""

    dx: int = 0
    dy: int = 0
    frame: Region = (0, 0, WIDTH, HEIGHT)

    def of(self, region: Region) -> Region:
        if region == self.frame or not (self.dx or self.dy):
            return region
        (left, bottom, right, top), dx, dy = region, self.dx, self.dy
        return overlap((left + dx, bottom + dy, right + dx, top + dy), self.frame)


def overlap(a: Region, b: Region) -> Region:
    left, bottom = max(a[0], b[0]), max(a[1], b[1])
    return left, bottom, max(left, min(a[2], b[2])), max(bottom, min(a[3], b[3]))


class Textured(NamedTuple):
    quads: bytes
    texture: Texture
    blend: bool


MarkKind = Literal["screen", "hud", "text", "picture", "view", "panel", "frame", "meter", "scroll"]
"""A `view` is a clipped drawing, such as a preview. `screen` begins each screen's marks, and `hud`
says that a game's panels are beside its field.
"""


class Mark(NamedTuple):
    """Draws nothing. It says what was drawn, for a screen reader or a phone's own layout."""

    kind: MarkKind
    region: Region
    colour: Colour
    text: str = ""
    size: float = 0
    """Of a text's letters; how full a meter is; the rows that a `scroll` turns, up as positive."""
    centred: bool = False


Step = bytes | Clip | Clear | Light | Shift | Textured | Mark
"""Bare bytes are quads from the atlas."""


def joined(steps: list[Step]) -> list[Step]:
    """The same drawing, with each run of atlas quads as one step."""
    fewer: list[Step] = []
    for kind, group in groupby(steps, type):
        run: list[Any] = list(group)
        fewer += [b"".join(run)] if kind is bytes else run
    return fewer


class Batch:
    """A display list, and the textures that its steps use."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self.atlas = Atlas(renderer)
        self.steps: list[Step] = []
        self._own_textures: dict[int, tuple[Texture, bool]] = {}

    def add_alone(self, image: Image.Image, quads: bytes, *, faded: bool) -> None:
        """For a large or repeating image, which keeps a texture for as long as it lives."""
        if id(image) not in self._own_textures:
            rgba = image.convert("RGBA").tobytes()
            opaque = rgba[3::4] == b"\xff" * (len(rgba) // 4)
            texture = self._renderer.texture(image.size, rgba)
            self._own_textures[id(image)] = texture, opaque
            weakref.finalize(image, self._own_textures.pop, id(image))
        texture, opaque = self._own_textures[id(image)]
        self.steps.append(Textured(quads, texture, faded or not opaque))

    def add_sprites(self, sprites: SpriteList[Any], origin: Point, scale: float) -> None:
        """As quads among the rest, where the list cannot draw itself."""
        (left, bottom), opacity, atlas = origin, sprites.alpha_normalized, self.atlas
        for sprite in sprites:
            if not sprite.visible:
                continue
            (x, y), (across, up), colour = sprite.position, sprite.scale, sprite.color
            worn = sprite.texture
            name = worn.cache_name
            shared = atlas.pictures.get(name) or atlas.add_picture(name, worn.image)
            width, height, uv = shared or (*worn.image.size, WHOLE)
            x, y = left + x * scale, bottom + y * scale
            w, h = width * across * scale / 2, height * up * scale / 2
            if opacity < 1:
                colour = (*colour[:3], round(colour[3] * opacity))
            if sprite.angle:
                data = turned_quad(x, y, w, h, radians(-sprite.angle), uv, colour)
            else:
                data = upright_quad(x - w, y - h, x + w, y + h, uv, colour)
            if shared:
                self.steps.append(data)
            else:
                self.add_alone(worn.image, data, faded=True)
