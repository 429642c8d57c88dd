"""Textured quads, sent to OpenGL in as few draws as possible.

On software rendering each of arcade's `draw_*` calls and labels costs as much as a hundred of
these, so everything but the bodies' sprites is drawn here.
"""

import struct
import weakref
from array import array
from collections.abc import Hashable
from itertools import groupby
from typing import Any, NamedTuple

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D
from PIL import Image
from pyglet import gl

from resources.palette import Colour
from shared.desktop.viewport import HEIGHT, WIDTH
from shared.rules.geometry import Point

Region = tuple[float, float, float, float]  # left, bottom, right, top

_ATLAS_WIDTH, _ATLAS_HEIGHT = 1024, 2048
_FIRST_ROOM = 4096  # quads; the index buffer grows beyond that if it must
_QUAD = struct.Struct("<" + "4f4s" * 4)

_VERTEX_SHADER = f"""#version 330
uniform float light;
in vec2 position; in vec2 uv; in vec4 colour;
out vec2 v_uv; flat out vec4 v_colour;
void main() {{
    gl_Position = vec4(position / vec2({WIDTH / 2}, {HEIGHT / 2}) - 1.0, 0.0, 1.0);
    v_uv = uv;
    v_colour = vec4(colour.rgb * light, colour.a);
}}"""
_FRAGMENT_SHADER = """#version 330
uniform sampler2D picture;
in vec2 v_uv; flat in vec4 v_colour;
out vec4 result;
void main() { result = texture(picture, v_uv) * v_colour; }"""


def _rgba(colour: Colour) -> bytes:
    """A colour with no alpha is opaque."""
    return bytes(colour).ljust(4, b"\xff")


def quad(corners: tuple[Point, Point, Point, Point], uv: Region, colour: Colour) -> bytes:
    """Corners run anticlockwise from the picture's bottom left."""
    (a, b, c, d), (u0, v0, u1, v1), rgba = corners, uv, _rgba(colour)
    return _QUAD.pack(*a, u0, v0, rgba, *b, u1, v0, rgba, *c, u1, v1, rgba, *d, u0, v1, rgba)


def upright_quad(
    left: float, bottom: float, right: float, top: float, uv: Region, colour: Colour
) -> bytes:
    (u0, v0, u1, v1), c = uv, _rgba(colour)
    return _QUAD.pack(
        left, bottom, u0, v0, c, right, bottom, u1, v0, c,
        right, top, u1, v1, c, left, top, u0, v1, c,
    )  # fmt: skip


def _nearest_texture(ctx: ArcadeContext, size: tuple[int, int], data: bytes | None) -> Texture2D:
    return ctx.texture(size, data=data, filter=(ctx.NEAREST, ctx.NEAREST))


class Atlas:
    """One texture for all small pictures and glyphs, filled shelf by shelf as they are met."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self.texture = _nearest_texture(ctx, (_ATLAS_WIDTH, _ATLAS_HEIGHT), None)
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
    texture: Texture2D
    blend: bool


Step = bytes | Clip | Clear | Light | Textured
"""Bare bytes are quads from the atlas."""


def joined(steps: list[Step]) -> list[Step]:
    """The same drawing, with each run of atlas quads as one step."""
    fewer: list[Step] = []
    for kind, group in groupby(steps, type):
        run: list[Any] = list(group)
        fewer += [b"".join(run)] if kind is bytes else run
    return fewer


class Batch:
    """A display list. `flush` uploads all its vertices at once, and then draws them in order."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self.atlas = Atlas(ctx)
        self.steps: list[Step] = []
        self._light = 0.0
        self._clip: Region = (0, 0, WIDTH, HEIGHT)
        self._own_textures: dict[int, tuple[Texture2D, bool]] = {}
        self._program = ctx.program(vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER)
        self._vertices = ctx.buffer(reserve=_QUAD.size, usage="stream")
        self._make_room(_FIRST_ROOM)

    def add_alone(self, image: Image.Image, quads: bytes, *, faded: bool) -> None:
        """For a large or repeating image, which keeps a texture for as long as it lives."""
        if id(image) not in self._own_textures:
            rgba = image.convert("RGBA")
            opaque = rgba.getchannel("A").getextrema() == (255, 255)
            texture = _nearest_texture(self._ctx, rgba.size, rgba.tobytes())
            self._own_textures[id(image)] = texture, opaque
            weakref.finalize(image, self._own_textures.pop, id(image))
        texture, opaque = self._own_textures[id(image)]
        self.steps.append(Textured(quads, texture, faded or not opaque))

    def flush(self) -> None:
        """Leaves OpenGL clipped as the steps last said."""
        atlas = self.atlas.texture
        steps = [Textured(s, atlas, True) if type(s) is bytes else s for s in joined(self.steps)]
        self.steps.clear()
        self._upload(b"".join(step.quads for step in steps if type(step) is Textured))
        self._program.use()
        triangles, first = self._geometry.instance(self._program), 0
        blending = None
        _scissor(self._clip)
        for step in steps:
            if type(step) is Textured:
                if step.blend != blending:
                    blending = step.blend
                    (self._ctx.enable if blending else self._ctx.disable)(self._ctx.BLEND)
                step.texture.use(0)
                corners = len(step.quads) // _QUAD.size * 6
                triangles.render(self._ctx.TRIANGLES, first, corners)
                first += corners
            elif type(step) is Clip:
                self._clip = step.region
                _scissor(step.region)
            elif type(step) is Clear:
                self._clear(step)
            elif type(step) is Light and step.light != self._light:
                self._program["light"] = self._light = step.light

    def _clear(self, step: Clear) -> None:
        """arcade's own clear would do the depth buffer too."""
        _scissor(step.region)
        red, green, blue = (part * self._light / 255 for part in step.colour[:3])
        gl.glClearColor(red, green, blue, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        _scissor(self._clip)

    def _upload(self, vertices: bytes) -> None:
        if len(vertices) > self._room * _QUAD.size:
            self._make_room(2 * len(vertices) // _QUAD.size)
        if vertices:
            self._vertices.orphan(size=len(vertices))
            self._vertices.write(vertices)

    def _make_room(self, quads: int) -> None:
        corners = array("I", [4 * quad + n for quad in range(quads) for n in (0, 1, 2, 0, 2, 3)])
        self._room = quads
        self._geometry = self._ctx.geometry(
            [BufferDescription(self._vertices, "2f 2f 4f1", ["position", "uv", "colour"])],
            index_buffer=self._ctx.buffer(data=corners.tobytes()),
        )


def _scissor(region: Region) -> None:
    left, bottom, right, top = map(int, region)
    gl.glScissor(left, bottom, right - left, top - bottom)
