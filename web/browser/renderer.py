"""Turns a frame's steps into one stream of 32-bit words, which `graphics.js` plays with WebGL."""

import struct
import weakref
from collections.abc import Callable
from math import cos, radians, sin
from typing import Any, cast

import arcade
from PIL import Image

from shared.draw import shaders
from shared.draw.batch import (
    LARGEST_IN_ATLAS,
    QUAD,
    Batch,
    Clear,
    Clip,
    Light,
    Mark,
    Textured,
    quad,
    upright_quad,
)
from shared.rules.geometry import Point, Rect
from web.browser.page import Graphics

# Each step starts with its number, as in `graphics.js`.
_QUADS, _CLIP, _CLEAR, _LIGHT = range(4)
_pack_quads = struct.Struct("<4i").pack  # texture, blend and count; the quads follow
_pack_clip = struct.Struct("<i4f").pack
_pack_clear = struct.Struct("<i7f").pack
_pack_light = struct.Struct("<if").pack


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
        atlas = cast(_Texture, batch.atlas.texture)
        stream: list[bytes] = []
        run: list[bytes] = []
        marks = self._marks

        def add(texture: _Texture, blend: bool, quads: bytes) -> None:
            stream.extend((_pack_quads(_QUADS, texture.id, blend, len(quads) // QUAD.size), quads))

        for step in batch.steps:
            if type(step) is bytes:
                run.append(step)
                continue
            if type(step) is Mark:
                marks.append(step)
                continue
            if run:
                add(atlas, True, b"".join(run))
                run.clear()
            if type(step) is Textured:
                add(cast(_Texture, step.texture), step.blend, step.quads)
            elif type(step) is Clip:
                stream.append(_pack_clip(_CLIP, *step.region))
            elif type(step) is Clear:
                stream.append(_pack_clear(_CLEAR, *step.region, *step.colour[:3]))
            elif type(step) is Light:
                stream.append(_pack_light(_LIGHT, step.light))
        add(atlas, True, b"".join(run))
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
        """As quads among the rest, which the light of the steps reaches too."""
        (left, bottom), opacity = origin, sprites.alpha_normalized
        for sprite in sprites:
            if not sprite.visible:
                continue
            texture, (x, y), (across, up) = sprite.texture, sprite.position, sprite.scale
            x, y = left + x * scale, bottom + y * scale
            w, h = texture.width * across * scale / 2, texture.height * up * scale / 2
            colour = sprite.color
            if opacity < 1:
                colour = (*colour[:3], round(colour[3] * opacity))
            shared = max(texture.size) <= LARGEST_IN_ATLAS
            uv = batch.atlas.region(texture.cache_name, texture.image) if shared else (0, 1, 1, 0)
            if sprite.angle:
                c, s = cos(turn := radians(-sprite.angle)), sin(turn)
                ax, ay, bx, by = c * w, s * w, -s * h, c * h
                a, b = (x - ax - bx, y - ay - by), (x + ax - bx, y + ay - by)
                far = (x + ax + bx, y + ay + by), (x - ax + bx, y - ay + by)
                data = quad((a, b, *far), uv, colour)
            else:
                data = upright_quad(x - w, y - h, x + w, y + h, uv, colour)
            if shared:
                batch.steps.append(data)
            else:
                batch.add_alone(texture.image, data, faded=True)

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
