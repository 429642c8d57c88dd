"""Turns a frame's steps into one stream of 32-bit words, which `graphics.js` plays with WebGL."""

import struct
import weakref
from collections.abc import Callable
from typing import Any, cast

import arcade
from PIL import Image

from shared.draw import shaders
from shared.draw.batch import QUAD, Batch, Clear, Clip, Light, Mark, Shift, Textured
from shared.rules.geometry import Point, Rect
from web.browser.page import Graphics

# Each step starts with its number, as in `graphics.js`.
_QUADS, _CLIP, _CLEAR, _LIGHT, _SHIFT = range(5)
_pack_quads = struct.Struct("<4i").pack  # texture, blend and count; the quads follow
_pack_clip = struct.Struct("<i4f").pack
_pack_clear = struct.Struct("<i7f").pack
_pack_light = struct.Struct("<if").pack
_pack_shift = struct.Struct("<i2f").pack


class _Texture:
    def __init__(self, graphics: Graphics, size: tuple[int, int]) -> None:
        self._graphics = graphics
        self.id = graphics.makeTexture(*size)
        weakref.finalize(self, graphics.dropTexture, self.id)

    def write(self, data: bytes, *, viewport: tuple[int, int, int, int]) -> None:
        self._graphics.writeTexture(self.id, *viewport, data)


class WebGL:
    def __init__(self, graphics: Graphics) -> None:
        self._graphics = graphics
        self.marks: list[Mark] = []
        """Those of the last frame, if the canvas was making any."""
        self._marks: list[Mark] = []
        graphics.useShaders(
            shaders.QUADS_VERTEX,
            shaders.QUADS_FRAGMENT,
            shaders.SCALE_VERTEX,
            shaders.SHARP_FRAGMENT,
        )

    def texture(self, size: tuple[int, int], data: bytes | None) -> _Texture:
        texture = _Texture(self._graphics, size)
        if data:
            texture.write(data, viewport=(0, 0, *size))
        return texture

    def play(self, batch: Batch) -> None:
        atlas, shift = cast(_Texture, batch.atlas.texture).id, Shift()
        stream: list[bytes] = []
        run: list[bytes] = []
        steps: list[Any] = batch.steps
        for step in (*steps, None):
            if (kind := type(step)) is bytes:
                run.append(step)
                continue
            if kind is Mark:
                self._marks.append(step)
                continue
            if run:
                quads, run = b"".join(run), []
                stream += _pack_quads(_QUADS, atlas, True, len(quads) // QUAD.size), quads
            if kind is Textured:
                quads, texture, blend = step
                stream += _pack_quads(_QUADS, texture.id, blend, len(quads) // QUAD.size), quads
            elif kind is Clip:
                stream.append(_pack_clip(_CLIP, *shift.of(step.region)))
            elif kind is Clear:
                stream.append(_pack_clear(_CLEAR, *shift.of(step.region), *step.colour[:3]))
            elif kind is Light:
                stream.append(_pack_light(_LIGHT, step.light))
            elif kind is Shift:
                shift = step
                stream.append(_pack_shift(_SHIFT, step.dx, step.dy))
        self._graphics.play(b"".join(stream))
        batch.steps.clear()

    def sprites(
        self,
        batch: Batch,
        sprites: arcade.SpriteList[Any],
        origin: Point,
        scale: float,
        light: float,
    ) -> None:
        batch.add_sprites(sprites, origin, scale)

    def show(self, draw: Callable[[], None]) -> None:
        self._graphics.begin(False)
        self.marks = self._marks = []
        draw()
        self._graphics.present()

    def capture(self, draw: Callable[[], None], part: Rect) -> Image.Image:
        left, bottom, across, up = map(round, (part.left, part.bottom, part.width, part.height))
        self._graphics.begin(True)
        self._marks = []
        draw()
        pixels = self._graphics.read(left, bottom, across, up).to_bytes()
        return Image.frombytes("RGB", (across, up), pixels, "raw", "RGBX", 0, -1)
