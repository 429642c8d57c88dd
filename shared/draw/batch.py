"""A frame as a list of steps, which a `Renderer` plays with OpenGL or in a browser.

On software rendering each of arcade's `draw_*` calls and labels costs as much as a hundred of
these quads, so everything but the bodies' sprites is drawn with them.
"""

from __future__ import annotations

import struct
import weakref
from collections.abc import Callable, Hashable
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from PIL import Image

from resources.palette import Colour
from shared.rules.geometry import Point, Rect

if TYPE_CHECKING:
    from arcade import SpriteList

Region = tuple[float, float, float, float]  # left, bottom, right, top

QUAD = struct.Struct("<" + "4f4s" * 4)
"""Four corners, each a position, a place in the texture and a colour."""
LARGEST_IN_ATLAS = 256  # px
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


class Atlas:
    """One texture for all small pictures and glyphs, filled shelf by shelf as they are met."""

    def __init__(self, renderer: Renderer) -> None:
        self.texture = renderer.texture((_ATLAS_WIDTH, _ATLAS_HEIGHT), None)
        self.empty()

    def empty(self) -> None:
        self._regions: dict[Hashable, Region] = {}
        self._x = self._y = self._shelf_height = 0
        left, bottom, right, top = self.region("solid", Image.new("RGBA", (3, 3), "white"))
        self.solid: Region = ((left + right) / 2, (bottom + top) / 2) * 2

    @property
    def nearly_full(self) -> bool:
        return self._y > _ATLAS_HEIGHT // 2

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


class Textured(NamedTuple):
    quads: bytes
    texture: Texture
    blend: bool


MarkKind = Literal["screen", "text", "picture", "view", "panel", "frame", "meter", "scroll"]
"""A `view` is a clipped drawing, such as a preview. `screen` begins each screen's marks."""


class Mark(NamedTuple):
    """Draws nothing. It says what was drawn, for a screen reader or a phone's own layout."""

    kind: MarkKind
    region: Region
    colour: Colour
    text: str = ""
    size: float = 0
    """Of a text's letters; how full a meter is; the rows that a `scroll` turns, up as positive."""
    centred: bool = False


Step = bytes | Clip | Clear | Light | Textured | Mark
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
            rgba = image.convert("RGBA")
            opaque = rgba.getchannel("A").getextrema() == (255, 255)
            texture = self._renderer.texture(rgba.size, rgba.tobytes())
            self._own_textures[id(image)] = texture, opaque
            weakref.finalize(image, self._own_textures.pop, id(image))
        texture, opaque = self._own_textures[id(image)]
        self.steps.append(Textured(quads, texture, faded or not opaque))
