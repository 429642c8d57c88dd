"""Turns a frame's steps into one stream of 32-bit words, which `graphics.js` plays with WebGL."""

import struct
import weakref
from collections.abc import Callable
from itertools import groupby
from typing import Any, cast

import arcade
from PIL import Image

from shared.draw import shaders
from shared.draw.batch import QUAD, Batch, Clear, Clip, Mark, Textured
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
        steps: list[Any] = batch.steps

        def add(texture: _Texture, blend: bool, quads: bytes) -> None:
            stream.extend((_pack_quads(_QUADS, texture.id, blend, len(quads) // QUAD.size), quads))

        for kind, group in groupby(steps, type):
            if kind is bytes:
                run += group
            elif kind is Mark:
                self._marks += group
            else:
                if run:
                    add(atlas, True, b"".join(run))
                    run.clear()
                for step in group:
                    if kind is Textured:
                        add(step.texture, step.blend, step.quads)
                    elif kind is Clip:
                        stream.append(_pack_clip(_CLIP, *step.region))
                    elif kind is Clear:
                        stream.append(_pack_clear(_CLEAR, *step.region, *step.colour[:3]))
                    else:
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
